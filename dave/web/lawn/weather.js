/** Water, fog and the storm. */

import { Painter } from "../art/painter.js";
import { createCanvas } from "../art/shading.js";
import { SCENERY } from "./layout.js";

// Fog has no fine detail, so it is drawn small and stretched.
const FOG_SCALE = 1 / 8;
const FOG_SECONDS = 0.6;
const STREET_COLUMNS = 4;
const [RAINDROPS, DARKEST] = [70, 0.93];

export function drawWater({ context, board, ambient }) {
  context.beginPath();
  for (const { row, col } of board.cells.filter((cell) => board.water.includes(cell.row))) {
    for (const band of [0.38, 0.78]) {
      const phase = ambient * 1.1 + col * 2.1 + row * 1.7 + band * 9;
      const [x, y] = [
        board.edge(col + 0.5) + Math.sin(phase) * 14,
        board.rowTop(row + band, 0) + Math.sin(col * 5) * 7,
      ];
      const half = 14 + Math.cos(phase * 1.3) * 8;
      context.moveTo(x - half, y);
      context.quadraticCurveTo(x - half / 2, y + 5, x, y);
      context.quadraticCurveTo(x + half / 2, y + 5, x + half, y);
    }
  }
  Object.assign(context, { strokeStyle: "#ffffff59", lineWidth: 2.2 });
  context.stroke();
}

export function createFog(figures) {
  const canvas = createCanvas(SCENERY.width * FOG_SCALE, SCENERY.height * FOG_SCALE);
  const painter = new Painter(canvas.getContext("2d"), figures);
  painter.setView({ scale: FOG_SCALE, x: -SCENERY.x * FOG_SCALE, y: -SCENERY.y * FOG_SCALE });
  const density = [];

  return function drawFog({ context, board, frame, ambient, elapsed }) {
    const banks = board.cells.flatMap((cell, index) => {
      const wanted = !frame.storm && board.within(frame.hidden, cell) ? 1 : 0;
      const [was, step] = [density[index] ?? wanted, elapsed / FOG_SECONDS];
      density[index] = Math.max(was - step, Math.min(was + step, wanted));
      const reach = cell.col === board.columns - 1 ? 1 + STREET_COLUMNS : 1;
      return Array.from({ length: density[index] ? reach : 0 }, (_, beyond) => [
        cell.row,
        cell.col + beyond,
        density[index],
      ]);
    });
    if (!banks.length) return;

    painter.context.clearRect(SCENERY.x, SCENERY.y, SCENERY.width, SCENERY.height);
    for (const [row, col, alpha] of banks) {
      const { x, y } = board.centre({ row, col });
      const phase = ambient * 0.6 + row * 2.3 + col * 1.1;
      const flags = { odd: (row * 2 + col) % 3 === 0 };
      painter.draw("mist", x + Math.sin(phase) * 11, y - 8 + Math.cos(phase * 0.7 + col * col) * 20, { alpha, flags });
    }
    const left = Math.floor((board.edge(Math.min(...banks.map(([, col]) => col)) - 1.2) - SCENERY.x) * FOG_SCALE);
    const [width, height] = [canvas.width - left, canvas.height];
    const target = [SCENERY.x + left / FOG_SCALE, SCENERY.y, width / FOG_SCALE, height / FOG_SCALE];
    context.drawImage(canvas, left, 0, width, height, ...target);
  };
}

export function drawStorm({ context, frame, time, calm }) {
  const { x, y, width, height } = SCENERY;
  context.fillStyle = `rgb(4 6 20 / ${DARKEST * (1 - frame.light / 100)})`;
  context.fillRect(x, y, width, height);
  if (calm) return;

  context.beginPath();
  for (let drop = 0; drop < RAINDROPS; drop++) {
    const fallen = (time * 900 + drop * 173) % (height - 30);
    const across = x + 8 + ((drop * 331 + width - fallen / 4) % (width - 8));
    context.moveTo(across, y + fallen);
    context.lineTo(across - 7, y + fallen + 28);
  }
  Object.assign(context, { strokeStyle: "#a9c4f066", lineWidth: 1.5 });
  context.stroke();

  if (frame.light < 88) return;
  const strike = 250 + ((Math.floor(frame.tick / 200) * 377) % 520);
  context.beginPath();
  [0, 34, -12, 40, 4, 52, 30].forEach((sway, joint) => context.lineTo(strike + sway, y + joint * 52));
  for (const [strokeStyle, lineWidth] of [
    ["#9fb8ff66", 16],
    ["#fff", 4],
  ]) {
    Object.assign(context, { strokeStyle, lineWidth });
    context.stroke();
  }
}
