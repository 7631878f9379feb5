/** The tray: sun count, seed bank or conveyor belt, and shovel. Also the packets that lie loose on the lawn. */

import { Painter } from "../art/painter.js";
import { createCanvas, INK } from "../art/shading.js";
import { PACKET, TRAY_PADDING, trayBox, traySize } from "./layout.js";
import { ALARM, GOLD, panel, PAPER, write } from "./lettering.js";

export const SHOVEL = "shovel";
const BELTED = new Set(["conveyor", "bowling", "boss"]);
// The belt is drawn with room for as many packets as there are digit keys, or more if it ever carries more.
const KEYS = "1234567890";
const BELT_PLACES_A_SECOND = 9;
const REFUSAL_SECONDS = 0.8;

/** The packets in the order of their keys: the tray's first, then loose ones. */
export function keyedPackets(frame) {
  const loose = (packet) => packet.source === "loose";
  return [...frame.packets.filter((packet) => !loose(packet)), ...frame.packets.filter(loose)];
}

export function packetForKey(frame, key) {
  return key.length === 1 ? keyedPackets(frame)[KEYS.indexOf(key)] : undefined;
}

export function looseBox(board, packet) {
  const { x, y } = board.centre(packet);
  return { x: x - PACKET.width / 2, y: y - PACKET.height / 2, ...PACKET };
}

export class Tray {
  /** What can be picked up, as `{item, box}` in tray units: `item` is a packet's slot or SHOVEL. */
  places = [];
  #faces = new Map();
  #onBelt = new Map();

  forget() {
    this.#faces.clear();
  }

  draw(stage) {
    const { context, painter, frame, layout, hand, elapsed } = stage;
    const packets = frame.packets.filter((packet) => packet.source !== "loose");
    const belted = BELTED.has(frame.mode);
    const first = belted ? 0 : 1;
    const end = first + Math.max(packets.length, belted ? KEYS.length : 0);
    const box = (index) => trayBox(index, layout.trayColumns);

    const size = traySize(end + frame.shovel, layout.trayColumns);
    panel(context, { x: 0, y: 0, ...size }, "#8a5a2b", { radius: 10, thickness: 3 });
    panel(context, { x: 2.5, y: 2.5, width: size.width - 5, height: size.height - 5 }, null, {
      radius: 8,
      edge: "#b9834a",
    });
    if (belted) for (let index = 0; index < end; index++) drawBelt(stage, box(index));
    else drawSunCount(stage, box(0));

    const entry = (index) => (index === packets.length - 1 ? end - 1 : index);
    const slide = (slot, index) =>
      Math.max(index, (this.#onBelt.get(slot) ?? entry(index)) - elapsed * BELT_PLACES_A_SECOND);
    const slides = belted && !stage.calm && layout.trayColumns === Infinity;
    this.#onBelt = new Map(packets.map(({ slot }, index) => [slot, slides ? slide(slot, index) : first + index]));
    this.places = packets.map(({ slot }) => ({ item: slot, box: box(this.#onBelt.get(slot)) }));
    packets.forEach((packet, index) => this.#drawPacket(stage, packet, this.places[index].box, layout.tray.scale));

    if (!frame.shovel) return;
    const rack = box(end);
    this.places.push({ item: SHOVEL, box: rack });
    panel(context, rack, "#5e3a1a", { edge: hand.item === SHOVEL ? GOLD : INK });
    painter.draw("shovel", rack.x + 27, rack.y + 36, { size: 0.72, alpha: hand.item === SHOVEL ? 0.3 : 1 });
    drawKey(stage, "S", rack);
  }

  drawLoose(stage) {
    for (const packet of stage.frame.packets.filter(({ source }) => source === "loose")) {
      stage.context.globalAlpha = packet.charge < 25 ? 0.65 + Math.sin(stage.ambient * 10) * 0.3 : 1;
      this.#drawPacket(stage, packet, looseBox(stage.board, packet), stage.layout.lawn.scale);
      stage.context.globalAlpha = 1;
    }
  }

  #drawPacket(stage, packet, box, scale) {
    const { context, frame, hand } = stage;
    const priced = packet.source === "bank";
    const held = hand.item === packet.slot;
    const name = `${packet.kind} ${packet.source} ${scale}`;
    if (!this.#faces.has(name)) this.#faces.set(name, paintFace(stage.painter.figures, packet, scale));
    context.drawImage(this.#faces.get(name), box.x, box.y, box.width, box.height);

    const shade = { edge: null, radius: 6 };
    if (held || (!packet.ready && frame.phase === "playing")) panel(context, box, "#1c140c61", shade);
    if (priced && packet.charge < 100 && frame.phase === "playing") {
      panel(context, { ...box, height: box.height * (1 - packet.charge / 100) }, "#1c140c80", shade);
    }
    if (priced) {
      const colour = packet.cost > frame.sun && frame.phase === "playing" ? "#ff9d88" : "#fff";
      write(context, packet.cost, box.x + box.width / 2, box.y + 61, { size: 15, colour });
    }
    if (held) panel(context, box, null, { edge: GOLD, thickness: 4 });
    drawKey(stage, KEYS[keyedPackets(frame).indexOf(packet)], box);
  }
}

function paintFace(figures, { kind, source }, scale) {
  const canvas = createCanvas(PACKET.width * scale, PACKET.height * scale);
  const painter = new Painter(canvas.getContext("2d"), figures);
  const { context } = painter;
  painter.setView({ scale, x: 0, y: 0 });
  const picture = { x: 4, y: 4, width: PACKET.width - 8, height: source === "bank" ? 48 : PACKET.height - 8 };
  const sky = context.createLinearGradient(0, 0, 0, picture.height);
  sky.addColorStop(0, "#cdeeff");
  sky.addColorStop(1, "#d6f0a0");
  panel(context, { x: 1, y: 1, width: PACKET.width - 2, height: PACKET.height - 2 }, source === "gift" ? GOLD : PAPER);
  panel(context, picture, sky, { radius: 4, edge: "#b9a06a", thickness: 1 });
  painter.fit(kind, { ...picture, y: picture.y + 2, height: picture.height - 2 }, {}, 0.8);
  return canvas;
}

function drawKey({ context, hand }, key, { x, y }) {
  if (!key || hand.device === "touch") return;
  panel(context, { x: x - 1, y: y - 1, width: 14, height: 15 }, INK, { radius: 4, edge: null });
  write(context, key, x + 6, y + 7, { size: 11, outline: 0 });
}

function drawSunCount({ context, painter, frame, refusal, now }, box) {
  const short = refusal?.reason === "not_enough_sun" && now - refusal.at < REFUSAL_SECONDS;
  const x = box.x + box.width / 2;
  panel(context, box, "#5e3a1a", { edge: null });
  painter.draw("sun", x, box.y + 25, { size: 0.72 });
  panel(context, { x: box.x, y: box.y + 48, width: box.width, height: 22 }, short ? ALARM : PAPER, { radius: 9 });
  write(context, frame.sun, x, box.y + 60, { size: 19, colour: INK, outline: 0, width: box.width - 6 });
}

function drawBelt({ context, ambient }, { x, y, width, height }) {
  const pitch = (width + TRAY_PADDING - 1) / 3;
  context.fillStyle = "#3b3a40";
  context.fillRect(x - 2, y, pitch * 3 + 0.5, height);
  context.fillStyle = "#5a5962";
  for (let slat = 1; slat <= 3; slat++)
    context.fillRect(x - 3 + slat * pitch - ((ambient * 24) % pitch), y + 2, 2.5, height - 4);
}
