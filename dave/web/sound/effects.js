/** Every sound effect, as a list of notes for the synth. */

import { hertz } from "./synth.js";

const voice = (wave) => (from, to, length, gain, more) => ({ wave, from, to, length, gain, ...more });
const [sine, triangle, square, saw, noise] = ["sine", "triangle", "square", "sawtooth", "noise"].map(voice);

const tune = (play, notes, step, length, gain, more) =>
  notes.map((note, index) => play(hertz(note), hertz(note), length, gain, { at: index * step, ...more }));
const repeat = (count, gap, note) => Array.from({ length: count }, (_, index) => ({ ...note, at: index * gap }));
const boom = (length, gain) => [
  noise(900, 60, length, gain),
  sine(130, 28, length, gain),
  noise(3000, 500, 0.2, gain / 2),
];
const metal = (pitch, length, gain) =>
  [1, 1.51, 2.76].map((ratio) => triangle(pitch * ratio, pitch * ratio, length, gain));
const moan = (from, to, length, formant, gain = 0.4) => [
  saw(from, to, length, gain, { formant, attack: length / 3 }),
  saw(from * 1.03, to * 0.97, length, gain / 2, { formant: formant * 2, attack: length / 2 }),
];
const HORN = { formant: 520, attack: 0.08 };

export const EFFECTS = {
  click: [triangle(700, 500, 0.06, 0.25)],
  choose: [noise(2400, 4200, 0.08, 0.25), triangle(520, 780, 0.09, 0.2)],
  open: [triangle(380, 760, 0.14, 0.25)],
  close: [triangle(660, 330, 0.14, 0.25)],
  pause: tune(triangle, [76, 69], 0.09, 0.2, 0.25),
  refused: repeat(2, 0.11, square(160, 140, 0.12, 0.1)),
  offer: tune(sine, [79, 83, 86], 0.07, 0.4, 0.22),
  tin: [...metal(620, 0.2, 0.12), ...repeat(4, 0.06, noise(3200, 2600, 0.05, 0.25))],
  bonk: [...metal(410, 0.7, 0.2), sine(240, 90, 0.14, 0.5)],
  reward: tune(sine, [72, 76, 79, 84, 88, 91], 0.07, 0.7, 0.2),
  win: [...tune(triangle, [67, 72, 76, 79, 76, 79, 84], 0.13, 0.6, 0.3), ...tune(sine, [48, 55, 60], 0.39, 1.2, 0.3)],
  lose: [...tune(saw, [55, 54, 53, 46], 0.42, 1.1, 0.5, HORN), ...moan(110, 60, 2.4, 480)],
  ready: tune(triangle, [60, 60, 72], 0.6, 0.45, 0.35),
  huge_wave: [...tune(saw, [41, 44, 41], 0.55, 1.3, 0.6, HORN), ...repeat(3, 0.55, sine(90, 40, 0.5, 0.5))],
  final_wave: [...tune(saw, [45, 48, 51, 57], 0.2, 1.2, 0.5, HORN), ...boom(1.2, 0.3)],

  sun: [sine(990, 1050, 0.16, 0.2), sine(1480, 1570, 0.35, 0.16, { at: 0.06 })],
  plant: [noise(700, 220, 0.16, 0.5), sine(190, 80, 0.14, 0.45)],
  dig: [noise(2600, 900, 0.12, 0.35), noise(600, 200, 0.2, 0.45, { at: 0.09 })],
  shoot: [sine(480, 170, 0.09, 0.22), noise(1500, 700, 0.04, 0.1)],
  puff: [noise(1100, 2400, 0.13, 0.2)],
  lob: [noise(400, 1500, 0.2, 0.18, { attack: 0.07 }), sine(160, 320, 0.12, 0.12)],
  fume: [noise(600, 1700, 0.5, 0.3, { attack: 0.08 })],
  splat: [noise(1400, 350, 0.1, 0.32), sine(230, 100, 0.07, 0.16)],
  sizzle: [noise(4200, 1400, 0.24, 0.22)],
  clank: metal(760, 0.16, 0.06),
  knock: [triangle(340, 200, 0.09, 0.3), noise(1700, 900, 0.04, 0.2)],
  strike: [triangle(260, 130, 0.16, 0.5), ...repeat(3, 0.045, noise(1900, 900, 0.07, 0.35))],
  explosion: boom(1, 0.7),
  doom: [...boom(2.4, 0.75), saw(70, 24, 2, 0.25)],
  fire: [noise(300, 2400, 1, 0.6, { attack: 0.12 }), sine(90, 45, 0.8, 0.4)],
  freeze: [noise(7000, 2600, 0.9, 0.25), ...tune(sine, [100, 96, 103, 91, 98], 0.05, 0.5, 0.09)],
  gust: [noise(300, 1300, 1.4, 0.5, { attack: 0.5 })],
  hypnosis: tune(sine, [72, 78, 74, 80, 76, 82, 78, 84], 0.06, 0.3, 0.14),
  magnet: [saw(110, 880, 0.3, 0.08), ...metal(900, 0.2, 0.07).map((note) => ({ ...note, at: 0.28 }))],
  chomp: [noise(900, 200, 0.18, 0.6), square(150, 55, 0.16, 0.16)],
  armed: [sine(300, 700, 0.1, 0.25), square(1400, 1400, 0.07, 0.05, { at: 0.14 })],
  wake: tune(triangle, [67, 74, 79], 0.06, 0.2, 0.2),

  groan: moan(104, 72, 1.5, 520, 0.3),
  growl: moan(135, 160, 0.7, 760),
  roar: moan(66, 42, 1.8, 340, 0.8),
  squeal: moan(520, 820, 0.5, 1400, 0.25),
  munch: repeat(2, 0.11, noise(1300, 500, 0.08, 0.3)),
  gulp: [sine(330, 90, 0.2, 0.4), sine(140, 260, 0.1, 0.25, { at: 0.17 })],
  pop: [sine(260, 820, 0.07, 0.3), noise(2200, 1200, 0.04, 0.18)],
  thud: [sine(110, 34, 0.4, 0.8), noise(420, 90, 0.3, 0.5)],
  rumble: repeat(5, 0.1, noise(320, 140, 0.2, 0.3)),
  splash: [noise(900, 3600, 0.45, 0.35, { attack: 0.03 }), ...repeat(3, 0.08, sine(380, 820, 0.07, 0.1))],
  boing: [triangle(140, 520, 0.3, 0.25)],
  whistle: [sine(1700, 480, 0.9, 0.1, { attack: 0.1 })],
  disco: tune(square, [57, 69, 57, 69, 60, 72, 62, 74], 0.12, 0.16, 0.07),
  music_box: tune(sine, [84, 88, 86, 91, 88, 93, 96], 0.12, 0.35, 0.13),
  engine: repeat(14, 0.075, saw(82, 62, 0.12, 0.16)),
  mower: [...repeat(26, 0.055, saw(125, 95, 0.09, 0.15)), noise(700, 1600, 1.5, 0.2, { attack: 0.2 })],
  servo: [saw(90, 210, 0.9, 0.25, { formant: 700, attack: 0.3 })],
  shatter: [noise(5200, 1900, 0.3, 0.4), ...tune(triangle, [98, 91, 101, 94], 0.04, 0.12, 0.1)],
  thunder: [noise(2400, 300, 0.3, 0.35), noise(220, 50, 2.6, 0.9, { attack: 0.15 })],
};
