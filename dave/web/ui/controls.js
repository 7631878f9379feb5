import { portrait, sceneUrl } from "../art/portraits.js";
import { problemText } from "../text/text.js";
import { el, fill, uniqueId } from "./dom.js";
import { icon } from "./icons.js";
import { toastProblem } from "./toast.js";

/** `look` is any of the classes go, danger, big, small and plain. `key` only announces a shortcut. */
export function button(label, onclick, { look = "", symbol, key, ...attributes } = {}) {
  return el(
    "button",
    { type: "button", class: `button ${look}`, onclick, "aria-keyshortcuts": key, ...attributes },
    symbol && icon(symbol),
    el("span.label", {}, label),
    key && el("kbd", { "aria-hidden": true }, key),
  );
}

export function iconButton(symbol, label, onclick, { look = "", key, ...attributes } = {}) {
  const title = key ? `${label} (${key})` : label;
  return button(label, onclick, { look: `square ${look}`, symbol, key, title, ...attributes });
}

/** A button for a request to the server, made once at a time, whose failure is shown in a toast. */
export function actionButton(label, action, options) {
  let isBusy = false;

  async function onclick() {
    if (isBusy) return;
    isBusy = true;
    await action().catch(toastProblem);
    isBusy = false;
  }

  return button(label, onclick, options);
}

/** A labelled input, select or textarea, with an optional line of help under it. */
export function field(label, control, help) {
  control.id ||= uniqueId();
  const hint = help ? el("small", { id: uniqueId() }, help) : null;
  if (hint) control.setAttribute("aria-describedby", hint.id);
  return el("div.field", {}, el("label", { for: control.id }, label), control, hint);
}

export function checkbox(label, checked, onChange) {
  const box = el("input", { type: "checkbox", checked, onchange: () => onChange(box.checked) });
  return el("label.checkbox", {}, box, label);
}

/** A line that reports how an action went. `run` shows the sentence the action returns, or the problem it throws. */
export function outcomeLine(explain = problemText) {
  const element = el("p.outcome", { role: "status" });

  async function run(action) {
    fill(element);
    try {
      fill(element, await action());
      element.classList.remove("failed");
    } catch (problem) {
      if (!problem.code) throw problem;
      fill(element, explain(problem));
      element.classList.add("failed");
    }
  }

  return { element, run };
}

/** A form that passes its values to `action`, once at a time, and reports the outcome under its button. */
export function form({ fields, label, action, look = "go", explain }) {
  const outcome = outcomeLine(explain);
  const element = el("form.form", { onsubmit }, fields, button(label, null, { type: "submit", look }), outcome.element);

  async function onsubmit(event) {
    event.preventDefault();
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    await outcome.run(() => action(Object.fromEntries(new FormData(element)), element));
    element.ariaBusy = null;
  }

  return element;
}

/** The picture of a plant, zombie or thing. It is decoration: its name always stands beside it. */
export function picture(id, size) {
  const frame = el("span.picture", { "aria-hidden": true });
  portrait(id, size).then((canvas) => frame.append(canvas), console.warn);
  return frame;
}

/** A bar that is `share` full, from 0 to 1. */
export function gauge(label, share) {
  const filled = Math.round(share * 100);
  const bar = el("span.gauge", { role: "meter", "aria-label": label, "aria-valuenow": filled });
  bar.style.setProperty("--filled", `${filled}%`);
  return bar;
}

export function backdrop(scene) {
  return el("img.backdrop", { src: sceneUrl(scene), alt: "" });
}

export function section(title, ...children) {
  return el("section.part", {}, el("h3", {}, title), children);
}
