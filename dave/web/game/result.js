import { text } from "../text/text.js";
import { button } from "../ui/controls.js";
import { openSheet } from "../ui/dialog.js";
import { el } from "../ui/dom.js";

const ENDING_MS = 1500;

/** Calls `announce(over)` when a game has been decided and the stage has had time to show how. */
export function onGameOver(connection, signal, announce) {
  const afterEnding = (over) => signal.aborted || connection.state.playing || announce(over);
  connection.on("over", (over) => setTimeout(afterEnding, ENDING_MS, over), signal);
}

/** The sheet that ends a game. `onward` and `exit` are `{label, action}`; with no `onward` it offers a replay. */
export function openResult({ outcome, title, exit, onward, replay }, ...body) {
  const { label, action } = onward || { label: text(`result.again.${outcome}`), action: replay };
  function proceed() {
    close();
    action();
  }

  const close = openSheet(
    { title, look: `narrow centred result ${outcome}`, onEscape: exit.action },
    body,
    el(
      "div.actions",
      {},
      button(exit.label, exit.action, { symbol: "back" }),
      button(label, proceed, { look: "go", symbol: onward ? "play" : "restart", autofocus: true }),
    ),
  );
}
