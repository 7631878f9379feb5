// One screen at a time, named by the address's fragment so that Back and reload work.

import { closeAllDialogs } from "./ui/dialog.js";
import { fill } from "./ui/dom.js";

const main = document.querySelector("main");
let screens;
let showing = new AbortController();

/**
 * `table` maps names to screens; the one named "" is shown for any other name.
 * A screen is `async ({show, signal})`: it passes its element to `show`, and lets go of everything when `signal` aborts.
 */
export function startRouter(table) {
  screens = new Map(Object.entries(table));
  window.addEventListener("hashchange", redraw);
  return redraw();
}

export function go(name) {
  location.hash = name;
}

/** Loads the page afresh at its title, after the account or the campaign has changed. */
export function startOver() {
  location.replace("/");
}

export async function redraw() {
  showing.abort();
  showing = new AbortController();
  closeAllDialogs();
  const { signal } = showing;
  const screen = screens.get(location.hash.slice(1)) ?? screens.get("");

  function show(element) {
    signal.throwIfAborted();
    fill(main, element);
    element.querySelector("[autofocus]")?.focus();
  }

  try {
    await screen({ show, signal });
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}
