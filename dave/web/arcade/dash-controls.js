/** Dash's keys and touch buttons. The cartridge hears only changes. */

const KEYS = {
  ArrowLeft: "left",
  KeyA: "left",
  ArrowRight: "right",
  KeyD: "right",
  ArrowUp: "jump",
  KeyW: "jump",
  Space: "jump",
  ShiftLeft: "run",
  ShiftRight: "run",
};

export class Controls {
  /** What each key or finger is holding down. */
  #held = new Map();
  #sent = null;
  #send;
  #buttons = [];
  #touched = matchMedia("(pointer: coarse)").matches;
  // Two thumbs cannot hold three buttons, so on a touch screen running is a switch.
  #runSwitch = this.#touched;

  constructor(send) {
    this.#send = send;
  }

  hearKey({ type, code }) {
    if (code in KEYS) this.#hold(code, type === "keydown" ? KEYS[code] : undefined);
    return code in KEYS;
  }

  hearPointer({ x, y }, { type, pointerId, pointerType }) {
    this.#touched ||= pointerType === "touch";
    const pressed = type === "pointerdown";
    const isDown = pressed || (type === "pointermove" && this.#held.has(pointerId));
    const under = this.#buttons.find((button) => Math.hypot(x - button.x, y - button.y) < button.radius * 1.25);
    if (pressed && under?.name === "run") this.#runSwitch = !this.#runSwitch;
    this.#hold(pointerId, isDown ? (under && under.name !== "run" ? under.name : null) : undefined);
  }

  /** Lets go of everything. The game may not know, since it takes no input while paused, so it is told again. */
  release() {
    this.#held.clear();
    if (this.#sent && this.#steer(true)) this.#sent = null;
  }

  /** A new game knows nothing of keys that are still down, and one under way may have been saved with others down. */
  restart(isUnderWay) {
    this.#sent = isUnderWay ? { heading: 0, run: 0 } : null;
    this.#steer();
  }

  draw(cabinet, { left, top, width, height }, text) {
    if (!this.#touched) return;
    const radius = Math.min(width / 10.5, height / 9.5);
    const y = top + height - radius * 1.3;
    this.#buttons = [
      { name: "left", x: left + radius * 1.3 },
      { name: "right", x: left + radius * 3.7 },
      { name: "run", x: left + width - radius * 3.7 },
      { name: "jump", x: left + width - radius * 1.3 },
    ].map((button) => ({ ...button, y, radius }));
    for (const { name, x } of this.#buttons) {
      const fill = this.#holds(name) ? "rgb(255 210 60 / 85%)" : "rgb(255 244 214 / 45%)";
      cabinet.plate(x - radius, y - radius, 2 * radius, 2 * radius, fill, radius);
      if (name === "left" || name === "right") {
        cabinet.painter.draw("arrow", x, y, { size: radius / 24, flip: name === "left" });
      } else {
        cabinet.write(text(`arcade.dash.${name}`), x, y, { size: radius / 2, widest: radius * 1.7 });
      }
    }
  }

  #holds(name) {
    return [...this.#held.values()].includes(name) || (name === "run" && this.#runSwitch);
  }

  #hold(holder, name) {
    if (name === "jump" && this.#held.get(holder) !== "jump") this.#send("jump", {});
    if (name === undefined) this.#held.delete(holder);
    else this.#held.set(holder, name);
    this.#steer();
  }

  /** Returns whether a command left. */
  #steer(again = false) {
    const heading = this.#holds("right") - this.#holds("left");
    const run = Number(heading !== 0 && this.#holds("run"));
    if (!again && heading === (this.#sent?.heading ?? 0) && run === (this.#sent?.run ?? 0)) return false;
    this.#sent = { heading, run };
    return this.#send("steer", this.#sent);
  }
}
