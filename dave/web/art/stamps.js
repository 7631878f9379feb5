/**
 * Bitmaps that are already turned and stretched, for machines with no GPU.
 * There, copying a bitmap to whole pixels is several times quicker than transforming it, at the price of coarser motion.
 */

import { createCanvas, createSketch } from "./shading.js";
import { transformedBox } from "./sheets.js";

const TURN_STEP = Math.PI / 60;
const STRETCH_STEP = 0.04;
const NEW_IN_A_PICTURE = 8;
const MOST_PIXELS = 24e6;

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
  #allowance = 0;

  /** Making a stamp is slow, so each picture may make only a few. */
  beginPicture() {
    this.#allowance = NEW_IN_A_PICTURE;
    if (this.#pixels > MOST_PIXELS) [this.#bySprite, this.#pixels] = [new WeakMap(), 0];
  }

  /**
   * Draws a sprite under the matrix `[a, b, c, d, e, f]`, which is kept exact at the sprite's point (x, y).
   * Returns false, having drawn nothing, if there is no stamp for it yet.
   */
  draw(context, sprite, [a, b, c, d, e, f], x, y) {
    const width = Math.hypot(a, b);
    const turn = Math.round(Math.atan2(b, a) / TURN_STEP);
    const [wide, tall] = [Math.round(width / STRETCH_STEP), Math.round((a * d - b * c) / width / STRETCH_STEP)];
    const key = (turn * 256 + wide) * 256 + tall;
    if (!this.#bySprite.has(sprite)) this.#bySprite.set(sprite, new Map());
    const stamps = this.#bySprite.get(sprite);
    if (!stamps.has(key)) {
      if (this.#allowance-- <= 0) return false;
      const turned = new DOMMatrix().rotate((turn * TURN_STEP * 180) / Math.PI);
      const made = transformed(sprite, turned.scale(wide * STRETCH_STEP, tall * STRETCH_STEP).translate(-x, -y));
      this.#pixels += made.image.width * made.image.height;
      stamps.set(key, made);
    }
    const { image, left, top } = stamps.get(key);
    context.resetTransform();
    context.drawImage(image, Math.round(a * x + c * y + e) + left, Math.round(b * x + d * y + f) + top);
    return true;
  }
}

function transformed(sprite, matrix) {
  const box = transformedBox(
    { x: sprite.left, y: sprite.top, width: sprite.image.width, height: sprite.image.height },
    matrix,
  );
  const [left, top] = [Math.floor(box.x), Math.floor(box.y)];
  const context = createSketch(box.width + 1, box.height + 1);
  context.setTransform(new DOMMatrix().translate(-left, -top).multiply(matrix));
  context.drawImage(sprite.image, sprite.left, sprite.top);
  return { image: context.canvas.transferToImageBitmap(), left, top };
}
