/** The part of the picture that never moves, rasterised once for each scene and canvas size. */

import { sceneUrl } from "../art/portraits.js";
import { createCanvas } from "../art/shading.js";
import { SCENERY } from "./layout.js";

const SURROUND = "#1d2a17";
const CLEAR_SKY_X = 600;

export async function loadScenes(description) {
  const load = async (name) => {
    const image = Object.assign(new Image(), { src: sceneUrl(name) });
    await new Promise((resolve, reject) => {
      image.onload = resolve;
      image.onerror = () => reject(new Error(`The scene ${name} could not be loaded`));
    });
    return [name, image];
  };
  return new Map(await Promise.all([...Object.keys(description.scenes), "unsown"].map(load)));
}

export function createBackdrop(scenes) {
  let canvas, painted;

  return function drawBackdrop({ context, layout, board, frame }) {
    const bare = frame.rows.flatMap(({ ground }, row) => (ground === "dirt" ? [row] : []));
    const wanted = `${frame.scene} ${bare} ${layout.width} ${layout.height}`;
    if (painted !== wanted) {
      canvas = paint(scenes, frame.scene, bare, layout, board);
      painted = wanted;
    }
    context.save();
    context.resetTransform();
    context.drawImage(canvas, 0, 0);
    context.restore();
  };
}

function paint(scenes, scene, bare, { width, height, lawn }, board) {
  const canvas = createCanvas(width, height);
  const context = canvas.getContext("2d", { alpha: false });
  const draw = (name) => context.drawImage(scenes.get(name), SCENERY.x, SCENERY.y, SCENERY.width, SCENERY.height);
  context.fillStyle = SURROUND;
  context.fillRect(0, 0, width, height);
  context.setTransform(lawn.scale, 0, 0, lawn.scale, lawn.x, lawn.y);
  draw(scene);
  // On a tall screen the sky goes on above the scenery, in the colour of a pixel from its top edge.
  const skyline = lawn.y + SCENERY.y * lawn.scale;
  if (skyline > 0) {
    const above = skyline / lawn.scale;
    const sample = [lawn.x + CLEAR_SKY_X * lawn.scale, skyline + 2, 1, 1];
    context.imageSmoothingEnabled = false;
    context.drawImage(canvas, ...sample, SCENERY.x, SCENERY.y - above, SCENERY.width, above + 2);
  }
  if (bare.length) {
    for (const cell of board.cells) if (bare.includes(cell.row)) board.trace(context, cell);
    context.clip();
    draw("unsown");
  }
  return canvas;
}
