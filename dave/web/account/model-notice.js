// Says what stands between the player and a good talk: a download, a failure, or a model that lacks their language.

import { api } from "../net/api.js";
import { preferenceEvents } from "../player.js";
import { language, megabytes, text } from "../text/text.js";
import { actionButton, button } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";
import { modelInUse, openModelPicker } from "./models.js";

const POLL_MS = 1000;

export function modelNotice(signal, onLoaded) {
  const message = el("div", { role: "status" });
  const progress = el("div.progress");
  const change = button(text("models.change"), openModelPicker, { look: "small" });
  const load = actionButton(text("models.load"), () => api.post("/v1/models/embedded/start").then(poll), {
    look: "small go",
  });
  const element = el("div.notice", { hidden: true }, message, progress, load, change);
  let wasLoading = false;
  let timer;

  function render(catalogue) {
    const model = modelInUse(catalogue);
    const status = model?.embedded ? catalogue.embedded : { state: "ready" };
    const lacksLanguage = model?.languages && !model.languages.includes(language());
    const isLoading = !["ready", "failed", "idle"].includes(status.state);
    const lines = [...describeStatus(status), lacksLanguage && el("p", {}, text("models.lacks_language"))].filter(
      Boolean,
    );
    // A live region is read out whenever it is written to.
    if (el("div", {}, lines).textContent !== message.textContent) fill(message, lines);
    fill(progress, isLoading && describeProgress(status));
    element.hidden = lines.length === 0;
    load.hidden = !["idle", "failed"].includes(status.state);
    change.hidden = isLoading && !lacksLanguage;
    if (wasLoading && status.state === "ready") onLoaded?.();
    wasLoading = isLoading;
    return status.state === "ready";
  }

  async function poll() {
    const catalogue = await api.get("/v1/models").catch(() => null);
    clearTimeout(timer);
    if (!signal.aborted && !(catalogue && render(catalogue))) timer = setTimeout(poll, POLL_MS);
  }

  preferenceEvents.addEventListener("change", poll, { signal });
  poll();
  return element;
}

function describeStatus({ state, reason, remedy }) {
  if (state === "ready") return [];
  const cause = state === "failed" && el("small", { lang: "en" }, `${reason} ${remedy}`);
  return [el("p", {}, text(`models.state.${state}`)), cause];
}

function describeProgress({ state, done_bytes: done, total_bytes: total }) {
  const isMeasured = state === "downloading" && total > 0;
  return [
    el("progress", { value: isMeasured && done / total, "aria-label": text("models.progress") }),
    isMeasured && el("small", {}, text("models.downloaded", { done: megabytes(done), total: megabytes(total) })),
  ];
}
