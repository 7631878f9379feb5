/** Short-lived decoration: debris, smoke, flashes and the shaking of the screen. */

import { SCENERY } from "./layout.js";

const MOST = 260;
const SHAKE_SECONDS = 0.4;

export class Particles {
  #live = [];
  #shake = { strength: 0, left: 0 };
  #flash = { colour: "", left: 0 };

  /**
   * Adds one figure for `life` seconds. It may move (`vx`, `vy`, `gravity`, bouncing on `floor`) or fly `to` a point,
   * `spin` in degrees a second, and `grow` from one zoom to another. `look` goes to the painter.
   */
  add(figure, { x, y }, options) {
    if (this.#live.length >= MOST) this.#live.shift();
    const defaults = { vx: 0, vy: 0, gravity: 0, floor: Infinity, spin: 0, turn: 0, grow: [1, 1], life: 0.5, delay: 0 };
    const particle = { figure, x, y, ...defaults, ...options };
    this.#live.push({ ...particle, age: -particle.delay });
  }

  /** Throws `count` figures outwards at up to `speed`, and upwards too if they have weight. */
  spray(figure, at, count, speed, options = {}) {
    for (let index = 0; index < count; index++) {
      const angle = ((index + Math.random()) / count) * 2 * Math.PI;
      const pace = speed * (0.45 + Math.random() * 0.55);
      const [vx, vy] = [Math.cos(angle) * pace, Math.sin(angle) * pace - (options.gravity ?? 0) / 6];
      this.add(figure, at, { vx, vy, turn: Math.random() * 360, spin: vx * 2, ...options });
    }
  }

  shake(strength) {
    this.#shake = { strength, left: SHAKE_SECONDS };
  }

  flash(colour) {
    this.#flash = { colour, left: SHAKE_SECONDS };
  }

  /** How far the lawn is shaken from its place, in board pixels. */
  get tremor() {
    const { strength, left } = this.#shake;
    return Math.sin(left * 70) * strength * (left / SHAKE_SECONDS);
  }

  advance(seconds) {
    for (const timer of [this.#shake, this.#flash]) timer.left = Math.max(0, timer.left - seconds);
    this.#live = this.#live.filter((particle) => (particle.age += seconds) < particle.life);
    for (const particle of this.#live) if (particle.age > 0) move(particle, seconds);
  }

  draw({ painter, context, calm }) {
    for (const { figure, x, y, turn, grow, age, life, look, to } of this.#live) {
      if (age < 0) continue;
      const share = age / life;
      const zoom = grow[0] + (grow[1] - grow[0]) * (1 - (1 - share) ** 3);
      painter.draw(figure, x, y, { ...look, turn, zoom, alpha: (1 - share) * (to ? 8 : 2.5) });
    }
    if (this.#flash.left && !calm) {
      Object.assign(context, { fillStyle: this.#flash.colour, globalAlpha: this.#flash.left * 1.5 });
      context.fillRect(SCENERY.x, SCENERY.y, SCENERY.width, SCENERY.height);
      context.globalAlpha = 1;
    }
  }
}

function move(particle, seconds) {
  if (particle.to) {
    const share = 1 - Math.exp(-9 * seconds);
    particle.x += (particle.to.x - particle.x) * share;
    particle.y += (particle.to.y - particle.y) * share;
    return;
  }
  particle.vy += particle.gravity * seconds;
  particle.x += particle.vx * seconds;
  particle.y += particle.vy * seconds;
  particle.turn += particle.spin * seconds;
  if (particle.y > particle.floor) {
    Object.assign(particle, {
      y: particle.floor,
      vy: particle.vy * -0.35,
      vx: particle.vx / 2,
      spin: particle.spin / 2,
    });
  }
}
