/** Dash's stage: draws its frames, with the camera that the cartridge chose. */

import { mix, openCabinet } from "./cabinet.js";
import { Controls } from "./dash-controls.js";
import { drawBackdrop, drawTiles, TILE } from "./dash-scenery.js";

const HINT_TICKS = 420;
const ADVICE_TURNS = { left: 180, right: 0, run_right: 0, jump: -90, jump_right: -50, running_jump_right: -35 };

const STRIDE = {
  near_leg: { turn: [-45, 0, 45, 0] },
  far_leg: { turn: [45, 0, -45, 0] },
  arm: { turn: [50, 0, -50, 0] },
  body: { y: [0, -2, 0, -2], turn: [7] },
  hat: { turn: [-12, -6, -12, -6] },
};
const LEAP = {
  near_leg: { turn: [50] },
  far_leg: { turn: [-60] },
  arm: { turn: [130] },
  hat: { y: [-2], turn: [-14] },
};
const IDLE = { body: { tall: [0, -3] }, hat: { turn: [-2, 3] }, taco: { y: [0, -5], turn: [-4, 4] } };
const CRAWL = { foot: { wide: [-7, 7] }, shell: { turn: [-4, 4] }, stalks: { turn: [8, -8] } };
const SHINE = { rays: { turn: [-14, 14] } };

export async function createStage(canvas, { description, send, text, sound }) {
  const { pixel } = description.physics;
  const size = { width: description.view_columns * TILE, height: description.rows * TILE };
  const controls = new Controls((command, args) => cabinet.playing && send(command, args));
  const cabinet = await openCabinet(canvas, {
    name: "dash",
    size,
    music: "day",
    description,
    sound,
    draw,
    onFrame,
    onKey: (event) => controls.hearKey(event),
    onRelease: () => controls.release(),
  });
  const { painter, context } = cabinet;
  let [advice, flip, now, endedAt, startX] = [null, false, 0, 0, 0];

  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel", "pointerleave"]) {
    cabinet.onPointer(type, (place, event) => controls.hearPointer(place, event));
  }

  function onFrame(frame, last) {
    if (!last) {
      [flip, startX] = [false, frame.x];
      controls.restart(frame.tick > 0);
      return;
    }
    const burst = (id, { x, y }, count) => cabinet.burst(id, x / pixel, y / pixel, count);
    const newly = (list, flag) =>
      frame[list].filter((thing) => thing[flag] && last[list].some(({ id, ...was }) => id === thing.id && !was[flag]));
    if (frame.speed_x) flip = frame.speed_x < 0;
    if (frame.speed_y < 0 && last.speed_y >= 0) sound.play("boing");
    if (frame.grounded && !last.grounded) burst("speck", frame, 4);
    for (const sun of newly("suns", "taken")) {
      sound.play("sun");
      burst("twinkle", sun, 3);
    }
    for (const snail of newly("snails", "stomped")) {
      sound.play("pop");
      burst("speck", snail, 6);
    }
    if (frame.status && !last.status) {
      endedAt = now;
      if (frame.fate === "home") burst("twinkle", frame, 12);
    }
  }

  function draw({ before, after, share, seconds, bounds }) {
    const between = (name, from = before, to = after) => mix(from[name], to[name], share) / pixel;
    const camera = between("camera");
    // Frames hold only what is in view, so on a wider canvas the sides are boarded up.
    const view = { ...bounds, left: 0, width: size.width };
    now = seconds;
    context.fillStyle = "#2b1a0e";
    context.fillRect(bounds.left, bounds.top, bounds.width, bounds.height);
    context.save();
    context.beginPath();
    context.rect(0, view.top, view.width, view.height);
    context.clip();
    drawBackdrop(cabinet, camera, view);
    drawTiles(cabinet, after.columns, description.rows, camera, view);
    drawGoal(after, camera);
    for (const { x, y, taken } of after.suns) {
      const look = { size: 0.36, motions: [[SHINE, now / 1.5]] };
      if (!taken) painter.draw("sun", x / pixel - camera, y / pixel + Math.sin(now * 3 + x) * 2, look);
    }
    for (const snail of after.snails) {
      const x = between("x", before.snails.find(({ id }) => id === snail.id) ?? snail, snail) - camera;
      const look = { flip: snail.heading < 0, flags: { hiding: snail.stomped } };
      painter.draw("snail", x, snail.y / pixel, { ...look, motions: snail.stomped ? [] : [[CRAWL, now * 1.8]] });
    }
    drawGnome(after, between("x"), between("y"), camera);
    cabinet.drawBits(camera);
    context.restore();
    drawScore(after, Math.max(view.top, -60));
    controls.draw(cabinet, bounds, text);
  }

  function drawGoal({ goal, columns, fate }, camera) {
    const column = columns.find((each) => each.column * TILE * pixel === goal);
    if (!column) return;
    const floor = Array.from({ length: description.rows }).findIndex((_, row) => column.soil.has(row));
    const look = { motions: [[IDLE, now * (fate === "home" ? 3 : 0.8)]] };
    painter.draw("picnic", goal / pixel - camera + 34, floor * TILE, look);
  }

  function drawGnome({ fate, grounded, speed_x: speed }, worldX, y, camera) {
    const x = worldX - camera;
    const since = now - endedAt;
    if (fate === "home") {
      painter.draw("gnome", x, y - Math.abs(Math.sin(since * 7)) * 16, { motions: [[LEAP, 0]] });
    } else if (fate !== "alive") {
      const look = { turn: since * -400, flags: { dazed: true }, motions: [[LEAP, 0]] };
      painter.draw("gnome", x - since * 50, y - since * 330 + since * since * 520, look);
    } else {
      const motion = grounded ? (speed ? [STRIDE, worldX / 64] : [IDLE, now]) : [LEAP, 0];
      if (grounded) painter.draw("shadow", x, y + 1, { size: 0.5 });
      painter.draw("gnome", x, y, { flip, motions: [motion] });
      const action = advice?.args.action;
      if (action in ADVICE_TURNS) {
        painter.draw("arrow", x, y - 74, { turn: ADVICE_TURNS[action], flags: { twice: action.startsWith("run") } });
      }
    }
  }

  function drawScore({ tick, x, goal, suns_taken: suns }, top) {
    const y = top + 24;
    cabinet.plate(10, y - 15, 78, 30, "#8a5a2b");
    painter.draw("sun", 29, y, { size: 0.36 });
    cabinet.write(String(suns), 62, y + 1, { size: 18 });
    cabinet.plate(212, y - 6, 280, 12, "#5e3a1a", 6);
    cabinet.plate(212, y - 6, mix(12, 280, Math.min(1, x / goal)), 12, "#6cc236", 6);
    painter.draw("taco_prize", 500, y + 9, { size: 0.7 });
    painter.draw("gnome", mix(218, 486, Math.min(1, x / goal)), y + 13, { size: 0.55 });
    const secondsLeft = Math.ceil((description.game_ticks - tick) / description.ticks_per_second);
    cabinet.plate(size.width - 124, y - 15, 114, 30, secondsLeft > 10 ? "#8a5a2b" : "#e5432e");
    cabinet.write(`${text("arcade.time")} ${secondsLeft}`, size.width - 67, y + 1, { size: 17, widest: 100 });
    if (tick < HINT_TICKS && x < startX + 3 * TILE * pixel) {
      cabinet.write(text("arcade.dash.hint"), size.width / 2, 92, { size: 18, widest: size.width - 40 });
    }
  }

  return { ...cabinet.stage, highlight: (move) => (advice = move) };
}
