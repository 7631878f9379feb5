/** What the player holds and points at, and the commands that follow, whichever device is in use. */

import { sameCell } from "./board.js";
import { SHOVEL } from "./tray.js";

export class Hand {
  /** A packet's slot, SHOVEL or null. */
  item = null;
  /** "mouse", "touch", "pen" or "keys". */
  device = matchMedia("(pointer: coarse)").matches ? "touch" : "mouse";
  /** The point of the board being pointed at, or null. */
  point = null;
  swungAt = -Infinity;

  constructor(stage) {
    this.stage = stage;
  }

  get active() {
    const { frame, paused } = this.stage;
    return Boolean(frame) && !paused && !frame.status && frame.phase === "playing";
  }

  get packet() {
    return this.stage.frame.packets.find((packet) => packet.slot === this.item);
  }

  get cell() {
    return this.point && this.stage.board.cellAt(this.point);
  }

  /** Lets go of anything that the newest frame no longer allows. */
  review() {
    const { frame } = this.stage;
    if (frame.status || !(this.item === SHOVEL ? frame.shovel : this.packet?.ready)) this.item = null;
  }

  /** Picks an item up, or puts it back if it is already held. */
  toggle(item) {
    const { frame, sound } = this.stage;
    const packet = frame.packets.find((each) => each.slot === item);
    if (packet && !packet.ready) return this.#refuse(packet.charge < 100 ? "recharging" : "not_enough_sun");
    this.item = this.item === item ? null : item;
    sound.play(this.item === null ? "close" : "choose");
  }

  /** Uses what is held on the cell pointed at. The cartridge judges it, and says why if it refuses. */
  use() {
    const { send, board } = this.stage;
    const { cell, packet } = this;
    if (!cell) return;
    if (packet) send("plant", { slot: packet.slot, ...cell });
    else send("shovel", cell);
    if (!packet || board.within(packet.cells, cell)) this.item = null;
  }

  /** What an empty hand does: takes a loose packet, breaks a vase or swings the mallet. */
  strike() {
    const { frame, send, now } = this.stage;
    const { cell, point } = this;
    const here = (thing) => cell && sameCell(thing, cell);
    const loose = frame.packets.find((packet) => packet.source === "loose" && here(packet));
    if (loose) return this.toggle(loose.slot);
    if (frame.obstacles.some((obstacle) => obstacle.kind.endsWith("vase") && here(obstacle))) send("break_vase", cell);
    else if (frame.mode === "whack") send("whack", { x: Math.round(point.x), y: Math.round(point.y) });
    this.swungAt = now;
  }

  #refuse(reason) {
    this.stage.refuse(reason);
    this.stage.note = { key: `refusal.${reason}`, at: this.stage.now };
  }
}
