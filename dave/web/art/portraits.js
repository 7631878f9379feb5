/** Still pictures for menus, the almanac and the seed chooser. */

import { Painter } from "./painter.js";
import { createCanvas } from "./shading.js";
import { loadFigures } from "./sheets.js";

const DENSITY = 2;
const AT_ITS_BEST = { flags: { gear: true, grin: true, neckless: true } };
// Small things stay smaller than large ones, but not to scale.
const SMALLEST_SPAN = 64;

/** A square canvas showing a plant, zombie, tool or prize, to be displayed `size` CSS pixels wide. */
export async function portrait(id, size = 128) {
  const figures = await loadFigures();
  const side = size * DENSITY;
  const canvas = createCanvas(side, side);
  const box = { x: side * 0.03, y: side * 0.03, width: side * 0.94, height: side * 0.94 };
  new Painter(canvas.getContext("2d"), figures).fit(
    figures.has(id) ? id : "gift",
    box,
    AT_ITS_BEST,
    side / SMALLEST_SPAN,
  );
  return canvas;
}

/** The address of a scene's backdrop, 1400 by 800. */
export function sceneUrl(scene) {
  return new URL(`scenes.svg#${scene}`, import.meta.url).href;
}
