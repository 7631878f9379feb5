/** What the lawn tells the player: the wave meter, banners, hints and the pilot's next move. */

import { INK } from "../art/shading.js";
import { middle, trayToLawn } from "./layout.js";
import { ALARM, GOLD, panel, PAPER, setFont, write } from "./lettering.js";
import { SHOVEL } from "./tray.js";

const METER = { width: 170, height: 15, y: 587 };
const CENTRE = { x: 400, y: 300 };
const [NOTE_Y, NOTE_WIDTH, NOTE_SECONDS] = [556, 800, 1.6];
const PILOT = "#5fe0ff";
const READY = ["lawn.ready", "lawn.set", "lawn.go"];
const READY_SECONDS = 0.6;

const packetOrCell = (kind) => (stage) => {
  const { frame, hand, board } = stage;
  const packet = frame.packets.find((each) => each.kind === kind);
  if (!packet?.ready) return frame.suns[0];
  if (hand.item !== packet.slot) return placeOf(stage, packet.slot);
  const free = board.cells.filter((cell) => board.within(packet.cells, cell));
  const offCentre = ({ row, col }) => col * board.rows + Math.abs(row - (board.rows - 1) / 2);
  return free.length
    ? board.centre(free.reduce((best, cell) => (offCentre(cell) < offCentre(best) ? cell : best)))
    : null;
};
const holding = (otherwise) => (stage) => (stage.hand.item === null ? otherwise : "hint.plant");
const HINTS = {
  plant_peashooter: { key: holding("hint.pick_packet"), target: packetOrCell("peashooter") },
  collect_sun: { key: () => "hint.collect_sun", target: ({ frame }) => frame.suns[0] },
  plant_another: { key: holding("hint.plant_more"), target: packetOrCell("peashooter") },
  plant_sunflower: { key: holding("hint.sunflowers"), target: packetOrCell("sunflower") },
  more_sunflowers: { key: () => "hint.sunflowers", target: packetOrCell("sunflower") },
  bowl: { key: () => "hint.bowling", target: packetOrCell("wall_nut") },
  whack: { key: () => "hint.whack" },
  break_vases: { key: () => "hint.vases" },
};

function placeOf({ tray, layout }, item) {
  const place = tray.places.find((each) => each.item === item);
  return place && trayToLawn(layout, middle(place.box));
}

/** The line at the foot of the lawn, if any: a passing note, or else the tutorial's hint. */
export function noteText(stage) {
  const { frame, note, now, text } = stage;
  if (note && now - note.at < NOTE_SECONDS * (note.long ? 3 : 1)) return text(note.key);
  return frame.hint in HINTS && stage.hand.active ? text(HINTS[frame.hint].key(stage)) : "";
}

export function bannerText({ frame, text, time, bannerSince, paused }) {
  if (frame.status) return text(frame.status === 1 ? "lawn.won" : "lawn.lost");
  if (frame.banner === "none" || paused) return "";
  if (frame.banner === "ready") return text(READY[Math.min(2, Math.floor((time - bannerSince) / READY_SECONDS))]);
  return frame.banner === "next_round" ? roundText(frame, text) : text(`lawn.${frame.banner}`);
}

function roundText(frame, text) {
  return text("lawn.round", { round: Math.max(1, frame.wave), rounds: frame.waves });
}

export function drawNotices(stage) {
  if (stage.frame.phase === "choosing") return;
  drawMeter(stage);
  if (stage.move) drawMove(stage, stage.move);
  const target = stage.hand.active && HINTS[stage.frame.hint]?.target?.(stage);
  if (target) drawPointer(stage, target);
  drawNote(stage, noteText(stage));
  drawBanner(stage, bannerText(stage));
}

function drawMeter({ context, painter, frame, layout, text }) {
  const bar = { ...METER, x: layout.right - METER.width - 20 };
  const y = bar.y + bar.height / 2;
  const label = frame.mode === "vases" ? roundText(frame, text) : text("lawn.level", { level: frame.level });
  const [boss] = frame.boss;
  const share = (boss ? boss.health : frame.progress) / 100;
  const along = (part) => bar.x + bar.width * (1 - part);
  write(context, label, bar.x - 18, y, { size: 18, align: "right" });
  panel(context, bar, "#4a3620", { edge: null });
  if (share)
    panel(context, { ...bar, x: along(share), width: bar.width * share }, boss ? ALARM : "#8cd636", { edge: null });
  panel(context, bar, null, { thickness: 5 });
  panel(context, bar, null, { edge: "#d9b36c" });
  for (let flag = 1; flag <= frame.flags; flag++) {
    painter.draw("flag_marker", along(flag / frame.flags) + 4, y + (share >= flag / frame.flags ? -4 : 7));
  }
  if (boss) painter.draw("boss_head", along(share), y, { size: 0.15, flags: { neckless: true } });
  else painter.draw("basic", along(share) + 3, y + 8, { size: 0.52, part: "head" });
}

function drawPointer({ painter, ambient }, { x, y }) {
  const below = y < 110;
  const gap = 36 + Math.abs(Math.sin(ambient * 4)) * 12;
  painter.draw("pointer", x, below ? y + gap : y - gap, { turn: below ? 180 : 0 });
}

function drawNote({ context, layout }, words) {
  if (!words) return;
  const size = layout.trayColumns === Infinity ? 20 : 30;
  setFont(context, size);
  const width = Math.min(NOTE_WIDTH, context.measureText(words).width + 40);
  panel(context, { x: CENTRE.x - width / 2, y: NOTE_Y - size, width, height: size * 2 }, `${PAPER}e6`, { radius: 14 });
  write(context, words, CENTRE.x, NOTE_Y + 1, { size, colour: INK, outline: 0, width: width - 24 });
}

function drawBanner({ context, frame, time, bannerSince, calm }, words) {
  if (!words) return;
  const alarming = frame.status === 2 || (!frame.status && frame.banner.endsWith("wave"));
  const zoom = calm ? 1 : 1 + Math.max(0, 1 - (time - bannerSince) * 5) ** 2;
  context.save();
  context.translate(CENTRE.x, CENTRE.y);
  context.scale(zoom, zoom);
  context.rotate(-0.03);
  write(context, words, 0, 5, { size: 56, colour: INK, width: NOTE_WIDTH });
  write(context, words, 0, 0, { size: 56, colour: alarming ? ALARM : GOLD, width: NOTE_WIDTH });
  context.restore();
}

/** Rings the packet and the cell that a move would use, and joins them. */
function drawMove(stage, { command, args = {} }) {
  const { context, painter, board, frame } = stage;
  const spot = "row" in args ? board.centre(args) : "x" in args ? args : frame.suns.find((sun) => sun.id === args.id);
  if (!spot) return;
  const source = placeOf(stage, command === "shovel" ? SHOVEL : args.slot);
  const packet = frame.packets.find((each) => each.slot === args.slot);
  if (packet) painter.draw(packet.kind, spot.x, board.foot(args).y, { alpha: 0.55 });
  for (const { x, y } of source ? [source, spot] : [spot]) {
    panel(context, { x: x - 32, y: y - 38, width: 64, height: 76 }, null, { radius: 12, edge: PILOT, thickness: 4 });
  }
  if (!source) return;
  context.beginPath();
  context.moveTo(source.x, source.y + Math.sign(spot.y - source.y) * 38);
  context.lineTo(spot.x, spot.y - Math.sign(spot.y - source.y) * 38);
  context.setLineDash([2, 11]);
  context.stroke();
  context.setLineDash([]);
}
