import { el, fill, uniqueId } from "./dom.js";

const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

/** `pages` is a list of `[label, render]`; a page is rendered afresh each time it is chosen. */
export function tabs(pages) {
  const panel = el("div.tab-panel", { role: "tabpanel" });
  const buttons = pages.map(([label], index) =>
    el("button.tab", { type: "button", role: "tab", id: uniqueId(), onclick: () => choose(index) }, label),
  );

  function choose(chosen) {
    buttons.forEach((tab, index) => {
      tab.ariaSelected = index === chosen;
      tab.tabIndex = index === chosen ? 0 : -1;
    });
    panel.setAttribute("aria-labelledby", buttons[chosen].id);
    fill(panel, pages[chosen][1]());
  }

  function onkeydown({ key, target }) {
    if (!(key in STEPS)) return;
    const next = (buttons.indexOf(target) + STEPS[key] + buttons.length) % buttons.length;
    buttons[next].focus();
    choose(next);
  }

  choose(0);
  return el("div.tabs", {}, el("div.tab-list", { role: "tablist", onkeydown }, buttons), panel);
}
