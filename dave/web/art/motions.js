/**
 * Motions, as evenly spaced keys for named joints: `turn` in degrees clockwise, `x` and `y` in board pixels,
 * `wide` and `tall` in percent. A figure ignores the joints that it lacks, so one motion serves many figures.
 * A motion loops unless it is marked `once`.
 */

const FULL_TURN = Array.from({ length: 25 }, (_, step) => step * 15);

export const PLANT = {
  sway: {
    stem: { turn: [-4, 0, 4, 0], tall: [0, -4, 0, -4] },
    head: { turn: [2, -3, -2, 3] },
    body: { wide: [0, 3.5, 0, -2], tall: [0, -4, 0, 2.5] },
    arm: { turn: [-4, 4] },
    lid: { turn: [0, -7] },
    jaw: { turn: [0, 5] },
    fire: { wide: [0, 8, -6, 5, -4, 7, -7, 3], tall: [0, -10, 12, -6, 9, -8, 14, -3], turn: [3, -4, 4, -2, 2, -5] },
    fan: { turn: [-12, 12] },
  },
  windUp: {
    once: true,
    stem: { turn: [0, -7, -11, 6] },
    head: { wide: [0, -8, -14, 14], tall: [0, 6, 12, -8] },
    arm: { turn: [0, -14, -20, 70] },
    spikes: { tall: [0, -40, -50, 60] },
  },
  recoil: {
    once: true,
    stem: { turn: [6, -3, 0] },
    head: { wide: [14, -5, 0], tall: [-8, 4, 0] },
    arm: { turn: [70, 85, 20, 0] },
    spikes: { tall: [60, 20, 0] },
  },
  beam: { once: true, head: { wide: [0, 4, 14], tall: [0, 4, 14] } },
  swell: {
    once: true,
    root: { wide: [0, 12, 8, 26, 20, 55], tall: [0, -6, 16, 8, 30, 40], turn: [0, -4, 4, -5, 5, 0] },
  },
  spin: { once: true, fan: { turn: [0, 700, 1800] } },
  sprout: { once: true, root: { wide: [-40, 22, -8, 0], tall: [30, -24, 9, 0] } },
  surface: { once: true, body: { tall: [-90, 25, 0] } },
  bite: {
    once: true,
    stem: { turn: [0, -14, -18, 34] },
    lid: { turn: [0, -26, -34, 20] },
    jaw: { turn: [0, 14, 20, -8] },
  },
  chew: { head: { wide: [6, -4], tall: [-8, 6], turn: [4, -2] }, jaw: { y: [0, 3] } },
  crouch: { once: true, root: { tall: [0, -8, -26], wide: [0, 6, 20] } },
  cower: { root: { tall: [-46], wide: [12], x: [-1, 1, -1, 1, -1, 1] } },
  doze: { head: { turn: [7, 11], y: [2, 3] }, body: { tall: [-9, -4], wide: [4, 1] } },
  gnaw: { body: { turn: [-5, 5], x: [-2, 2] } },
  parry: { once: true, head: { wide: [0, 45, 30, 0], y: [0, -16, -8, 0] } },
  stretch: { body: { tall: [75], wide: [-10] } },
};

export const ZOMBIE = {
  walk: {
    near_leg: { turn: [22, 2, -20, 4] },
    near_shin: { turn: [-2, -2, -12, -38] },
    far_leg: { turn: [-18, 6, 22, 2] },
    far_shin: { turn: [-12, -34, -2, -2] },
    body: { turn: [-6, -1, -4, 1], y: [2, -1, 2, -1] },
    head: { turn: [-3, -7, 4, 1] },
    jaw: { turn: [0, -10, -2, -6] },
    near_arm: { turn: [-12, 0, 10, 0] },
    forearm: { turn: [-4, -12, 0, 6] },
    far_arm: { turn: [6, -2, -12, -4] },
    flag: { turn: [3, -3] },
    crank: { turn: [0, 120, 0, -120] },
  },
  stand: {
    body: { turn: [-2, 1] },
    head: { turn: [3, -4] },
    near_arm: { turn: [-16, -10] },
    far_arm: { turn: [-20, -26] },
  },
  eat: {
    body: { turn: [-7, -15] },
    head: { turn: [8, -14], x: [0, -3] },
    jaw: { turn: [-28, 4] },
    near_arm: { turn: [46, 8] },
    forearm: { turn: [30, -6] },
    far_arm: { turn: [-22, 20] },
    near_leg: { turn: [12] },
    far_leg: { turn: [-10] },
  },
  fall: {
    once: true,
    root: { turn: [0, -5, 14, 62, 88, 84, 86], y: [0, 0, 0, -4, -8, -10, -8] },
    near_leg: { turn: [0, 20, 34, 10, 0] },
    near_shin: { turn: [0, -40, -50, -10, 0] },
    near_arm: { turn: [0, 30, 70, 10, -50] },
    far_arm: { turn: [0, 20, 60, 0, -70] },
  },
  crumble: { once: true, root: { tall: [0, 0, 0, -6, -60, -94], wide: [0, 0, 0, 0, 10, 24] } },
  vault: {
    once: true,
    body: { turn: [-10, -40, -64, -30, 0] },
    near_leg: { turn: [20, -40, -90, 30, 0] },
    far_leg: { turn: [-20, -60, -100, 10, 0] },
    pole: { turn: [-25, -50, -70, -100, -130] },
    mount: { turn: [0, 30, 0, -30, 0] },
  },
  startle: {
    head: { turn: [-10, 12], y: [-3] },
    jaw: { turn: [-30] },
    near_arm: { turn: [70, 80] },
    far_arm: { turn: [64, 50] },
  },
  dance: {
    body: { turn: [9, 0, -9, 0], y: [0, 4, 0, 4] },
    head: { turn: [10, 0, -12, 0] },
    near_arm: { turn: [125, 50, -30, 50] },
    far_arm: { turn: [-50, 10, 80, 10] },
    near_leg: { turn: [16, 22, -6, 22] },
    near_shin: { turn: [0, -34, 0, -34] },
    far_leg: { turn: [-16, 10, 8, 10] },
    far_shin: { turn: [0, -30, 0, -30] },
  },
  strut: { head: { turn: [8, -8] }, near_arm: { turn: [70, 0] }, far_arm: { turn: [-20, 50] } },
  wash: { root: { wide: [4, 18] } },
  ride: { root: { turn: [-4, 4] }, body: { turn: [-10] }, mount: { y: [-8] } },
  reach: { body: { turn: [6, 9] }, head: { turn: [16] }, near_arm: { turn: [115, 125] }, far_arm: { turn: [84, 70] } },
  sit: {
    near_leg: { turn: [70] },
    far_leg: { turn: [70] },
    near_shin: { turn: [-70] },
    far_shin: { turn: [-70] },
    head: { turn: [-3, 3] },
  },
  dangle: {
    root: { turn: [-3, 3] },
    near_leg: { turn: [-26, -10] },
    far_leg: { turn: [-8, -30] },
    near_shin: { turn: [-30] },
    far_shin: { turn: [-24] },
    near_arm: { turn: [-22, -8] },
    balloon: { turn: [5, -5] },
  },
  hop: {
    near_leg: { turn: [40] },
    far_leg: { turn: [44] },
    near_shin: { turn: [-50] },
    far_shin: { turn: [-50] },
    head: { turn: [-6, 6] },
  },
  reel: {
    body: { turn: [-7, 7] },
    head: { turn: [14, -14] },
    jaw: { turn: [-22] },
    near_arm: { turn: [-40] },
    far_arm: { turn: [-60] },
  },
  stoop: { once: true, body: { turn: [0, -28, -10] }, shield: { turn: [0, -8, -20] }, near_arm: { turn: [0, 30, 0] } },
  drive: { body: { y: [0, -1.5, 0, -1], turn: [0.4, -0.4] }, head: { turn: [-3, 3] } },
  lob: { once: true, sling: { turn: [0, 10, -85, -40, 0] } },
  smash: {
    once: true,
    body: { turn: [0, 8, 14, 14, -30, -26, 0] },
    near_arm: { turn: [0, 60, 105, 112, -30, -26, 0] },
  },
  hurl: { once: true, body: { turn: [0, 14, 16, -18, 0] }, far_arm: { turn: [0, 150, 215, 80, 0] } },
};

/** A full turn from start to end. */
export const ROLL = { once: true, wheel: { turn: FULL_TURN }, rays: { turn: FULL_TURN } };

export const BOSS = {
  breathe: { root: { y: [-4, 4], turn: [-1, 1] }, pilot: { y: [0, 2] }, jaw: { turn: [0, -3] } },
  spit: { once: true, jaw: { turn: [-20, -22, -16, 0] }, root: { x: [-16, 8, 0, 0] } },
};

export const DAVE = {
  breathe: {
    body: { tall: [0, 1.4] },
    head: { turn: [-1, 1.5] },
    pot: { turn: [-5, -3.5] },
    far_arm: { turn: [6, 10] },
  },
  talk: {
    head: { y: [0, -3, 1, -2], turn: [0, 2, -2, 1] },
    far_arm: { turn: [-8, 4, -14, 0] },
    pot: { y: [0, -2, 0, -3] },
  },
  jabber: { mouth: { tall: [0, -55, -10, -70, -20] } },
  bonk: {
    once: true,
    pot: { y: [0, 24, -26, 8, -4, 0], turn: [0, -6, 14, -8, 4, 0] },
    head: { tall: [0, -16, 8, -3, 0, 0], wide: [0, 10, -4, 2, 0, 0], turn: [0, 0, -8, 7, -4, 0] },
  },
  curious: { head: { turn: [6] }, near_brow: { y: [-9], turn: [-8] }, far_brow: { y: [3] } },
  cheerful: { near_brow: { y: [-5] }, far_brow: { y: [-5] }, far_arm: { turn: [-10, 4] } },
  worried: { near_brow: { turn: [-20], y: [-3] }, far_brow: { turn: [20], y: [-3] }, head: { y: [5] } },
  sulking: {
    near_brow: { turn: [10], y: [8] },
    far_brow: { turn: [-10], y: [8] },
    head: { turn: [-7], y: [8] },
    far_arm: { turn: [40] },
  },
  scheming: { near_brow: { turn: [22], y: [8] }, far_brow: { turn: [-22], y: [-2] }, head: { turn: [5], x: [5] } },
  touched: {
    near_brow: { turn: [-14], y: [-5] },
    far_brow: { turn: [14], y: [-5] },
    head: { turn: [-6] },
    far_arm: { turn: [-30] },
  },
};
