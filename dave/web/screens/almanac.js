// Every plant and zombie. The figures are the cartridge's own.

import { duration, nameOf, number, text } from "../text/text.js";
import { picture } from "../ui/controls.js";
import { browse } from "../ui/dialog.js";
import { el, fill } from "../ui/dom.js";
import { tabs } from "../ui/tabs.js";

export function openAlmanac({ description, state }) {
  const seconds = (ticks) => duration(ticks / description.ticks_per_second);
  const plantFigures = (plant) => ({
    cost: text("almanac.sun", { amount: plant.cost }),
    recharge: plant.recharge && seconds(plant.recharge),
    health: number(plant.health),
    damage: plant.damage && number(plant.damage),
    interval: plant.interval && seconds(plant.interval),
    unlocked_by: plant.unlocked_by,
  });
  const zombieFigures = (zombie) => ({
    health: number(zombie.body),
    helmet: zombie.helmet && number(zombie.helmet),
    shield: zombie.shield && number(zombie.shield),
    pace: zombie.speed && seconds((description.board.column_width * 1000) / zombie.speed),
    first_level: zombie.first_level,
  });
  const pages = tabs([
    [text("almanac.plants"), () => chapter(description.plants, state.owned, plantFigures)],
    [text("almanac.zombies"), () => chapter(description.zombies, state.met, zombieFigures)],
  ]);
  browse(text("almanac.title"), "wide tall almanac", pages);
}

function chapter(table, known, figuresOf) {
  const ids = Object.keys(table);
  const page = el("article.entry", { "aria-live": "polite", tabindex: 0 });
  const tiles = ids.map((id) =>
    el(
      "button",
      {
        type: "button",
        class: known.includes(id) ? "tile" : "tile unknown",
        title: nameOf(id),
        onclick: () => turnTo(id),
      },
      picture(id, 64),
      el("span.unseen", {}, nameOf(id)),
    ),
  );

  function turnTo(id) {
    tiles.forEach((tile, index) => (tile.ariaPressed = ids[index] === id));
    fill(page, entry(id, table[id], figuresOf(table[id])));
  }

  turnTo(ids[0]);
  return el("div.chapter", {}, el("div.index", {}, tiles), page);
}

function entry(id, facts, figures) {
  const traits = ["mushroom", "aquatic"].filter((trait) => facts[trait]);
  const figure = ([name, value]) => value && el("div", {}, el("dt", {}, text(`almanac.${name}`)), el("dd", {}, value));
  return [
    picture(id, 160),
    el("h3", {}, nameOf(id)),
    el(
      "p.does",
      {},
      text(`does.${id}`),
      traits.map((trait) => el("span.tag", {}, text(`almanac.${trait}`))),
    ),
    el("p.story", {}, text(`story.${id}`)),
    el("dl.figures", {}, Object.entries(figures).map(figure).filter(Boolean)),
  ];
}
