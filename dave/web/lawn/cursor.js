/** Shows where the held thing may go, where it would go, and the thing itself. */

import { INK } from "../art/shading.js";
import { sameCell } from "./board.js";
import { ALARM, GOLD } from "./lettering.js";
import { standingPoint } from "./plants.js";
import { SHOVEL } from "./tray.js";

const [SWING_SECONDS, REFUSAL_SECONDS] = [0.18, 0.4];

function allows({ hand, board, frame }, cell) {
  if (hand.item === SHOVEL) return frame.plants.some((plant) => sameCell(plant, cell));
  return board.within(hand.packet.cells, cell);
}

function fillCells({ context, board }, cells, colour) {
  context.beginPath();
  for (const cell of cells) board.trace(context, cell);
  context.fillStyle = colour;
  context.fill();
}

/** Drawn on the ground, under everything. */
export function drawTargets(stage) {
  const { hand, board, refusal, now } = stage;
  if (refusal?.cell && now - refusal.at < REFUSAL_SECONDS) fillCells(stage, [refusal.cell], `${ALARM}99`);
  if (hand.item === null || !hand.active) return;
  const barred = board.cells.filter((cell) => !allows(stage, cell));
  const { cell } = hand;
  fillCells(stage, barred, "#10100c47");
  if (!cell || !allows(stage, cell)) return;
  const cross = board.cells.filter(({ row, col }) => row === cell.row || col === cell.col);
  fillCells(stage, cross, "#ffffff2b");
}

/** Drawn over everything. */
export function drawHand(stage) {
  const { context, painter, hand, board, frame, now } = stage;
  const { point, cell, packet } = hand;
  if (!point || !hand.active) return;
  const keys = hand.device === "keys";

  if (cell && (keys || hand.item !== null)) {
    context.beginPath();
    board.trace(context, cell);
    Object.assign(context, { strokeStyle: INK, lineWidth: 6 });
    context.stroke();
    Object.assign(context, { strokeStyle: hand.item === null || allows(stage, cell) ? GOLD : ALARM, lineWidth: 3 });
    context.stroke();
  }
  if (packet) {
    const snapped = cell && allows(stage, cell);
    const { x, y } = snapped ? standingPoint(stage, { ...cell, kind: packet.kind }) : { x: point.x, y: point.y + 28 };
    painter.draw(packet.kind, x, y, { alpha: snapped ? 0.7 : 0.9, zoom: snapped ? 1 : 0.8 });
  } else if (hand.item === SHOVEL) {
    painter.draw("shovel", point.x + 22, point.y - 22);
  } else if (frame.mode === "whack" || (frame.mode === "vases" && now - hand.swungAt < SWING_SECONDS)) {
    const raised = Math.min(1, (now - hand.swungAt) / SWING_SECONDS);
    painter.draw("mallet", point.x + 6 + raised * 18, point.y - 12 - raised * 18, { turn: raised * 55 - 40 });
  }
}
