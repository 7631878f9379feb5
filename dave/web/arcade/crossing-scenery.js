/** The parts of Crossing's board that never move, and the water that does. */

import { INK } from "../art/shading.js";
import { scatter } from "./cabinet.js";

export const CELL = 60;
export const BOARD = { width: 13 * CELL, height: 13 * CELL, top: 74 };

/** The y of a row's middle. Row 0 is at the bottom. */
export const rowY = (row) => BOARD.top + BOARD.height - (row + 0.5) * CELL;

const FILLS = {
  bank: ["#6cc236", "#62b72f"],
  road: ["#cdb58c", "#c4ab80"],
  river: ["#3fa7d6", "#399fd0"],
  pads: ["#3093c4", "#3093c4"],
};

export function drawGround({ context, painter }, grounds, seconds) {
  grounds.forEach((ground, row) => {
    const y = rowY(row);
    context.fillStyle = FILLS[ground][row % 2];
    context.fillRect(0, y - CELL / 2 - 1, BOARD.width, CELL + 2);
    if (ground === "road") drawPaving(context, row, y);
    if (ground === "river" || ground === "pads") drawWaves(context, row, y, seconds);
  });
  grounds.forEach((ground, row) => {
    if (ground !== "bank") return;
    for (let column = 0; column < 13; column++) {
      const x = (column + 0.5) * CELL;
      painter.draw("verge", x, rowY(row), { flags: { pale: column % 2 } });
      const luck = scatter(column, row + 1);
      if (luck < 0.55) painter.draw(luck < 0.25 ? "daisy" : "tuft", x + luck * 50 - 14, rowY(row) + luck * 40 - 4);
    }
  });
}

function drawPaving(context, row, y) {
  context.beginPath();
  for (let slab = 0; slab <= 9; slab++) context.roundRect(slab * 90 - (row % 2) * 45 + 2, y - 28, 86, 56, 9);
  Object.assign(context, { fillStyle: "rgb(255 244 214 / 22%)", strokeStyle: "rgb(94 58 26 / 26%)", lineWidth: 2 });
  context.fill();
  context.stroke();
}

function drawWaves(context, row, y, seconds) {
  context.beginPath();
  for (let wave = 0; wave < 7; wave++) {
    const x = wave * 115 + scatter(wave, row) * 70 + Math.sin(seconds * 1.3 + wave + row) * 9;
    const top = y + scatter(row, wave) * 40 - 20;
    context.moveTo(x, top);
    context.quadraticCurveTo(x + 7, top + 6, x + 14, top);
    context.quadraticCurveTo(x + 21, top + 6, x + 28, top);
  }
  Object.assign(context, { strokeStyle: "rgb(255 255 255 / 36%)", lineWidth: 2.5, lineCap: "round" });
  context.stroke();
}

/** A hedge fills whatever the board leaves of the canvas. */
export function drawHedge({ context, painter }, { left, top, width, height }) {
  context.fillStyle = "#27561f";
  context.fillRect(left, top, width, height);
  for (let row = Math.floor(top / 80); row * 80 < top + height + 60; row++) {
    for (let column = Math.floor(left / 110) - 1; column * 110 < left + width + 60; column++) {
      const [x, y] = [column * 110 + (row & 1) * 55, row * 80];
      const hidden = x > 70 && x < BOARD.width - 70 && y > 130 && y < BOARD.top + BOARD.height - 50;
      if (!hidden) painter.draw("bush", x, y, { flags: { berries: scatter(column, row) < 0.3 } });
    }
  }
}

export function drawEdging(context) {
  for (const [colour, lineWidth] of [
    [INK, 13],
    ["#a06c36", 7],
  ]) {
    Object.assign(context, { strokeStyle: colour, lineWidth, lineJoin: "round" });
    context.strokeRect(-2, BOARD.top - 2, BOARD.width + 4, BOARD.height + 4);
  }
}
