import { languageSwitch } from "../account/language.js";
import { openSettings } from "../account/settings.js";
import { text } from "../text/text.js";
import { button } from "../ui/controls.js";
import { openSheet } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { bindKeys } from "../ui/shortcuts.js";

/** Returns the function that closes it. The server's state, not a click, decides when that is. */
export function openPauseMenu({ resume, restart, exit, menu, help }, screenSignal) {
  const closing = new AbortController();
  const buttons = el(
    "div.pause-menu",
    {},
    button(text("game.resume"), resume, { look: "go big", symbol: "play", key: "P", autofocus: true }),
    button(text("game.restart"), restart, { symbol: "restart" }),
    button(exit.label, exit.action, { symbol: "back" }),
    menu?.(),
    button(text("settings.title"), openSettings, { symbol: "settings" }),
  );
  const close = openSheet(
    { title: text("game.paused"), look: "narrow centred", onEscape: resume },
    buttons,
    languageSwitch(),
    el("div.keys", {}, el("p.muted", {}, help), el("p.muted", {}, text("game.keys"))),
  );
  bindKeys({ p: resume }, AbortSignal.any([screenSignal, closing.signal]), buttons.closest("dialog"));
  return () => {
    closing.abort();
    close();
  };
}
