import { text } from "../text/text.js";
import { iconButton } from "../ui/controls.js";
import { el } from "../ui/dom.js";

const LIMIT = 500;
const COUNT_FROM = 400;
// Safari sends the Enter that ends a composition after it has ended, with only this code to tell.
const IME_KEY_CODE = 229;

// Outlives each bubble, so that closing Dave does not throw away what was typed.
let draft = "";

/** The reply box. It calls `onSend(message)` and empties itself; `restore` puts a failed message back. */
export function createComposer(onSend) {
  const label = text("talk.reply");
  const box = el("textarea", { rows: 1, "aria-label": label, placeholder: label, oninput: render, onkeydown }, draft);
  const count = el("small.count", { role: "status" });
  const send = iconButton("send", text("talk.send"), submit, { look: "go" });
  let isBlocked = false;

  function render() {
    draft = box.value;
    const length = [...draft.trim()].length;
    count.textContent = length >= COUNT_FROM ? `${length}/${LIMIT}` : "";
    box.ariaInvalid = length > LIMIT;
    send.ariaDisabled = isBlocked || length === 0 || length > LIMIT;
  }

  function onkeydown(event) {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === IME_KEY_CODE) return;
    event.preventDefault();
    submit();
  }

  function submit() {
    if (send.ariaDisabled === "true") return;
    const message = box.value.trim();
    box.value = "";
    render();
    onSend(message);
  }

  render();
  return {
    element: el("div.composer", {}, box, count, send),
    submit,
    message: () => box.value.trim(),
    focus: () => box.focus(),
    block(blocked) {
      isBlocked = blocked;
      render();
    },
    restore(message) {
      box.value = `${message} ${box.value}`.trim();
      render();
    },
  };
}
