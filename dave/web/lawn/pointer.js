/** Mouse, pen and touch: click and click again, or drag and drop. */

import { contains, intoView } from "./layout.js";

const SUN_REACH = { empty: 58, holding: 30 };
const DRAG_FROM = 24;
const ASK_AGAIN_SECONDS = 1;

export function listenToPointer(canvas, stage, signal) {
  const { hand } = stage;
  // A sun stays in the frames for a moment after it is asked for, and must not be asked for twice.
  const askedAt = new Map();
  // What the press under way began with: "picking" an item up, "aiming" a held one, or "sweeping" up sun.
  let press = null;

  function locate(event) {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const { layout } = stage;
    const pixel = {
      x: ((event.clientX - left) * layout.width) / width,
      y: ((event.clientY - top) * layout.height) / height,
    };
    const place = stage.tray.places.find(({ box }) => contains(box, intoView(layout.tray, pixel)));
    Object.assign(hand, { device: event.pointerType, point: intoView(layout.lawn, pixel) });
    return place;
  }

  function sunsInReach() {
    const reach = hand.item === null ? SUN_REACH.empty : SUN_REACH.holding;
    const near = ({ x, y }) => Math.hypot(x - hand.point.x, y - hand.point.y) < reach;
    return stage.frame.suns.filter((sun) => near(sun) && !(stage.now - askedAt.get(sun.id) < ASK_AGAIN_SECONDS));
  }

  function collect() {
    const suns = sunsInReach();
    for (const { id } of suns) {
      askedAt.set(id, stage.now);
      stage.send("collect", { id });
    }
    return suns.length > 0;
  }

  function begin(place) {
    if (place) {
      hand.toggle(place.item);
      return "picking";
    }
    if (collect()) return "sweeping";
    if (hand.item !== null) return "aiming";
    hand.strike();
    return hand.item === null ? "sweeping" : "picking";
  }

  const handlers = {
    pointerdown(event) {
      const place = locate(event);
      if (event.button !== 0) return (hand.item = null);
      canvas.setPointerCapture(event.pointerId);
      press = { kind: begin(place), from: hand.point };
    },
    pointermove(event) {
      const place = locate(event);
      if (press?.kind === "sweeping") collect();
      canvas.style.cursor = place || sunsInReach().length ? "pointer" : "";
    },
    pointerup(event) {
      const place = locate(event);
      const dragged = press && Math.hypot(hand.point.x - press.from.x, hand.point.y - press.from.y) > DRAG_FROM;
      const dropped = press?.kind === "aiming" || (press?.kind === "picking" && dragged);
      if (dropped && !place && hand.item !== null) {
        if (hand.cell) hand.use();
        else hand.item = null;
      }
      press = null;
    },
    pointercancel: () => (press = null),
    pointerleave: () => (hand.point = null),
  };

  for (const [type, handle] of Object.entries(handlers)) {
    canvas.addEventListener(type, (event) => (hand.active ? handle(event) : (press = null)), { signal });
  }
  canvas.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  canvas.style.touchAction = "none";
}
