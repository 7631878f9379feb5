/**
 * Turns twenty frames a second into smooth motion.
 *
 * Each thing glides from where it was last drawn to where the newest frame has it, so a late frame causes no jump.
 * Things also get a short history: `previous` (their record in the frame before), `born`, and `since`, the time at
 * which they left the state `before`.
 */

const byId = (record) => record.id;
const byPosition = (_, index) => index;
const LISTS = {
  zombies: { key: byId, moving: ["x", "y", "altitude", "progress"] },
  plants: { key: ({ row, col, kind }) => `${row} ${col} ${kind}`, moving: ["progress"] },
  shots: { key: byId, moving: ["x", "y"] },
  suns: { key: byId, moving: ["x", "y"] },
  rows: { key: byPosition, moving: ["mower_x"] },
  boss: { key: byPosition, moving: ["progress"] },
  effects: { key: byId, moving: [] },
};
const LONGEST_GAP = 0.25;
// A glide lasts a little longer than the usual gap, so that it is still under way when the next frame comes.
const SLACK = 1.25;

export class Timeline {
  /** The newest frame, with things where they should be drawn now. */
  frame = null;
  /** Seconds of animation, which follow the game's speed. */
  time = 0;
  #tracks = {};
  #gap = 0.05;
  #played = 0.05;
  #waited = 0;

  constructor(ticksPerSecond) {
    this.ticksPerSecond = ticksPerSecond;
  }

  /** Takes in a frame. Returns the one before it, or null if this one does not carry on from it. */
  push(frame) {
    const played = this.frame?.level === frame.level ? (frame.tick - this.frame.tick) / this.ticksPerSecond : -1;
    const last = played >= 0 && played < 1 ? this.frame : null;
    if (last && played > 0 && this.#waited < LONGEST_GAP) {
      this.#gap += (this.#waited - this.#gap) / 8;
      this.#played += (played - this.#played) / 8;
    }
    this.#waited = 0;
    // No entrance is made while the game stands still, nor by what a flash of lightning only reveals.
    const born = last && played > 0 && frame.light <= last.light ? this.time : -Infinity;
    this.frame = { ...frame };
    for (const [list, { key, moving }] of Object.entries(LISTS)) {
      const known = last ? this.#tracks[list] : new Map();
      const follow = (record, id) => [id, this.#follow(record, known.get(id), moving, born)];
      this.#tracks[list] = new Map(frame[list].map((record, index) => follow(record, key(record, index))));
      this.frame[list] = [...this.#tracks[list].values()].map((track) => track.shown);
    }
    return last;
  }

  /** Moves on by `seconds` of wall time, and returns how much animation time that was. */
  advance(seconds, paused) {
    this.#waited += seconds;
    const share = Math.min(1, this.#waited / (this.#gap * SLACK));
    for (const [list, { moving }] of Object.entries(LISTS)) {
      for (const { shown, from, to } of this.#tracks[list].values()) {
        for (const field of moving) shown[field] = from[field] + (to[field] - from[field]) * share;
      }
    }
    const pace = this.#waited < LONGEST_GAP ? Math.min(4, this.#played / this.#gap) : 1;
    const step = paused ? 0 : seconds * pace;
    this.time += step;
    return step;
  }

  #follow(record, track, moving, born) {
    if (!track) return { shown: { ...record, born, since: born }, from: record, to: record };
    const { shown: drawn, to: previous } = track;
    const changed = record.state !== previous.state;
    const from = Object.fromEntries(moving.map((field) => [field, drawn[field]]));
    if (changed || record.progress < previous.progress) from.progress = record.progress;
    const history = changed ? { since: this.time, before: previous.state } : {};
    return { shown: { ...drawn, ...record, ...from, ...history, previous }, from, to: record };
  }
}
