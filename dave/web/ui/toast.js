import { problemText } from "../text/text.js";

const SHORTEST_MS = 4000;
const MS_PER_CHARACTER = 100;

const element = document.getElementById("toast");
let timer = null;

/** Shows a short message above everything, dialogs included. A lasting one stays until `endLastingToast`. */
export function toast(message, { lasting = false } = {}) {
  clearTimeout(timer);
  // Shown afresh, it rises above any dialog that has opened since.
  element.togglePopover(false);
  element.showPopover();
  element.textContent = message;
  timer = lasting ? null : setTimeout(hide, Math.max(SHORTEST_MS, message.length * MS_PER_CHARACTER));
}

export function toastProblem(problem) {
  toast(problemText(problem));
}

export function endLastingToast() {
  if (timer === null) hide();
}

function hide() {
  element.togglePopover(false);
}
