/** The whole game from the keyboard. */

import { sameCell } from "./board.js";
import { packetForKey, SHOVEL } from "./tray.js";

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const START = { row: 2, col: 0 };

export function listenToKeys(stage, signal) {
  const { hand } = stage;
  let cursor = START;
  let taught = false;

  function moveCursor([down, right]) {
    const { board } = stage;
    const clamp = (value, count) => Math.max(0, Math.min(count - 1, value));
    const { row, col } = hand.cell ?? cursor;
    cursor = { row: clamp(row + down, board.rows), col: clamp(col + right, board.columns) };
    Object.assign(hand, { device: "keys", point: board.centre(cursor) });
  }

  function act() {
    moveCursor([0, 0]);
    if (hand.item !== null) return hand.use();
    // Keys cannot aim within a cell, so the mallet finds whoever is in it.
    const near = ({ row, x, state }) =>
      row === cursor.row && state !== "dying" && Math.abs(x - hand.point.x) < stage.board.width;
    const zombie = stage.frame.mode === "whack" && stage.frame.zombies.find(near);
    if (zombie) hand.point = { x: zombie.x, y: hand.point.y };
    hand.strike();
    hand.point = stage.board.centre(cursor);
  }

  function pick(item) {
    if (!hand.cell) moveCursor([0, 0]);
    hand.toggle(item);
  }

  function actionFor({ key, code, target }) {
    // The digit row gives other characters on some keyboards.
    const packet = packetForKey(stage.frame, code.match(/^Digit(\d)$/)?.[1] ?? key);
    if (packet) return () => pick(packet.slot);
    if (key in STEPS) return () => moveCursor(STEPS[key]);
    if ((key === "Enter" || key === " ") && !target.closest?.("button, a, summary")) return act;
    if (key.toLowerCase() === "s" && stage.frame.shovel) return () => pick(SHOVEL);
    if (key.toLowerCase() === "c") return () => stage.frame.suns.length && stage.send("collect_all", {});
    if ((key === "Escape" || key === "Backspace") && hand.item !== null) return () => hand.toggle(hand.item);
    return null;
  }

  function onKey(event) {
    const elsewhere = event.target.closest?.("input, textarea, select, dialog");
    if (!hand.active || elsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    if (event.repeat && !(event.key in STEPS)) return;
    if (!taught && event.key in STEPS) {
      stage.note = { key: "hint.keys", at: stage.now, long: true };
      taught = true;
    }
    action();
  }

  // Captured, so that the page can see that Escape was used to put a packet back.
  addEventListener("keydown", onKey, { signal, capture: true });
}

/** The keyboard's cell and what is in it, in words for a screen reader. */
export function describeCursor({ hand, frame, board, text }) {
  const { cell, packet } = hand;
  if (hand.device !== "keys" || !cell) return "";
  const zombies = frame.zombies.filter(
    ({ row, x }) => row === cell.row && board.cellAt({ x, y: hand.point.y })?.col === cell.col,
  );
  const things = [...frame.plants.filter((plant) => sameCell(plant, cell)), ...zombies];
  const held = packet ? text(`name.${packet.kind}`) : hand.item === SHOVEL && text("lawn.shovel");
  const where = text("lawn.cell", { row: cell.row + 1, col: cell.col + 1 });
  return [held, where, ...things.map(({ kind }) => text(`name.${kind}`))].filter(Boolean).join(". ");
}
