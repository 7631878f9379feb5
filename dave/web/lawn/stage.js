/** The lawn on a canvas: takes frames from the cartridge, draws them smoothly, and turns input into commands. */

import { Painter } from "../art/painter.js";
import { loadFigures } from "../art/sheets.js";
import { loadScenes } from "./backdrop.js";
import { createBoard } from "./board.js";
import { cue } from "./cues.js";
import { Hand } from "./hand.js";
import { describeCursor, listenToKeys } from "./keyboard.js";
import { computeLayout } from "./layout.js";
import { bannerText, noteText } from "./notices.js";
import { Particles } from "./particles.js";
import { listenToPointer } from "./pointer.js";
import { createRenderer } from "./renderer.js";
import { Timeline } from "./timeline.js";
import { Tray } from "./tray.js";

const LONGEST_STEP = 0.25;
const SETTLE_SECONDS = 2.5;

export async function createStage(canvas, { description, send, text, sound }) {
  const [figures, scenes] = await Promise.all([loadFigures(), loadScenes(description)]);
  const render = createRenderer(figures, scenes);
  const timeline = new Timeline(description.ticks_per_second);
  const context = canvas.getContext("2d", { alpha: false });
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const spoken = canvas.appendChild(Object.assign(document.createElement("p"), { ariaLive: "polite" }));

  // All that the drawing and input modules share.
  const stage = {
    description,
    send,
    text,
    sound,
    context,
    painter: new Painter(context, figures),
    particles: new Particles(),
    tray: new Tray(),
    layout: null,
    board: null,
    frame: null,
    paused: false,
    calm: false,
    now: 0, // wall time in seconds
    elapsed: 0, // wall time since the last picture
    time: 0, // animation time, which stops with the game
    ambient: 0, // the same, but always 0 for a player who asks for less motion
    bannerSince: 0,
    move: null,
    note: null,
    refusal: null,
    flagsOf: (names, { flags }) =>
      Object.fromEntries(description.enums[names].map((name, bit) => [name, flags.has(bit)])),
    refuse(reason, cell) {
      stage.refusal = { reason, cell, at: stage.now };
      sound.play("refused");
    },
  };
  stage.hand = new Hand(stage);
  let unchangedFor = 0;

  function fit() {
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    if (!width || !height || (stage.layout?.width === width && stage.layout.height === height)) return;
    Object.assign(canvas, { width, height });
    stage.layout = computeLayout(width, height);
    stage.painter.forget();
    stage.tray.forget();
    unchangedFor = 0;
  }

  function animate(milliseconds) {
    request = requestAnimationFrame(animate);
    stage.elapsed = Math.min(LONGEST_STEP, milliseconds / 1000 - stage.now);
    stage.now = milliseconds / 1000;
    if (!stage.frame) return;
    fit();
    const still = stage.paused && !stage.frame.status;
    stage.particles.advance(timeline.advance(stage.elapsed, still) || stage.elapsed);
    // A lawn that stands still leaves the processor to Dave's model.
    unchangedFor += stage.elapsed;
    if (stage.paused && unchangedFor > SETTLE_SECONDS) return;
    Object.assign(stage, { time: timeline.time, calm: calm.matches, ambient: calm.matches ? 0 : timeline.time });
    render(stage);
    const words = bannerText(stage) || describeCursor(stage) || noteText(stage);
    if (spoken.textContent !== words) spoken.textContent = words;
  }

  function playMusic() {
    sound.setMusic(stage.frame && !stage.paused && !stage.frame.status ? stage.frame.scene : null);
  }

  stage.layout = computeLayout(canvas.width, canvas.height);
  const listening = new AbortController();
  listenToPointer(canvas, stage, listening.signal);
  listenToKeys(stage, listening.signal);
  let request = requestAnimationFrame(animate);

  return {
    show(frame) {
      if (frame.scene !== stage.frame?.scene) stage.board = createBoard(description, frame.scene);
      const last = timeline.push(frame);
      stage.frame = timeline.frame;
      if (["banner", "status", "phase"].some((field) => frame[field] !== last?.[field]))
        stage.bannerSince = timeline.time;
      if (last) cue(stage, last).forEach((name) => sound.play(name));
      else stage.particles = new Particles();
      stage.hand.review();
      unchangedFor = 0;
      playMusic();
    },
    setPaused(paused) {
      stage.paused = paused;
      playMusic();
    },
    refused(reason) {
      stage.refuse(reason, stage.hand.cell);
    },
    highlight(move) {
      stage.move = move;
      unchangedFor = 0;
    },
    destroy() {
      cancelAnimationFrame(request);
      listening.abort();
      spoken.remove();
      sound.setMusic(null);
    },
  };
}
