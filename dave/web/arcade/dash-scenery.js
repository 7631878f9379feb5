/** Dash's back yard: the sky and the far things that slide by, and the tiles of the course. */

import { INK } from "../art/shading.js";
import { scatter } from "./cabinet.js";

export const TILE = 32;
const FENCE_FOOT = 330;

// Each layer repeats every `gap` units, and moves at `depth` times the camera's speed.
const LAYERS = [
  { id: "cloud", depth: 0.08, gap: 250, y: 40, spread: 90 },
  { id: "house", depth: 0.2, gap: 330, y: 280, spread: 20 },
  { id: "tree", depth: 0.35, gap: 210, y: 290, spread: 40 },
  { id: "fence", depth: 0.6, gap: 120, y: FENCE_FOOT, spread: 0 },
];

export function drawBackdrop({ context, painter }, camera, { left, top, width, height }) {
  const sky = context.createLinearGradient(0, -100, 0, 300);
  sky.addColorStop(0, "#58b4ee");
  sky.addColorStop(1, "#e2f6f4");
  context.fillStyle = sky;
  context.fillRect(left, top, width, height);
  for (const { id, depth, gap, y, spread } of LAYERS) {
    const shift = camera * depth;
    for (let index = Math.floor((shift + left) / gap) - 1; index * gap < shift + left + width + gap; index++) {
      const luck = scatter(index, gap);
      painter.draw(id, index * gap - shift + luck * spread, y + luck * spread, { flags: { other: index & 1 } });
    }
  }
  const depths = context.createLinearGradient(0, FENCE_FOOT - 8, 0, FENCE_FOOT + 50);
  depths.addColorStop(0, "#4a2f1a");
  depths.addColorStop(1, "#140b06");
  context.fillStyle = depths;
  context.fillRect(left, FENCE_FOOT - 4, width, top + height);
}

export function drawTiles(cabinet, columns, rows, camera, { top, height }) {
  const { painter } = cabinet;
  const rowsOf = (mask) => Array.from({ length: rows }, (_, row) => row).filter((row) => mask.has(row));
  const floors = columns.map(({ soil }) => rowsOf(soil)[0]);
  drawSoil(cabinet, columns, floors, camera, top + height);
  columns.forEach(({ column, crate, hedge, plank, thorns }, index) => {
    const x = (column + 0.5) * TILE - camera;
    const luck = scatter(column);
    if (floors[index] !== undefined) {
      const y = floors[index] * TILE;
      if (luck < 0.3) painter.draw(luck < 0.12 ? "tulip" : "blades", x, y);
      painter.draw("turf", x, y);
      if (luck > 0.55) painter.draw(luck > 0.93 ? "bone" : "pebbles", x, y + 30 + scatter(column, 1) * 26);
    }
    for (const row of rowsOf(crate)) painter.draw("crate", x, row * TILE);
    for (const row of rowsOf(plank)) painter.draw("plank", x, row * TILE);
    for (const row of rowsOf(thorns)) painter.draw("thorns", x, row * TILE, { flags: { rose: column % 2 } });
    // A hedge that reaches the top row goes on for as far up as the canvas does.
    for (let row = rowsOf(hedge).at(-1); (row + 2) * TILE > top; row--) {
      const ruffle = scatter(column, row);
      const look = { size: 1.2, flip: ruffle > 0.6, flags: { rose: ruffle < 0.15 } };
      painter.draw("hedge", x + ruffle * 8 - 4, (row - scatter(row, column) * 0.3) * TILE - 2, look);
    }
  });
}

/** Neighbouring columns of one height make one block, so that no seams show. */
function drawSoil({ context }, columns, floors, camera, bottom) {
  context.beginPath();
  floors.forEach((floor, first) => {
    if (floor === undefined || floor === floors[first - 1]) return;
    const after = floors.findIndex((other, index) => index > first && other !== floor);
    const count = (after < 0 ? floors.length : after) - first;
    context.rect(columns[first].column * TILE - camera, floor * TILE, count * TILE, bottom);
  });
  Object.assign(context, { fillStyle: "#96622f", strokeStyle: INK, lineWidth: 5 });
  context.stroke();
  context.fill();
}
