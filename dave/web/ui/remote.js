import { problemText, text } from "../text/text.js";
import { button } from "./controls.js";
import { el, fill } from "./dom.js";

/** A part of the page drawn from the server. `render(data, reload)` runs after each load; a failure offers Retry. */
export function remote(load, render) {
  const element = el("div.remote", { tabindex: -1 }, el("p.muted", {}, text("common.loading")));

  async function reload() {
    const content = await load().then((data) => render(data, reload), failure);
    const hadFocus = element.contains(document.activeElement);
    fill(element, content);
    if (hadFocus) element.focus({ preventScroll: true });
  }

  function failure(problem) {
    return [el("p.outcome.failed", { role: "alert" }, problemText(problem)), button(text("common.retry"), reload)];
  }

  reload();
  return { element, reload };
}
