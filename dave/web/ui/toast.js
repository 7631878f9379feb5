import { problemText } from "../text/text.js";

const BRIEF_MS = 4000;

const element = document.getElementById("toast");
let timer;

/** Shows a short message above everything, dialogs included. A lasting one stays until `clearToast`. */
export function toast(message, { lasting = false } = {}) {
  clearToast();
  element.showPopover();
  element.textContent = message;
  if (!lasting) timer = setTimeout(clearToast, BRIEF_MS);
}

export function toastProblem(problem) {
  toast(problemText(problem));
}

export function clearToast() {
  clearTimeout(timer);
  element.togglePopover(false);
}
