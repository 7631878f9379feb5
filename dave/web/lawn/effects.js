/** What each of the cartridge's effects looks and sounds like. Each returns the name of its sound. */

import { middle, trayBox, trayToLawn } from "./layout.js";
import { zombieSize } from "./zombies.js";

const HEAVY = { gravity: 900, life: 0.55 };
const CLOUD = { grow: [0.5, 1.6], life: 0.8 };
const SPLATS = {
  snow_pea: "droplet",
  fire_pea: "ember",
  kernel: "ember",
  butter: "ember",
  star: "twinkle",
  basketball: "clod",
};
const ARMOUR_JOINTS = { newspaper: "shield", door: "shield", ladder: "shield", balloon: null, bobsled: null };
const METAL = new Set(["bucket", "door", "ladder", "football", "digger", "zomboni", "catapult"]);

function blast({ particles }, at, scale) {
  particles.spray("smoke", at, 8, 120 * scale, { grow: [0.5 * scale, 1.1 * scale], life: 1.1, look: { size: 2 } });
  particles.add("burst", at, { grow: [0.2 * scale, 1.15 * scale], life: 0.35, look: { size: 2 } });
  particles.spray("blaze", at, 10, 190 * scale, { grow: [0.4 * scale, scale], life: 0.6, look: { size: 2 } });
  particles.spray("ember", at, 12, 380 * scale, HEAVY);
  particles.shake(7 * scale);
}

function nearestZombie({ frame }, { x, y }, kind) {
  const distance = (zombie) => Math.hypot(zombie.x - x, zombie.y - 50 - y);
  const candidates = frame.zombies.filter((zombie) => distance(zombie) < 130 && (!kind || zombie.kind === kind));
  return candidates.sort((one, other) => distance(one) - distance(other))[0];
}

/** Knocks a joint off a zombie, from `height` above its feet, to bounce on the ground. */
export function dropPart({ particles, flagsOf }, zombie, part, height, flags) {
  const size = zombieSize(flagsOf("zombie_flag", zombie));
  const from = { x: zombie.x - 8, y: zombie.y - zombie.altitude - height * size };
  const toss = { vx: 30 + Math.random() * 60, vy: -170, spin: 200 + Math.random() * 200 };
  particles.add(zombie.kind, from, {
    ...toss,
    gravity: 900,
    floor: zombie.y - 10,
    life: 1.3,
    look: { part, size, flags },
  });
}

function splat({ particles, description }, effect) {
  const shot = description.enums.shot[effect.subject];
  if (shot === "spore") particles.spray("fume", effect, 3, 40, { grow: [0.2, 0.5], life: 0.3 });
  else particles.spray(SPLATS[shot] ?? "pulp", effect, shot === "melon" ? 12 : 4, 140, { ...HEAVY, life: 0.3 });
  if (!shot.endsWith("nut")) return shot === "fire_pea" ? "sizzle" : "splat";
  particles.add("burst", effect, { grow: [0.3, 0.7], life: 0.25 });
  return "strike";
}

const debris = (figure, count, sound) => (stage, at) => {
  stage.particles.spray(figure, at, count, 130, HEAVY);
  return sound;
};

export const EFFECTS = {
  hit: splat,
  armor_hit(stage, effect) {
    const sound = splat(stage, effect);
    if (sound !== "splat") return sound;
    return METAL.has(nearestZombie(stage, effect)?.kind) ? "clank" : "knock";
  },
  explosion(stage, at) {
    blast(stage, at, 1.1);
    return "explosion";
  },
  mine_blast(stage, at) {
    blast(stage, at, 0.6);
    return debris("clod", 12, "explosion")(stage, at);
  },
  doom(stage, at) {
    blast(stage, at, 2);
    stage.particles.add("doom_cloud", { x: at.x, y: at.y + 30 }, { grow: [0.2, 1.2], life: 1.6, look: { size: 2 } });
    stage.particles.flash("#e9c8ff");
    return "doom";
  },
  fire_row({ particles, board }, at) {
    const row = board.cellAt({ x: Math.max(at.x, board.edge(0)), y: at.y })?.row;
    for (let x = board.edge(0); x < board.edge(board.columns + 1); x += 34) {
      const y = row === undefined ? at.y : board.ground(row, x);
      const flame = { grow: [0.3, 0.8 + Math.random() * 0.4], life: 0.9, delay: Math.abs(x - at.x) / 2600 };
      particles.add("flame", { x, y: y + 6 }, { ...flame, look: { size: 2, flip: Math.random() < 0.5 } });
    }
    particles.shake(4);
    return "fire";
  },
  freeze({ particles }, at) {
    particles.spray("twinkle", at, 30, 620, { grow: [1, 2], life: 0.9 });
    particles.flash("#cdeeff");
    return "freeze";
  },
  fume({ particles }, at) {
    for (let index = 0; index < 9; index++) {
      particles.add("fume", at, {
        vx: 90 + index * 56,
        vy: Math.random() * 50 - 25,
        spin: 90,
        grow: [0.3, 1.1],
        life: 0.6,
      });
    }
    return "fume";
  },
  gust({ particles }) {
    for (let index = 0; index < 24; index++) {
      const from = { x: Math.random() * 400 - 100, y: 90 + index * 20 };
      particles.add(index % 3 ? "wind" : "sprig", from, { vx: 900, life: 0.9, delay: Math.random() * 0.5 });
    }
    return "gust";
  },
  planted(stage, { x, y }) {
    const wet = stage.board.water.includes(stage.board.cellAt({ x, y })?.row);
    return debris(wet ? "droplet" : "clod", 7, wet ? "splash" : "plant")(stage, { x, y });
  },
  dug: debris("clod", 10, "dig"),
  eaten: debris("sprig", 6, "gulp"),
  crushed({ particles, description }, { x, y, subject }) {
    const flat = [[{ root: { tall: [-75], wide: [25] } }, 0]];
    particles.add(description.enums.plant[subject], { x, y: y + 40 }, { life: 1.4, look: { motions: flat } });
    return "chomp";
  },
  stolen({ particles, description }, { x, y, subject }) {
    particles.add(description.enums.plant[subject], { x, y: y + 30 }, { vy: -800, life: 1.2 });
    return "boing";
  },
  splash: debris("droplet", 14, "splash"),
  head_lost(stage, effect) {
    const zombie = nearestZombie(stage, effect, stage.description.enums.zombie[effect.subject]);
    if (zombie) dropPart(stage, zombie, "head", 84, { bare: true });
    return "pop";
  },
  armor_lost(stage, effect) {
    const kind = stage.description.enums.zombie[effect.subject];
    const [zombie, joint = "helmet"] = [nearestZombie(stage, effect, kind), ARMOUR_JOINTS[kind]];
    if (zombie && joint) dropPart(stage, zombie, joint, joint === "shield" ? 56 : 118, { worn: true, ruined: true });
    else stage.particles.spray("scrap", effect, 6, 150, HEAVY);
    return joint ? "knock" : "pop";
  },
  metal_taken({ particles, frame, board }, effect) {
    const magnets = frame.plants.filter((plant) => plant.kind === "magnet_shroom" && plant.state === "resting");
    const magnet = magnets.sort((one, other) => other.since - one.since)[0];
    if (magnet) particles.add("pail", effect, { to: board.centre(magnet), grow: [0.9, 0.5], life: 0.45 });
    return "magnet";
  },
  hypnosis({ particles }, at) {
    particles.spray("charm", at, 9, 80, { grow: [0.6, 1.6], life: 0.9, turn: 0, spin: 0 });
    return "hypnosis";
  },
  thud({ particles }, at) {
    particles.spray("dust", at, 7, 90, { ...CLOUD, life: 0.5 });
    particles.shake(6);
    return "thud";
  },
  bonk: debris("star", 4, "bonk"),
  mallet: debris("twinkle", 6, "knock"),
  vase_broken: debris("shard", 12, "shatter"),
  sun_collected({ particles, layout }, at) {
    particles.add("sun", at, { to: trayToLawn(layout, middle(trayBox(0, 1))), grow: [1.15, 0.6], life: 0.5 });
    return "sun";
  },
  wreck(stage, at) {
    blast(stage, at, 0.7);
    stage.particles.spray("wheel", at, 2, 160, { ...HEAVY, life: 0.9 });
    return debris("scrap", 10, "explosion")(stage, at);
  },
};
