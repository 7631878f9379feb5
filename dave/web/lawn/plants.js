/** How a plant looks and moves in each of its states. */

import { PLANT } from "../art/motions.js";
import { sameCell } from "./board.js";

const BASE_HEIGHTS = { flower_pot: 16, lily_pad: 5 };
const SHADOWLESS = new Set(["spikeweed", "grave_buster", "coffee_bean", "pumpkin"]);
const [RECOIL_SECONDS, SPROUT_SECONDS] = [0.35, 0.4];

const timed = (motion) => (plant) => [motion, plant.progress / 100];
const looped = (motion, seconds) => (_, time) => [motion, time / seconds];
const MOTIONS = {
  asleep: looped(PLANT.doze, 3),
  waking: looped(PLANT.doze, 0.4),
  attacking: timed(PLANT.windUp),
  glowing: timed(PLANT.beam),
  fusing: (plant) => [plant.kind === "blover" ? PLANT.spin : PLANT.swell, plant.progress / 100],
  rising: timed(PLANT.surface),
  biting: timed(PLANT.bite),
  chewing: looped(PLANT.chew, 0.6),
  aiming: timed(PLANT.crouch),
  hiding: looped(PLANT.cower, 0.4),
  busting: looped(PLANT.gnaw, 0.22),
  blocking: timed(PLANT.parry),
};

/** The flags that show wear on a plant, a piece of armour or a machine with this percentage left. */
export function wear(percent) {
  return { worn: percent < 67, ruined: percent < 34 };
}

/** Where a plant put in this cell stands: on its pot or pad, and bobbing if afloat. */
export function standingPoint({ board, frame, ambient }, plant) {
  const { x, y } = board.foot(plant);
  const base = frame.plants.find((other) => other.kind in BASE_HEIGHTS && sameCell(other, plant));
  const bob = board.water.includes(plant.row) ? Math.sin(ambient * 2 + plant.col * 1.3 + plant.row) * 2 : 0;
  return { x, y: y + bob - (base && base.kind !== plant.kind ? BASE_HEIGHTS[base.kind] : 0) };
}

export function drawPlants(stage, row) {
  const plants = stage.frame.plants.filter((plant) => plant.row === row);
  for (const plant of plants) {
    const { x, y } = standingPoint(stage, plant);
    const shell = plants.find((other) => other.kind === "pumpkin" && other.col === plant.col);
    const inside = plants.find((other) => other.col === plant.col && !(other.kind in BASE_HEIGHTS));
    if (shell && plant === inside) stage.painter.draw("pumpkin_back", x, y);
    if (y === stage.board.foot(plant).y && !SHADOWLESS.has(plant.kind)) stage.painter.draw("shadow", x, y);
    drawPlant(stage, plant, x, y);
  }
}

export function drawPlant({ painter, time, ambient, flagsOf }, plant, x, y) {
  const { kind, state } = plant;
  const { bitten, small, raised, butter } = flagsOf("plant_flag", plant);
  const offbeat = plant.row * 0.37 + plant.col * 0.61;
  const asleep = state === "asleep" || state === "waking";
  const recoil = plant.before === "attacking" ? (time - plant.since) / RECOIL_SECONDS : 1;
  const sprout = (time - plant.born) / SPROUT_SECONDS;

  const motions = asleep || kind in BASE_HEIGHTS ? [] : [[PLANT.sway, ambient / 2.2 + offbeat]];
  if (state in MOTIONS) motions.push(MOTIONS[state](plant, time));
  if (recoil < 1) motions.push([PLANT.recoil, recoil]);
  if (sprout < 1) motions.push([PLANT.sprout, sprout]);
  if (raised) motions.push([PLANT.stretch, 0]);

  const flags = {
    ...wear(plant.health),
    [state]: true,
    shut: asleep || (time + offbeat * 3) % 4.3 < 0.13,
    thrown: recoil < 1 || butter,
    butter,
    lit: state === "armed" && time % 1 < 0.4,
  };
  const tint = bitten && time % 0.4 < 0.15 ? "hurt" : asleep ? "asleep" : flags.ruined ? "wilted" : undefined;
  const lift = { grave_buster: 44 * (1 - plant.progress / 100), coffee_bean: 36 }[kind] ?? 0;
  painter.draw(kind, x, y - lift, { size: small ? 0.62 : 1, flags, motions, tint });

  if (state === "waking") painter.draw("coffee_bean", x, y - 36, { zoom: 1 - plant.progress / 140 });
  if (state === "asleep") {
    const drift = (ambient / 2 + offbeat) % 1;
    painter.draw("snore", x + 20 + drift * 12, y - 60 - drift * 26, { zoom: 0.6 + drift * 0.6, alpha: 3 - drift * 3 });
  }
}
