import { sound } from "../audio.js";
import { nameOf, text } from "../text/text.js";
import { picture } from "../ui/controls.js";
import { el } from "../ui/dom.js";

export const rewardPicture = (reward) => (reward === "seed_slot" ? "gift" : reward);

/** Presents what a level's first win brings: a new plant with what it does, or a prize. */
export function describeReward(reward, level, description) {
  const plant = description.plants[reward];
  const explanation = reward === "note" ? `prize.note.${level}` : `prize.${reward}.does`;
  sound.play("reward");
  return el(
    "div.reward",
    {},
    el("div.rays", {}, picture(rewardPicture(reward), 160)),
    el("p.eyebrow", {}, text(plant ? "result.new_plant" : "result.prize")),
    el("h3", {}, plant ? nameOf(reward) : text(`prize.${reward}`)),
    el("p", { class: reward === "note" && "scrawl" }, text(plant ? `does.${reward}` : explanation)),
    plant && el("span.tag", {}, text("almanac.sun", { amount: plant.cost })),
  );
}
