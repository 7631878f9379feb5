import { text } from "../text/text.js";
import { button, iconButton } from "./controls.js";
import { el, uniqueId } from "./dom.js";

/**
 * Shows a `<dialog>` as a modal, and returns the function that takes it away.
 * Escape calls `onEscape`, or does nothing when there is none: a dialog never closes behind its owner's back.
 */
export function showModal(dialog, onEscape) {
  dialog.addEventListener("cancel", (event) => event.preventDefault());
  dialog.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.isComposing) return;
    event.preventDefault();
    onEscape?.();
  });
  document.body.append(dialog);
  dialog.showModal();
  return () => {
    dialog.close();
    dialog.remove();
  };
}

/** A titled sheet of paper. With `onDismiss` it has a close button, and Escape closes it too. */
export function openSheet({ title, look = "", onDismiss, onEscape }, ...body) {
  const heading = el("h2", { id: uniqueId() }, title);
  const dialog = el(
    "dialog",
    { class: `sheet ${look}`, "aria-labelledby": heading.id },
    el("div.sheet-head", {}, heading, onDismiss && iconButton("close", text("common.close"), dismiss)),
    el("div.sheet-body", {}, body),
  );
  const close = showModal(dialog, onDismiss ? dismiss : onEscape);

  function dismiss() {
    close();
    onDismiss();
  }

  return close;
}

/** A sheet that stays until the player closes it. */
export function browse(title, look, ...body) {
  openSheet({ title, look, onDismiss() {} }, body);
}

/** Asks before something that cannot be undone. */
export function confirmed(action, warning) {
  return new Promise((resolve) => {
    const answer = (yes) => () => {
      close();
      resolve(yes);
    };
    const close = openSheet(
      { title: action, look: "narrow", onDismiss: () => resolve(false) },
      el("p", {}, warning),
      el(
        "div.actions",
        {},
        button(text("common.cancel"), answer(false), { autofocus: true }),
        button(action, answer(true), { look: "danger" }),
      ),
    );
  });
}

/** Returns `set(wanted)`, which keeps one dialog on screen exactly while it is wanted. `open` returns its closer. */
export function shownWhile(open) {
  let close = null;
  return (wanted) => {
    if (wanted) {
      close ??= open();
    } else {
      close?.();
      close = null;
    }
  };
}

export function closeAllDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.remove();
}
