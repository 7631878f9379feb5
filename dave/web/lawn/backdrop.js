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
    const earth = board.cells.filter((cell) => bare.includes(cell.row));
    for (const cell of earth) board.trace(context, cell);
    context.clip();
    draw("unsown");
    for (const row of bare) {
      if (row > 0 && !bare.includes(row - 1)) drawTurfEdge(context, board, board.rowTop(row, 0), 1);
      if (row + 1 < board.rows && !bare.includes(row + 1)) drawTurfEdge(context, board, board.rowTop(row + 1, 0), -1);
    }
  }
  return canvas;
}

/** Blades of grass that hang over bare earth from the line `y`, downwards (1) or upwards (-1). */
function drawTurfEdge(context, board, y, direction) {
  context.beginPath();
  context.moveTo(board.edge(0), y - direction * 2);
  for (let blade = 0, x = board.edge(0); x <= board.edge(board.columns); blade++, x += 5) {
    context.lineTo(x, y + direction * (blade % 2 ? 6 + ((blade * blade) % 7) : 2));
  }
  context.lineTo(board.edge(board.columns), y - direction * 2);
  Object.assign(context, { fillStyle: "#68b53a", strokeStyle: "#3d5a1c", lineWidth: 3, lineJoin: "round" });
  context.stroke();
  context.fill();
}
