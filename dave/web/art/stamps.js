/**
 * Bitmaps that are already turned and stretched, for machines with no GPU.
 * There, copying a bitmap to whole pixels is several times quicker than transforming it, at the price of coarser motion.
 */

import { createCanvas } from "./shading.js";
import { transformedBox } from "./sheets.js";

// A transform is rounded to this many steps a unit, which is a step of about a degree and a half.
const STEPS = 40;
const MOST_PIXELS = 16e6;

export function hasGpu() {
  const context = createCanvas(1, 1).getContext("webgl", { failIfMajorPerformanceCaveat: true });
  if (!context) return false;
  const about = context.getExtension("WEBGL_debug_renderer_info");
  const renderer = context.getParameter(about?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER);
  context.getExtension("WEBGL_lose_context")?.loseContext();
  return !/swiftshader|llvmpipe|software|basic render/i.test(renderer);
}

export class Stamps {
  #bySprite = new WeakMap();
  #pixels = 0;

  /** Draws a sprite under the matrix `[a, b, c, d, e, f]`, which is kept exact at the sprite's point (x, y). */
  draw(context, sprite, [a, b, c, d, e, f], x, y) {
    const steps = [a, b, c, d].map((entry) => Math.round(entry * STEPS));
    const { image, left, top } = this.#stamp(sprite, steps, x, y);
    context.resetTransform();
    context.drawImage(image, Math.round(a * x + c * y + e) + left, Math.round(b * x + d * y + f) + top);
  }

  #stamp(sprite, steps, x, y) {
    if (this.#pixels > MOST_PIXELS) [this.#bySprite, this.#pixels] = [new WeakMap(), 0];
    if (!this.#bySprite.has(sprite)) this.#bySprite.set(sprite, new Map());
    const stamps = this.#bySprite.get(sprite);
    const key = steps.reduce((packed, step) => packed * 1024 + step, 0);
    if (!stamps.has(key)) {
      const stamp = transformed(sprite, new DOMMatrix([...steps.map((step) => step / STEPS), 0, 0]).translate(-x, -y));
      this.#pixels += stamp.image.width * stamp.image.height;
      stamps.set(key, stamp);
    }
    return stamps.get(key);
  }
}

function transformed(sprite, matrix) {
  const box = transformedBox(
    { x: sprite.left, y: sprite.top, width: sprite.image.width, height: sprite.image.height },
    matrix,
  );
  const [left, top] = [Math.floor(box.x), Math.floor(box.y)];
  const image = createCanvas(box.width + 1, box.height + 1);
  const context = image.getContext("2d");
  context.setTransform(new DOMMatrix().translate(-left, -top).multiply(matrix));
  context.drawImage(sprite.image, sprite.left, sprite.top);
  return { image, left, top };
}
