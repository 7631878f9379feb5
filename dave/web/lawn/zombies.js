/** How a zombie looks and moves in each of its states. */

import { ROLL, ZOMBIE } from "../art/motions.js";
import { SCENERY } from "./layout.js";
import { wear } from "./plants.js";

const VEHICLES = new Set(["zomboni", "catapult"]);
const STRIDES = { gargantuar: 70, imp: 24, football: 62, pole: 66, ladder: 62, jack: 56 };
const [USUAL_STRIDE, WHEEL_ROUND] = [42, 94];
const HEAD_HEIGHTS = { gargantuar: 178, imp: 72, zomboni: 146, catapult: 124 };
const USUAL_HEAD_HEIGHT = 124;
const ON_A_CORD = new Set(["lowered", "descending", "hanging", "grabbing", "lifting"]);

const timed = (motion) => (zombie) => [[motion, zombie.progress / 100]];
const looped = (motion, seconds) => (_, time) => [[motion, time / seconds]];
// Legs and wheels follow the ground covered, so they slow and stop with the zombie.
const walk = ({ kind, x, id }) => [[ZOMBIE.walk, -x / (STRIDES[kind] ?? USUAL_STRIDE) + id * 0.37]];
const drive = ({ x }, time) => [
  [ZOMBIE.drive, time / 0.5],
  [ROLL, ((x - SCENERY.x) / WHEEL_ROUND) % 1],
];

const MOTIONS = {
  walking: walk,
  moonwalking: (zombie, time) => [...walk({ ...zombie, x: -zombie.x }), [ZOMBIE.reach, time]],
  climbing: (zombie, time) => [...looped(ZOMBIE.walk, 0.6)(zombie, time), [ZOMBIE.reach, time]],
  eating: looped(ZOMBIE.eat, 0.55),
  rising: looped(ZOMBIE.reach, 0.5),
  lowered: looped(ZOMBIE.dangle, 1.2),
  dying: timed(ZOMBIE.fall),
  burnt: timed(ZOMBIE.crumble),
  vaulting: timed(ZOMBIE.vault),
  shocked: looped(ZOMBIE.startle, 0.3),
  summoning: looped(ZOMBIE.reach, 0.5),
  dancing: looped(ZOMBIE.dance, 1.1),
  diving: timed(ZOMBIE.vault),
  submerged: looped(ZOMBIE.stand, 1.4),
  riding: looped(ZOMBIE.ride, 0.7),
  sliding: looped(ZOMBIE.sit, 0.8),
  dazed: looped(ZOMBIE.reel, 1.2),
  popping: looped(ZOMBIE.startle, 0.15),
  flying: looped(ZOMBIE.dangle, 2.2),
  falling: looped(ZOMBIE.startle, 0.25),
  blown: looped(ZOMBIE.startle, 0.2),
  bouncing: looped(ZOMBIE.hop, 0.8),
  descending: looped(ZOMBIE.dangle, 0.6),
  hanging: looped(ZOMBIE.dangle, 1.6),
  grabbing: timed(ZOMBIE.stoop),
  lifting: looped(ZOMBIE.dangle, 0.6),
  placing: timed(ZOMBIE.stoop),
  driving: drive,
  lobbing: timed(ZOMBIE.lob),
  smashing: timed(ZOMBIE.smash),
  throwing: timed(ZOMBIE.hurl),
  thrown: looped(ZOMBIE.startle, 0.3),
  gagging: looped(ZOMBIE.reel, 0.4),
  dragged: looped(ZOMBIE.startle, 0.2),
};

/** The flags that say which parts a zombie still has. */
export function zombieFlags(zombie, flags) {
  const battered = VEHICLES.has(zombie.kind) || zombie.kind === "gargantuar";
  return {
    ...flags,
    ...wear(battered ? zombie.health : zombie.armor),
    [zombie.state]: true,
    bare: zombie.armor === 0,
    armless: !battered && wear(zombie.health).worn,
  };
}

export function zombieSize(flags) {
  return flags.little ? 0.55 : 0.94;
}

export function conditionTint(flags) {
  return ["burnt", "frozen", "hurt", "hypnotized", "chilled"].find((condition) => flags[condition]);
}

export function drawZombies(stage, row) {
  const zombies = stage.frame.zombies.filter((zombie) => zombie.row === row);
  for (const zombie of zombies) drawZombie(stage, zombie);
  // A sled's side hides the legs of all its riders.
  for (const { kind, state, armor, x, y } of zombies) {
    if (kind === "bobsled" && state === "sliding" && armor) stage.painter.draw("sled", x, y, { flags: wear(armor) });
  }
}

export function drawZombie(stage, zombie) {
  const { painter, context, time } = stage;
  const { kind, state, x, y } = zombie;
  if (state === "tunnelling") return painter.draw("mound", x, y, { turn: Math.sin(time * 22) * 5 });

  const flags = zombieFlags(zombie, stage.flagsOf("zombie_flag", zombie));
  const size = zombieSize(flags);
  const altitude = zombie.altitude * (zombie.altitude < 0 ? size : 1);
  const held = flags.frozen || flags.buttered;
  const clock = zombie.id * 0.37 + (held ? 0 : time * (flags.chilled ? 0.5 : 1));
  const wrecked = VEHICLES.has(kind) && state === "dying";
  const motions = MOTIONS[wrecked ? "burnt" : state](zombie, clock);
  if (state === "walking" && kind.endsWith("dancer")) motions.push([ZOMBIE.strut, clock / 1.1]);
  const fading = state === "dying" || state === "burnt" ? (100 - zombie.progress) / 20 : 1;
  const alpha = Math.min(fading, (time - zombie.born) * 4);
  const sunk = altitude < 0;
  const top = y - altitude - (HEAD_HEIGHTS[kind] ?? USUAL_HEAD_HEIGHT) * size;

  if (kind === "bungee" && state === "descending") painter.draw("target", x, y);
  if (ON_A_CORD.has(state)) drawCord(context, x + 10, top + 45);
  if (!sunk && !flags.in_water)
    painter.draw("shadow", x, y, { size: kind in HEAD_HEIGHTS && kind !== "imp" ? 2 : size, alpha });
  if (sunk) {
    context.save();
    context.beginPath();
    context.rect(x - 150, y - 250, 300, 250);
    context.clip();
  }
  const flip = flags.facing_right !== (state === "moonwalking");
  painter.draw(kind, x, y - altitude, { size, flip, alpha, flags, motions, tint: conditionTint(flags) });
  if (sunk) {
    context.restore();
    painter.draw(flags.in_water ? "ripple" : "mound", x, y, { size, alpha, motions: [[ZOMBIE.wash, clock / 1.5]] });
  }

  const headX = x + (flip ? 12 : -12) * size;
  if (flags.frozen) painter.draw("ice_block", x, y, { size });
  if (flags.buttered) painter.draw("butter", headX, top + 4, { size: 1.3, turn: -14 });
  if (state === "dazed" || state === "gagging")
    painter.draw("dizzy", headX, top - 8, { turn: Math.sin(time * 7) * 20 });
}

function drawCord(context, x, bottom) {
  if (bottom < SCENERY.y) return;
  context.fillStyle = "#3a2314";
  context.fillRect(x - 2.5, SCENERY.y, 5, bottom - SCENERY.y);
  context.fillStyle = "#e8c14a";
  context.fillRect(x - 1, SCENERY.y, 2, bottom - SCENERY.y);
}
