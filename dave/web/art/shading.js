/** Turns flat shapes into shaded bitmaps: one light from the upper left, a bold outer contour, an optional tint. */

export const INK = "#3a2314";
const CONTOUR = 1.3;
const LIMB_OUTLINE = 4.2;
const SMALLEST_SHADED = 7;

const TINTS = {
  chilled: "rgb(70 140 255 / 50%)",
  frozen: "rgb(130 205 255 / 62%)",
  hypnotized: "rgb(235 70 225 / 38%)",
  hurt: "rgb(255 255 255 / 45%)",
  wilted: "rgb(130 90 30 / 26%)",
  burnt: "rgb(38 30 28 / 93%)",
  asleep: "rgb(45 45 85 / 24%)",
};

export function createCanvas(width, height) {
  return Object.assign(document.createElement("canvas"), { width: Math.ceil(width), height: Math.ceil(height) });
}

/** A context for making a bitmap, which is quicker to draw from than a canvas. */
export function createSketch(width, height) {
  return new OffscreenCanvas(Math.ceil(width), Math.ceil(height)).getContext("2d");
}

export function isShown(shape, flags) {
  return shape.when.every(({ flag, set }) => Boolean(flags[flag]) === set);
}

/** The rectangle that holds the shapes and their outlines. */
export function extent(shapes) {
  const margin = (shape) => (shape.width + (shape.style === "limb" ? LIMB_OUTLINE : CONTOUR)) / 2 + 0.5;
  const edge = (pick, side, sign) => pick(...shapes.map((shape) => shape.box[side] + sign * margin(shape)));
  const [x, y] = [edge(Math.min, "left", -1), edge(Math.min, "top", -1)];
  return { x, y, width: edge(Math.max, "right", 1) - x, height: edge(Math.max, "bottom", 1) - y };
}

/** A bitmap of the shapes at `resolution` pixels a unit, with the position of its corner in those pixels. */
export function rasterise(shapes, resolution, tint) {
  const box = extent(shapes);
  const [left, top] = [Math.floor(box.x * resolution), Math.floor(box.y * resolution)];
  const context = createSketch(box.width * resolution + 1, box.height * resolution + 1);
  context.setTransform(resolution, 0, 0, resolution, -left, -top);
  context.lineJoin = context.lineCap = "round";
  for (const shape of shapes) {
    if (isSolid(shape) && shape.opacity === 1) stroke(context, shape.path, shape.stroke, shape.width + CONTOUR);
  }
  for (const shape of shapes) paint(context, shape, TINTS[tint]);
  return { image: context.canvas.transferToImageBitmap(), left, top };
}

function isSolid({ fill, stroke, box }) {
  return fill && stroke && Math.min(box.width, box.height) >= SMALLEST_SHADED;
}

/** A tint washes over the colours and spares the outlines. */
function paint(context, shape, wash) {
  context.globalAlpha = shape.opacity;
  if (shape.style === "glow") return glow(context, shape);
  if (shape.style === "limb") return limb(context, shape, wash);
  for (const colour of shape.fill ? [shape.fill, wash].filter(Boolean) : []) {
    context.fillStyle = colour;
    context.fill(shape.path);
  }
  if (isSolid(shape)) shade(context, shape);
  if (shape.stroke) stroke(context, shape.path, shape.stroke, shape.width);
}

function stroke(context, path, colour, width) {
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.stroke(path);
}

function shade(context, { path, box }) {
  const depth = Math.min(Math.min(box.width, box.height) * 0.15, 8);
  const [x, y] = [box.x + box.width * 0.33, box.y + box.height * 0.22];
  const light = context.createRadialGradient(x, y, 0, x, y, Math.max(box.width, box.height) * 0.85);
  light.addColorStop(0, "rgb(255 252 210 / 30%)");
  light.addColorStop(0.5, "rgb(255 252 210 / 0%)");
  light.addColorStop(1, "rgb(50 20 60 / 14%)");
  context.save();
  context.clip(path);
  context.fillStyle = light;
  context.fill(path);
  crescent(context, path, -depth * 0.7, -depth, "rgb(45 25 70 / 20%)");
  crescent(context, path, depth * 0.25 + 0.7, depth * 0.3 + 1, "rgb(255 255 225 / 30%)");
  context.restore();
}

/** Fills the part of a shape that a shifted copy of it leaves uncovered. */
function crescent(context, path, dx, dy, colour) {
  const uncovered = new Path2D(path);
  uncovered.addPath(path, { e: dx, f: dy });
  context.fillStyle = colour;
  context.fill(uncovered, "evenodd");
}

function limb(context, { path, stroke: colour, width }, wash) {
  stroke(context, path, INK, width + LIMB_OUTLINE);
  stroke(context, path, colour, width);
  if (wash) stroke(context, path, wash, width);
  for (const [shift, light] of [
    [0.22, "rgb(45 25 70 / 18%)"],
    [-0.2, "rgb(255 255 225 / 20%)"],
  ]) {
    const shifted = new Path2D();
    shifted.addPath(path, { e: shift * width, f: shift * width });
    stroke(context, shifted, light, width * 0.36);
  }
}

function glow(context, { box, fill }) {
  context.save();
  context.transform(box.width / 2, 0, 0, box.height / 2, box.x + box.width / 2, box.y + box.height / 2);
  const fade = context.createRadialGradient(0, 0, 0.25, 0, 0, 1);
  fade.addColorStop(0, fill);
  fade.addColorStop(1, `${fill}00`);
  context.fillStyle = fade;
  context.fillRect(-1, -1, 2, 2);
  context.restore();
}
