/** Dave from the waist up, on a canvas of his own. */

import { DAVE } from "./motions.js";
import { Painter } from "./painter.js";
import { createCanvas } from "./shading.js";
import { loadFigures } from "./sheets.js";

const [WIDTH, HEIGHT, DENSITY] = [276, 368, 2];
// His model may be thinking on the same processor, so he makes do with every other frame of the display.
const PICTURE_SECONDS = 0.03;
const BONK_SECONDS = 0.9;
const LEAVING_SECONDS = 0.6;
const FACES = {
  curious: { curious: true },
  cheerful: { grin: true },
  worried: { worried: true, frown: true },
  sulking: { lidded: true, frown: true },
  scheming: { lidded: true, grin: true },
  touched: { touched: true },
};

export function createDave() {
  const element = createCanvas(WIDTH * DENSITY, HEIGHT * DENSITY);
  element.setAttribute("aria-hidden", "true");
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const state = { mood: "cheerful", talking: false, away: false, bonkedAt: -Infinity, movedAt: -Infinity };
  const now = () => performance.now() / 1000;
  let request;
  let drawnAt = -Infinity;

  loadFigures().then((figures) => {
    const painter = new Painter(element.getContext("2d"), figures);
    painter.setView({ scale: DENSITY, x: 0, y: 0 });
    const animate = () => {
      request = requestAnimationFrame(animate);
      if (now() - drawnAt < PICTURE_SECONDS) return;
      drawnAt = now();
      drawDave(painter, state, drawnAt, calm.matches);
    };
    new IntersectionObserver((entries) => {
      cancelAnimationFrame(request);
      if (entries.at(-1).isIntersecting) animate();
    }).observe(element);
  }, console.warn);

  return {
    element,
    setMood(mood) {
      state.mood = Object.hasOwn(FACES, mood) ? mood : "curious";
    },
    setTalking(talking) {
      state.talking = talking;
    },
    bonk() {
      state.bonkedAt = now();
    },
    setAway(away) {
      if (away !== state.away) Object.assign(state, { away, movedAt: now() });
    },
  };
}

function drawDave(painter, { mood, talking, away, bonkedAt, movedAt }, time, calm) {
  const bonk = (time - bonkedAt) / BONK_SECONDS;
  const moved = calm ? 1 : Math.min(1, (time - movedAt) / LEAVING_SECONDS);
  const gone = away ? moved : 1 - moved;
  const clock = calm ? 0 : time;
  const motions = [
    [DAVE.breathe, clock / 3.2],
    [DAVE[mood], clock / 1.4],
  ];
  if (talking) motions.push([DAVE.talk, clock / 1.1], [DAVE.jabber, clock / 0.6]);
  if (bonk < 1 && !calm) motions.push([DAVE.bonk, bonk]);
  const flags = { ...FACES[mood], open: talking || bonk < 1, shut: bonk < 0.6 || time % 3.7 < 0.13 };

  painter.context.clearRect(0, 0, WIDTH, HEIGHT);
  const x = WIDTH / 2 - gone * gone * WIDTH * 1.1;
  painter.draw("dave", x, HEIGHT - 8, { flags, motions, flip: away });
  if (bonk < 1.6) painter.draw("dizzy", x, 34, { size: 3, turn: Math.sin(clock * 9) * 14, alpha: (1.6 - bonk) * 2 });
}
