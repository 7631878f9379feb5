/** What both arcade stages stand in: a fitted canvas, a smooth clock over the frames, keys, and flying bits. */

import { Painter } from "../art/painter.js";
import { INK } from "../art/shading.js";
import { loadFigures, loadSheets } from "../art/sheets.js";

const KEPT_FRAMES = 5;
const PAPER = "#fff4d6";

export const mix = (from, to, share) => from + (to - from) * share;

/** A number from 0 to 1 that is always the same for the same arguments, to scatter scenery without storing it. */
export const scatter = (a, b = 0) => Math.abs(Math.sin(a * 127.1 + b * 311.7) * 43758.5453) % 1;

/**
 * Calls `draw(moment)` at display rate, with the view set so that `size` is centred and whole. A moment is
 * `{before, after, share, tick, seconds, bounds}`: two frames, how far it is between them, and the canvas in view units.
 */
export async function openCabinet(canvas, { name, size, music, description, sound, draw, onFrame, onKey, onRelease }) {
  const sheets = await Promise.all([loadFigures(), loadSheets([new URL(`sheets/${name}.svg`, import.meta.url)])]);
  const context = canvas.getContext("2d", { alpha: false });
  const painter = new Painter(context, new Map(sheets.flatMap((figures) => [...figures])));
  const listening = new AbortController();
  const { signal } = listening;
  let frames = [];
  let bits = [];
  let [tick, seconds, paused, drawnAt] = [0, 0, false, performance.now()];
  let view = { scale: 1, x: 0, y: 0 };
  let request = requestAnimationFrame(animate);

  function fit() {
    const ratio = Math.min(devicePixelRatio, 2);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * ratio) || 1);
    if (width !== canvas.width || height !== canvas.height) {
      Object.assign(canvas, { width, height });
      painter.forget();
    }
    const scale = Math.min(width / size.width, height / size.height);
    view = { scale, x: (width - size.width * scale) / 2, y: (height - size.height * scale) / 2 };
    painter.setView(view);
    return { left: -view.x / scale, top: -view.y / scale, width: width / scale, height: height / scale };
  }

  /** The clock runs a little behind the newest frame, and is nudged rather than reset, so jitter does not show. */
  function advance(elapsed) {
    const newest = frames.at(-1).tick;
    const gap = newest - (frames.at(-2) ?? frames[0]).tick;
    const pace = Math.max(description.ticks_per_second, gap * 20);
    tick += elapsed * pace * (1 + Math.min(1, Math.max(-0.5, (newest - tick - gap * 0.7) / 12)));
    tick = Math.min(newest, Math.max(frames[0].tick, tick));
    const after = frames.find((frame) => frame.tick >= tick);
    const before = frames.findLast((frame) => frame.tick < after.tick) ?? after;
    return { before, after, share: before === after ? 1 : (tick - before.tick) / (after.tick - before.tick), tick };
  }

  function animate(now) {
    request = requestAnimationFrame(animate);
    const elapsed = Math.min(0.1, Math.max(0, now - drawnAt) / 1000);
    drawnAt = now;
    if (!frames.length) return;
    if (!paused) seconds += elapsed;
    draw({ ...advance(elapsed), seconds, bounds: fit() });
  }

  function hearKey(event) {
    const typing = event.target.closest?.("input, textarea, select, dialog");
    const pressingButton = event.code === "Space" && event.target.closest?.("button");
    const taken = typing || pressingButton || paused || event.ctrlKey || event.metaKey || event.altKey;
    if (event.type === "keydown" && taken) return;
    if (onKey(event) && event.type === "keydown") event.preventDefault();
  }

  canvas.style.touchAction = "none";
  for (const type of ["keydown", "keyup"]) addEventListener(type, hearKey, { signal });
  addEventListener("blur", () => onRelease?.(), { signal });

  return {
    painter,
    context,

    get newest() {
      return frames.at(-1);
    },

    get playing() {
      return !paused && frames.at(-1)?.status === 0;
    },

    /** Hands `listener` each such pointer event with its place in view units. */
    onPointer(type, listener) {
      const heard = (event) => {
        const box = canvas.getBoundingClientRect();
        const pixels = canvas.width / box.width;
        const x = ((event.clientX - box.left) * pixels - view.x) / view.scale;
        const y = ((event.clientY - box.top) * pixels - view.y) / view.scale;
        listener({ x, y }, event);
      };
      canvas.addEventListener(type, heard, { signal });
    },

    /** Throws `count` copies of a figure up and out from a point. */
    burst(id, x, y, count) {
      for (let index = 0; index < count; index++) {
        const angle = ((index + 0.5) / count) * Math.PI;
        bits.push({ id, x, y, born: seconds, dx: Math.cos(angle) * 110, dy: -60 - Math.sin(angle) * 130 });
      }
    },

    drawBits(shift = 0) {
      bits = bits.filter((bit) => seconds - bit.born < 0.6);
      for (const { id, x, y, born, dx, dy } of bits) {
        const age = seconds - born;
        painter.draw(id, x + dx * age - shift, y + dy * age + 300 * age * age, { alpha: 3 - age * 5, turn: dx * age });
      }
    },

    plate(x, y, width, height, fill, radius = 10) {
      context.beginPath();
      context.roundRect(x, y, width, height, radius);
      Object.assign(context, { fillStyle: fill, strokeStyle: INK, lineWidth: Math.min(3, height / 9) });
      context.fill();
      context.stroke();
    },

    write(words, x, y, { size, align = "center", fill = PAPER, widest }) {
      const font = `bold ${size}px "Trebuchet MS", system-ui, sans-serif`;
      Object.assign(context, { font, textAlign: align, textBaseline: "middle", lineJoin: "round" });
      Object.assign(context, { fillStyle: fill, strokeStyle: INK, lineWidth: size / 4.5 });
      context.strokeText(words, x, y, widest);
      context.fillText(words, x, y, widest);
    },

    /** The part of the stage's interface that is the same for both games. */
    stage: {
      show(frame) {
        const last = frames.at(-1);
        const isNewGame = !last || frame.tick < last.tick;
        frames = isNewGame ? [frame] : [...frames.filter((kept) => kept.tick < frame.tick), frame].slice(-KEPT_FRAMES);
        sound.setMusic(frame.status || paused ? null : music);
        if (frame.status && last?.status === 0) sound.play(frame.status === 1 ? "win" : "lose");
        onFrame(frame, isNewGame ? null : last);
      },

      setPaused(value) {
        if (value === paused) return;
        paused = value;
        if (paused) sound.setMusic(null);
        else onRelease?.();
      },

      refused() {},

      destroy() {
        cancelAnimationFrame(request);
        listening.abort();
        sound.setMusic(null);
      },
    },
  };
}
