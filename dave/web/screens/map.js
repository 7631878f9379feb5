// The Adventure's five worlds, each a path of ten levels.

import { connectTo } from "../game/live.js";
import { go } from "../router.js";
import { openNotebook } from "../talk/notebook.js";
import { text } from "../text/text.js";
import { backdrop, iconButton, picture } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { openAlmanac } from "./almanac.js";
import { rewardPicture } from "./reward.js";
import { menuScreen } from "./scenery.js";

export async function mapScreen({ show, signal }) {
  const connection = await connectTo("lawn");
  const { state, description } = connection;
  const furthest = description.levels.findIndex(({ name }) => name === state.unlocked);
  const levels = description.levels.map((level, index) => ({
    ...level,
    standing: index < furthest ? "won" : index === furthest ? "next" : "locked",
    isUnderWay: state.playing && level.name === state.level,
  }));
  const suggested = state.playing ? state.level : state.unlocked;
  const worlds = Object.entries(Object.groupBy(levels, ({ name }) => name.split("-")[0]));
  const stop = (level) => levelStop(level, level.name === suggested, () => play(connection, level));
  const tools = [
    state.cycle > 0 && el("span.tag", {}, text("map.cycle", { number: state.cycle + 1 })),
    iconButton("notebook", text("notebook.title"), openNotebook),
    iconButton("book", text("almanac.title"), () => openAlmanac(connection)),
  ];
  show(
    menuScreen(
      { title: text("title.adventure"), scene: levels[furthest].scene, tools, signal },
      worlds.map(([number, path]) => world(number, path, path.map(stop))),
    ),
  );
}

async function play(connection, level) {
  const { playing, level: current } = connection.state;
  if (level.isUnderWay) {
    connection.send("resume");
  } else {
    if (playing && !(await confirmed(text("map.abandon"), text("map.abandon.warning", { level: current })))) return;
    if (!connection.send("start", { level: level.name })) return;
  }
  await connection.until((state) => state.level === level.name && state.playing && !state.paused);
  go("lawn");
}

function world(number, [first], stops) {
  return el(
    "section.world",
    { "data-standing": first.standing },
    backdrop(first.scene),
    el("h2", {}, el("small", {}, text("map.world", { number })), text(`world.${number}`)),
    el("ol.path", {}, stops),
  );
}

function levelStop({ name, standing, isUnderWay, reward }, autofocus, onclick) {
  const status = text(`map.${isUnderWay ? "under_way" : standing}`);
  const badge = { won: "check", next: "play", locked: "lock" }[standing];
  const label = `${text("lawn.level", { level: name })}, ${status}`;
  return el(
    "li",
    {},
    el(
      `button.stop.${standing}`,
      { type: "button", "aria-label": label, title: label, disabled: standing === "locked", autofocus, onclick },
      picture(rewardPicture(reward), 64),
      el("span.number", {}, name),
      el("span.badge", {}, icon(isUnderWay ? "pause" : badge)),
    ),
  );
}
