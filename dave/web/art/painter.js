/** Draws posed figures from bitmaps that are made once for each size, look and tint. */

import { extent, isShown, rasterise } from "./shading.js";

const RADIANS = Math.PI / 180;
const NONE = Object.freeze({});

export class Painter {
  /** Set to a `Stamps` to trade smoothness for speed. */
  stamps = null;
  #sprites = new Map();
  #view = { scale: 1, x: 0, y: 0 };

  constructor(context, figures) {
    this.context = context;
    this.figures = figures;
  }

  /** Sets the pixels a unit and where the origin lies, for figures and for plain drawing on `context`. */
  setView(view) {
    this.#view = view;
    this.context.setTransform(view.scale, 0, 0, view.scale, view.x, view.y);
  }

  /** Drops the bitmaps, which are of no more use once the canvas has another size. */
  forget() {
    this.#sprites.clear();
  }

  /**
   * Draws figure `id` standing at (x, y). In `look`:
   *   size          its usual scale, which gets bitmaps of its own
   *   zoom, turn    a passing scale, and degrees clockwise
   *   flip, alpha, tint, flags
   *   motions       pairs of a motion and how far through it is, all added together
   *   part          only this joint, with its pivot at (x, y)
   */
  draw(id, x, y, look = NONE) {
    const { size = 1, zoom = 1, turn = 0, flip, alpha = 1, tint, flags = NONE, motions = [], part } = look;
    const { joints, layers } = this.figures.get(id);
    const { context } = this;
    const view = this.#view;
    const resolution = view.scale * size;
    const scale = resolution * zoom;
    const [cos, sin] = [Math.cos(turn * RADIANS) * scale, Math.sin(turn * RADIANS) * scale];
    const side = flip ? -1 : 1;
    const origin = [Math.round(view.x + x * view.scale), Math.round(view.y + y * view.scale)];
    let base = [cos * side, sin * side, -sin, cos, ...origin];
    const pivot = part && joints.find((joint) => joint.name === part);
    if (pivot) base = multiply(base, 1, 0, 0, 1, -pivot.x, -pivot.y);

    const stamps = zoom === 1 && !turn ? this.stamps : null;
    const matrices = [];
    for (const joint of joints) matrices.push(pose(matrices[joint.parent] ?? base, joint, motions));
    context.globalAlpha = Math.max(0, Math.min(1, alpha));
    for (const layer of layers) {
      if (part && !joints[layer.joint].lineage.includes(part)) continue;
      const sprite = this.#sprite(layer, resolution, flags, tint);
      if (!sprite) continue;
      const [a, b, c, d, e, f] = matrices[layer.joint];
      const matrix = [a / resolution, b / resolution, c / resolution, d / resolution, e, f];
      const joint = joints[layer.joint];
      if (stamps?.draw(context, sprite, matrix, joint.x * resolution, joint.y * resolution)) continue;
      context.setTransform(...matrix);
      context.drawImage(sprite.image, sprite.left, sprite.top);
    }
    context.globalAlpha = 1;
    this.setView(view);
  }

  /** Draws a figure at rest, as large as fits in the middle of `box`, but no larger than `largest`. */
  fit(id, box, look = NONE, largest = Infinity) {
    const shapes = this.figures.get(id).layers.flatMap((layer) => layer.shapes);
    const own = extent(shapes.filter((shape) => shape.style !== "glow" && isShown(shape, look.flags ?? NONE)));
    const size = Math.min(box.width / own.width, box.height / own.height, largest);
    const x = box.x + box.width / 2 - (own.x + own.width / 2) * size;
    const y = box.y + box.height / 2 - (own.y + own.height / 2) * size;
    this.draw(id, x, y, { ...look, size });
  }

  #sprite(layer, resolution, flags, tint) {
    let sprites = this.#sprites.get(layer.shapes);
    if (!sprites) this.#sprites.set(layer.shapes, (sprites = new Map()));
    const key = `${resolution} ${tint} ${layer.flags.reduce((bits, flag) => bits * 2 + (flags[flag] ? 1 : 0), 0)}`;
    if (!sprites.has(key)) {
      const shapes = layer.shapes.filter((shape) => isShown(shape, flags));
      sprites.set(key, shapes.length ? rasterise(shapes, resolution, tint) : null);
    }
    return sprites.get(key);
  }
}

function pose(parent, joint, motions) {
  let [turn, x, y, wide, tall] = [0, 0, 0, 1, 1];
  for (const [motion, progress] of motions) {
    const tracks = motion[joint.name];
    if (!tracks) continue;
    turn += sample(tracks.turn, progress, motion.once);
    x += sample(tracks.x, progress, motion.once);
    y += sample(tracks.y, progress, motion.once);
    wide += sample(tracks.wide, progress, motion.once) / 100;
    tall += sample(tracks.tall, progress, motion.once) / 100;
  }
  if (!turn && !x && !y && wide === 1 && tall === 1) return parent;
  const [cos, sin] = [Math.cos(turn * RADIANS), Math.sin(turn * RADIANS)];
  const [a, b, c, d] = [cos * wide, sin * wide, -sin * tall, cos * tall];
  return multiply(parent, a, b, c, d, joint.x + x - a * joint.x - c * joint.y, joint.y + y - b * joint.x - d * joint.y);
}

function multiply(m, a, b, c, d, e, f) {
  return [
    m[0] * a + m[2] * b,
    m[1] * a + m[3] * b,
    m[0] * c + m[2] * d,
    m[1] * c + m[3] * d,
    m[0] * e + m[2] * f + m[4],
    m[1] * e + m[3] * f + m[5],
  ];
}

/** A Catmull-Rom curve through evenly spaced keys, which loops unless the motion plays `once`. */
function sample(keys, progress, once) {
  if (!keys) return 0;
  const count = keys.length;
  const position = once ? Math.max(0, Math.min(1, progress)) * (count - 1) : (progress - Math.floor(progress)) * count;
  const index = Math.floor(position);
  const key = (i) => keys[once ? Math.max(0, Math.min(count - 1, i)) : (i + count) % count];
  const [p, q, r, s, t] = [key(index - 1), key(index), key(index + 1), key(index + 2), position - index];
  return q + (t * (r - p + t * (2 * p - 5 * q + 4 * r - s + t * (3 * (q - r) + s - p)))) / 2;
}
