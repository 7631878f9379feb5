/** Finds what has just happened by comparing a frame with the one before, and sets off its sound and particles. */

import { dropPart, EFFECTS } from "./effects.js";
import { zombieFlags } from "./zombies.js";

const SHOT_SOUNDS = {
  spore: "puff",
  cabbage: "lob",
  kernel: "lob",
  butter: "lob",
  melon: "lob",
  basketball: "lob",
  squash: "boing",
  wall_nut: "rumble",
  explode_o_nut: "rumble",
  fire_ball: "fire",
  ice_ball: "freeze",
};
const PLANT_SOUNDS = { armed: "armed", chewing: "chomp", waking: "wake", busting: "rumble", aiming: "growl" };
const ZOMBIE_SOUNDS = {
  rising: "rumble",
  vaulting: "boing",
  bouncing: "boing",
  shocked: "growl",
  summoning: "disco",
  popping: "music_box",
  descending: "whistle",
  lowered: "whistle",
  driving: "engine",
  sliding: "gust",
  smashing: "roar",
  thrown: "squeal",
  riding: "squeal",
  gagging: "growl",
  placing: "clank",
};
const ENTRANCES = { gargantuar: "roar", jack: "music_box", dancer: "disco" };
const BANNER_SOUNDS = { ready: "ready", next_round: "ready", huge_wave: "huge_wave", final_wave: "final_wave" };
const [MUNCH_TICKS, GROAN_TICKS, SMOKE_TICKS] = [45, 730, 20];

const fresh = (thing) => !thing.previous;
const entered = (thing) => (fresh(thing) ? thing.born > -Infinity : thing.state !== thing.previous.state);

/** Starts the particles for the stage's newest frame, and returns the sounds to play. */
export function cue(stage, last) {
  const { frame } = stage;
  const every = (ticks) => Math.floor(frame.tick / ticks) > Math.floor(last.tick / ticks);
  for (const zombie of frame.zombies) shed(stage, zombie, every(SMOKE_TICKS));
  const ended = frame.status !== last.status;
  if (ended && frame.status === 1) celebrate(stage);

  return [
    ...frame.effects.filter(fresh).map((effect) => EFFECTS[effect.kind](stage, effect)),
    ...frame.shots.filter(fresh).map((shot) => SHOT_SOUNDS[shot.kind] ?? "shoot"),
    ...frame.plants.filter(entered).map((plant) => PLANT_SOUNDS[plant.state]),
    ...frame.zombies.filter(entered).map((zombie) => ZOMBIE_SOUNDS[zombie.state]),
    ...frame.zombies.filter(fresh).map((zombie) => ENTRANCES[zombie.kind]),
    frame.boss.some((boss) => entered(boss) && boss.state !== "resting") && "servo",
    frame.rows.some((row) => row.mower === "running" && row.previous.mower !== "running") && "mower",
    every(MUNCH_TICKS) && frame.zombies.some((zombie) => zombie.state === "eating") && "munch",
    (every(GROAN_TICKS) || !last.zombies.length) && frame.zombies.length > 0 && "groan",
    frame.banner !== last.banner && BANNER_SOUNDS[frame.banner],
    frame.light > last.light + 20 && "thunder",
    ended && [null, "win", "lose"][frame.status],
  ].filter(Boolean);
}

/** A hurt zombie drops an arm, a tunnelling one throws up earth, and a failing machine smokes. */
function shed(stage, zombie, puffing) {
  if (!zombie.previous) return;
  const { x, y, state, kind } = zombie;
  const [now, before] = [zombieFlags(zombie), zombieFlags(zombie.previous)];
  if (now.armless && !before.armless && state !== "burnt") dropPart(stage, zombie, "forearm", 60);
  if (!puffing) return;
  if (state === "tunnelling" || state === "rising") stage.particles.spray("clod", zombie, 2, 70, { gravity: 900 });
  if (now.ruined && (kind === "zomboni" || kind === "catapult")) {
    stage.particles.add("smoke", { x: x - 40, y: y - 70 }, { vy: -60, grow: [0.4, 1.1], life: 0.9 });
  }
}

function celebrate(stage) {
  const { particles, board, frame } = stage;
  if (frame.boss.length) EFFECTS.doom(stage, board.centre({ row: 2, col: 8.5 }));
  for (const [index, figure] of ["star", "sprig", "twinkle"].entries()) {
    particles.spray(figure, board.centre({ row: 2, col: 1 + index * 3 }), 16, 300, { gravity: 400, life: 1.5 });
  }
}
