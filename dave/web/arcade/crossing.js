/** Crossing's stage: draws its frames, and turns keys, swipes and taps into hops. */

import { mix, openCabinet } from "./cabinet.js";
import { BOARD, CELL, drawEdging, drawGround, drawHedge, rowY } from "./crossing-scenery.js";

const SIZE = { width: BOARD.width, height: BOARD.top + BOARD.height + 10 };
const KEYS = {
  ArrowUp: "up",
  KeyW: "up",
  Space: "up",
  ArrowLeft: "left",
  KeyA: "left",
  ArrowRight: "right",
  KeyD: "right",
  ArrowDown: "down",
  KeyS: "down",
};
const WAYS = {
  up: { x: 0, y: -1, turn: 0 },
  right: { x: 1, y: 0, turn: 90 },
  down: { x: 0, y: 1, turn: 180 },
  left: { x: -1, y: 0, turn: 270 },
};
const ENDINGS = {
  home: { sound: "sun", bit: "twinkle" },
  squashed: { sound: "splat", bit: "dust" },
  drowned: { sound: "splash", bit: "drop" },
  swept_away: { sound: "splash", bit: "drop" },
  missed: { sound: "splash", bit: "drop" },
};
const SWIPE = 24;
const HOP_SECONDS = 0.13;
const HINT_TICKS = 360;

const ROLL = { once: true, wheel: { turn: Array.from({ length: 13 }, (_, step) => step * 30) } };
const RATTLE = { body: { y: [0, -1.5], turn: [-0.7, 0.7] }, cargo: { y: [-2, 0] }, flame: { wide: [-25, 25] } };
const PADDLE = { fore: { turn: [-16, 16] }, aft: { turn: [16, -16] }, head: { x: [0, 1.5] } };
const BREATHE = { body: { wide: [0, 5] }, fly: { x: [0, 7, 0, -7], y: [-3, 2, -3, 2] }, reeds: { turn: [-3, 3] } };

export async function createStage(canvas, { description, send, text, sound }) {
  const { board, enums } = description;
  const unit = CELL / board.cell;
  const ring = board.cell * board.columns;
  const cabinet = await openCabinet(canvas, {
    name: "crossing",
    size: SIZE,
    music: "pool",
    description,
    sound,
    draw,
    onFrame,
    onKey,
  });
  const { painter, context } = cabinet;
  // The frog answers the newest frame at once; only the picture of it takes a moment to get there.
  let leap = null;
  let advice = null;
  let touch = null;
  let now = 0;
  let endedAt = 0;

  function hop(direction) {
    if (cabinet.playing && cabinet.newest.hops.has(enums.direction.indexOf(direction))) send("hop", { direction });
  }

  function onKey({ type, code, repeat }) {
    if (KEYS[code] && type === "keydown" && !repeat) hop(KEYS[code]);
    return code in KEYS;
  }

  cabinet.onPointer("pointerdown", (place) => (touch = place));
  cabinet.onPointer("pointermove", (place) => {
    if (!touch || Math.hypot(place.x - touch.x, place.y - touch.y) < SWIPE) return;
    hop(directionOf(place.x - touch.x, place.y - touch.y));
    touch = null;
  });
  cabinet.onPointer("pointerup", ({ x, y }) => {
    const frog = cabinet.newest;
    // A tap means forward unless it is plainly beside the frog or just behind it, so a thumb can rest anywhere.
    if (touch && frog) {
      const [dx, dy] = [x - frog.x * unit, y - rowY(frog.row)];
      const isAimed = dy > -CELL && dy < 2 * CELL && Math.hypot(dx, dy) > CELL / 2;
      hop(isAimed ? directionOf(dx, dy) : "up");
    }
    touch = null;
  });
  for (const type of ["pointercancel", "pointerleave"]) cabinet.onPointer(type, () => (touch = null));

  function onFrame(frame, last) {
    if (!last) {
      leap = null;
      return;
    }
    if (last.fate === "alive" && (frame.row !== last.row || Math.abs(frame.x - last.x) > board.cell / 2)) {
      leap = { began: now, way: WAYS[frame.facing] };
      sound.play("pop");
    }
    if (last.fate === "alive" && frame.fate !== "alive") {
      endedAt = now;
      sound.play(ENDINGS[frame.fate].sound);
      cabinet.burst(ENDINGS[frame.fate].bit, frame.x * unit, rowY(frame.row), 7);
    }
    if (frame.pads > last.pads && frame.pads % board.pads.length === 0) sound.play("reward");
  }

  function draw({ tick, seconds, bounds }) {
    const frame = cabinet.newest;
    const behind = frame.tick - tick;
    now = seconds;
    drawHedge(cabinet, bounds);
    context.save();
    context.beginPath();
    context.rect(0, BOARD.top, BOARD.width, BOARD.height);
    context.clip();
    drawGround(cabinet, board.rows, seconds);
    drawPads(frame);
    const isAfloat = (mover) => board.rows[mover.row] === "river";
    for (const mover of frame.movers.filter(isAfloat)) drawMover(mover, behind);
    drawFrog(frame, behind);
    for (const mover of frame.movers.filter((each) => !isAfloat(each)).reverse()) drawMover(mover, behind);
    context.restore();
    drawEdging(context);
    cabinet.drawBits();
    drawScore(frame);
  }

  function drawPads({ filled }) {
    const y = rowY(board.rows.length - 1);
    const motions = [[BREATHE, now / 1.6]];
    const between = board.pads[1] - board.pads[0];
    for (const centre of [board.pads[0] - between, ...board.pads]) {
      painter.draw("reeds", (centre + between / 2) * unit, y + 24, { motions });
    }
    board.pads.forEach((centre, pad) => {
      const taken = filled.has(pad);
      painter.draw("pad", centre * unit, y + 2 + Math.sin(now * 2 + pad) * 1.5, { flags: { taken }, motions });
    });
  }

  function drawMover({ kind, row, x, length, speed, dives, depth }, behind) {
    const y = rowY(row);
    const flip = speed < 0;
    for (const lap of [-ring, 0, ring]) {
      const centre = (x - speed * behind + lap) * unit;
      const reach = (length * unit) / 2;
      if (centre + reach < -CELL || centre - reach > BOARD.width + CELL) continue;
      if (kind === "log") {
        painter.draw(`log_${length / board.cell}`, centre, y + Math.sin(now * 2 + row));
      } else if (kind === "turtles") {
        for (let at = centre - reach + CELL / 2; at < centre + reach; at += CELL) drawTurtle(at, y, flip, dives, depth);
      } else {
        const turns = Math.abs(centre / 70) % 1;
        const motions = [
          [ROLL, flip ? 1 - turns : turns],
          [RATTLE, now * 6],
        ];
        painter.draw("shadow", centre, y + 19, { size: 0.5 + length / board.cell / 2 });
        painter.draw(kind, centre, y + 20, { flip, motions });
      }
    }
  }

  function drawTurtle(x, y, flip, dives, depth) {
    const sunk = depth / 100;
    if (depth) painter.draw("rings", x, y, { zoom: 0.9 + ((now * 1.5) % 1) * 0.3, alpha: 0.8 });
    const look = { flip, flags: { dives }, motions: [[PADDLE, now * 1.6 + x / 400]] };
    painter.draw("turtle", x, y, {
      ...look,
      zoom: mix(1, 0.72, sunk),
      alpha: depth === 100 ? 0.13 : mix(1, 0.5, sunk),
    });
  }

  function drawFrog(frame, behind) {
    const current = board.rows[frame.row] === "river" && frame.fate === "alive";
    const drift = current ? frame.movers.find((mover) => mover.row === frame.row).speed * behind : 0;
    const toGo = leap ? Math.max(0, 1 - (now - leap.began) / HOP_SECONDS) : 0;
    const x = (frame.x - drift) * unit - (toGo && leap.way.x * toGo * CELL);
    const y = rowY(frame.row) - (toGo && leap.way.y * toGo * CELL);
    const { turn } = WAYS[frame.facing];
    const gone = Math.min(1, (now - endedAt) / 0.5);
    if (frame.fate === "alive") {
      painter.draw("shadow", x, y + 12, { size: 0.8 });
      const zoom = 1 + Math.sin(toGo * Math.PI) * 0.3;
      painter.draw("frog", x, y, { turn, zoom, flags: { leaping: toGo > 0 }, motions: [[BREATHE, now * 1.4]] });
      const way = WAYS[advice?.args.direction];
      if (way) painter.draw("advice", x + way.x * CELL, y + way.y * CELL, { turn: way.turn });
    } else if (frame.fate === "squashed") {
      painter.draw("frog", x, y, { turn, zoom: 1.2, flags: { leaping: true, dazed: true } });
      painter.draw("dizzy", x, y - 24);
    } else if (frame.fate !== "home") {
      painter.draw("rings", x, y, { zoom: 0.6 + gone, alpha: 1.2 - gone });
      painter.draw("frog", x, y, { turn: turn + gone * 200, zoom: 1 - gone, flags: { dazed: true } });
    }
  }

  function drawScore({ tick, pads, deaths }) {
    const left = 1 - tick / description.game_ticks;
    const secondsLeft = Math.ceil((description.game_ticks - tick) / description.ticks_per_second);
    cabinet.plate(4, 6, BOARD.width - 8, 54, "#8a5a2b", 14);
    for (let life = 0; life < description.lives; life++) {
      painter.draw("frog", 42 + life * 46, 34, { size: 0.75, alpha: life < description.lives - deaths ? 1 : 0.2 });
    }
    cabinet.write(`${text("arcade.crossing.pads")} ${pads}`, 180, 34, { size: 27, align: "left", widest: 170 });
    cabinet.write(text("arcade.time"), 455, 34, { size: 22, align: "right", widest: 95 });
    cabinet.plate(466, 21, 240, 24, "#5e3a1a", 12);
    if (left > 0) cabinet.plate(466, 21, mix(24, 240, left), 24, secondsLeft > 10 ? "#ffd23c" : "#e5432e", 12);
    cabinet.write(String(secondsLeft), 738, 34, { size: 27 });
    if (tick < HINT_TICKS && !leap) {
      cabinet.write(text("arcade.crossing.hint"), BOARD.width / 2, rowY(6), { size: 27, widest: BOARD.width - 40 });
    }
  }

  return { ...cabinet.stage, highlight: (move) => (advice = move) };
}

function directionOf(dx, dy) {
  if (Math.abs(dx) > Math.abs(dy)) return dx > 0 ? "right" : "left";
  return dy > 0 ? "down" : "up";
}
