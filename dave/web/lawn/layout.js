/**
 * Fits the lawn and the tray of seed packets to a canvas of any shape.
 * Each has a view, `{scale, x, y}`, that takes its own units to canvas pixels.
 */

/** All that the backdrops show, in board pixels. */
export const SCENERY = { x: -300, y: -100, width: 1400, height: 800 };
export const PACKET = { width: 54, height: 70 };
export const TRAY_PADDING = 5;

// The parts of the board that must show. The wide one has room above the first row for the tray.
const WIDE = { x: -70, y: -26, width: 930, height: 634 };
const NARROW = { x: -30, width: 850, height: 640 };
const UPRIGHT_FROM = 1.05;
const UPRIGHT_TRAY = { columns: 6, rows: 3 };
const GAP = 4;

export function computeLayout(width, height) {
  const upright = height / width >= UPRIGHT_FROM;
  const needed = upright ? NARROW : WIDE;
  const scale = Math.min(width / needed.width, height / needed.height);
  const x = Math.round((width - needed.width * scale) / 2 - needed.x * scale);
  const right = needed.x + needed.width;

  if (!upright) {
    const y = Math.round((height - needed.height * scale) / 2 - needed.y * scale);
    const tray = { scale, x: x + (needed.x + 10) * scale, y: Math.max(0, y - 80 * scale) };
    return { width, height, right, lawn: { scale, x, y }, tray, trayColumns: Infinity };
  }

  // Fingers need larger packets than a narrow lawn would give them, so the tray moves below it and grows.
  const tray = traySize(UPRIGHT_TRAY.columns * UPRIGHT_TRAY.rows, UPRIGHT_TRAY.columns);
  const trayScale = Math.min(width / (tray.width + GAP), (height - needed.height * scale) / tray.height);
  const spare = height - needed.height * scale - tray.height * trayScale;
  const y = Math.round(Math.min(spare, spare / 2 - SCENERY.y * scale));
  return {
    width,
    height,
    right,
    lawn: { scale, x, y },
    tray: { scale: trayScale, x: (width - tray.width * trayScale) / 2, y: y + needed.height * scale },
    trayColumns: UPRIGHT_TRAY.columns,
  };
}

/** The box of a place in the tray. A fractional `index` lies between two places. */
export function trayBox(index, columns) {
  const row = Math.floor(index / columns);
  return {
    x: TRAY_PADDING + (index % columns) * (PACKET.width + GAP),
    y: TRAY_PADDING + row * (PACKET.height + GAP),
    ...PACKET,
  };
}

export function traySize(places, columns) {
  return {
    width: Math.min(places, columns) * (PACKET.width + GAP) - GAP + 2 * TRAY_PADDING,
    height: Math.max(1, Math.ceil(places / columns)) * (PACKET.height + GAP) - GAP + 2 * TRAY_PADDING,
  };
}

export function intoView(view, { x, y }) {
  return { x: (x - view.x) / view.scale, y: (y - view.y) / view.scale };
}

/** A point of the tray, in board pixels. */
export function trayToLawn({ tray, lawn }, { x, y }) {
  return intoView(lawn, { x: tray.x + x * tray.scale, y: tray.y + y * tray.scale });
}

export function contains(box, { x, y }) {
  return Math.abs(x - middle(box).x) <= (box.width + GAP) / 2 && Math.abs(y - middle(box).y) <= (box.height + GAP) / 2;
}

export function middle(box) {
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}
