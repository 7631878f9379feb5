/** The lesser things on the lawn: ice, graves, vases, mowers, shots and sun. */

import { ROLL, ZOMBIE } from "../art/motions.js";

const OBSTACLE_FIGURES = { ladder: "ladder_prop" };
// `spin` is degrees for each pixel travelled; `lift` is how far the figure's middle is above its origin.
const SHOTS = {
  snow_pea: { figure: "frozen_pea" },
  star: { spin: 4 },
  cabbage: { spin: 2 },
  kernel: { spin: 3 },
  butter: { spin: 1 },
  melon: { spin: 1.2 },
  basketball: { spin: 2 },
  ice_ball: { spin: 1.4 },
  squash: { lift: 32 },
  wall_nut: { spin: 1.8, lift: 34 },
  explode_o_nut: { spin: 1.8, lift: 34 },
};
const BOWLING_LINE = "#e5432e";

export function drawGround({ context, board, frame, description }) {
  frame.rows.forEach(({ ice_x: start }, row) => {
    const end = description.board.width;
    if (start >= end) return;
    const y = board.ground(row, start);
    context.beginPath();
    context.roundRect(start, y - 36, end - start + 60, 44, 16);
    Object.assign(context, { fillStyle: "#cdeefcdd", strokeStyle: "#6fb4dc", lineWidth: 2.5 });
    context.fill();
    context.stroke();
    context.beginPath();
    for (let x = end + 20; x > start + 30; x -= 47) {
      context.moveTo(x, y - 27 + (x % 3) * 6);
      context.lineTo(x - 18, y - 15 + (x % 3) * 6);
    }
    context.strokeStyle = "#fff";
    context.stroke();
  });
  if (frame.mode === "bowling") {
    context.fillStyle = BOWLING_LINE;
    context.fillRect(
      board.edge(description.board.bowling_columns) - 3,
      board.rowTop(0, 0),
      6,
      board.rows * board.height,
    );
  }
}

export function drawObstacle({ painter, board }, obstacle) {
  const { kind, row, col, progress } = obstacle;
  const { x, y } = board.foot(obstacle);
  const look = {
    grave: { zoom: progress / 100, flags: { odd: (row + col) % 2 } },
    crater: { alpha: 1.3 - progress / 100 },
  }[kind];
  if (kind.endsWith("vase")) painter.draw("shadow", x, y);
  painter.draw(OBSTACLE_FIGURES[kind] ?? kind, x, y, look);
}

export function drawMower({ painter, board, time }, { mower, mower_x: x }, row) {
  if (mower === "gone") return;
  const y = board.ground(row, x);
  const motions = [
    [ZOMBIE.drive, time * 9],
    [ROLL, (time * 4) % 1],
  ];
  painter.draw("shadow", x, y + 2);
  painter.draw("mower", x, y, { motions: mower === "running" ? motions : [] });
}

export function drawShotShadow({ painter, board }, { kind, row, x }) {
  painter.draw("shadow", x, board.ground(row, x), { size: SHOTS[kind]?.lift || kind.endsWith("_ball") ? 1 : 0.3 });
}

export function drawShot({ painter }, { kind, x, y }) {
  const { figure = kind, spin = 0, lift = 0 } = SHOTS[kind] ?? {};
  const angle = (x * spin * Math.PI) / 180;
  painter.draw(figure, x - Math.sin(angle) * lift, y + Math.cos(angle) * lift, { turn: x * spin });
}

export function drawSun({ painter, time, ambient }, sun) {
  painter.draw("sun", sun.x, sun.y, {
    zoom: Math.sqrt(sun.value) * 0.2 * Math.min(1, 0.3 + (time - sun.born) * 4),
    alpha: sun.fading ? 0.6 + Math.sin(ambient * 10) * 0.25 : 1,
    motions: [[ROLL, (ambient / 9 + sun.id * 0.1) % 1]],
  });
}
