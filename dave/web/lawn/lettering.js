/** Outlined words and wooden panels. */

import { INK } from "../art/shading.js";

export const [PAPER, GOLD, ALARM] = ["#fff4d6", "#ffd23c", "#ff5a3c"];
const FONT = '"Trebuchet MS", "Arial Rounded MT Bold", system-ui, sans-serif';

export function setFont(context, size) {
  context.font = `bold ${size}px ${FONT}`;
}

/** Writes words centred on (x, y), squeezed if they are wider than `width`. */
export function write(context, words, x, y, { size, colour = PAPER, outline = size / 4.5, width, align = "center" }) {
  setFont(context, size);
  Object.assign(context, { textAlign: align, textBaseline: "middle", fillStyle: colour, strokeStyle: INK });
  if (outline) {
    context.lineWidth = outline;
    context.strokeText(words, x, y, width);
  }
  context.fillText(words, x, y, width);
}

export function panel(context, { x, y, width, height }, fill, { radius = 7, edge = INK, thickness = 2 } = {}) {
  context.beginPath();
  context.roundRect(x, y, width, height, radius);
  if (fill) {
    context.fillStyle = fill;
    context.fill();
  }
  if (edge) {
    Object.assign(context, { strokeStyle: edge, lineWidth: thickness });
    context.stroke();
  }
}
