import { text } from "../text/text.js";
import { button } from "../ui/controls.js";
import { openSheet } from "../ui/dialog.js";
import { el } from "../ui/dom.js";

const ENDING_MS = 1500;

/**
 * Calls `decided(over)` when a game has been won or lost and the stage has had time to show how, and `gone()` when
 * there is no game for another reason, such as a damaged save or an ending missed in an outage.
 */
export function watchEnding(connection, signal, { decided, gone }) {
  let isDecided = false;

  function onOver(over) {
    isDecided = true;
    setTimeout(() => signal.aborted || decided(over), ENDING_MS);
  }

  function onState({ playing }) {
    if (playing) isDecided = false;
    else if (!isDecided) gone();
  }

  connection.on("over", onOver, signal);
  connection.on("state", onState, signal);
  onState(connection.state);
}

/** The sheet that ends a game. `onward` and `exit` are `{label, action}`; with no `onward` it offers a replay. */
export function openResult({ outcome, title, exit, onward, replay }, ...body) {
  const { label, action } = onward || { label: text(`result.again.${outcome}`), action: replay };
  // In an outage the request does not leave, and the sheet must stay.
  const proceed = () => action() && close();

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
