import { sound } from "../audio.js";
import { connectTo } from "../game/live.js";
import { watchEnding, openResult } from "../game/result.js";
import { showGame } from "../game/view.js";
import { go } from "../router.js";
import { duration, text } from "../text/text.js";
import { el, fill } from "../ui/dom.js";
import { menuScreen } from "./scenery.js";

export const ARCADE_GAMES = ["crossing", "dash"];

export function arcadeMenu({ show, signal }) {
  const cabinet = (name, index) =>
    el(
      "button.cabinet",
      { type: "button", onclick: () => go(name), autofocus: index === 0 },
      el("strong", {}, text(`arcade.${name}`)),
      el("img", { src: `/static/arcade/${name}.svg`, alt: "" }),
      el("span", {}, text(`arcade.${name}.pitch`)),
    );
  const cabinets = el("div.cabinets", {}, ARCADE_GAMES.map(cabinet));
  show(menuScreen({ title: text("arcade.title"), scene: "night", signal }, cabinets));
}

export const arcadeGame = (name) => async (screen) => {
  const [connection, { createStage }] = await Promise.all([connectTo(name), import(`../arcade/${name}.js`)]);
  const start = () => connection.send("start");
  const exit = { label: text("arcade.title"), action: () => go("arcade") };
  const help = text(`arcade.${name}.hint`);
  sound.setMusic(null);
  const { heading, pilot } = await showGame(screen, connection, { createStage, help, restart: start, exit });
  fill(heading, text(`arcade.${name}`));

  function announce({ outcome }) {
    const { frame, description } = connection;
    const time = duration(frame.tick / description.ticks_per_second);
    const score = el("p", {}, text(`arcade.${name}.${outcome}`, { ...frame, time }));
    openResult({ outcome, title: text(`result.arcade.${outcome}`), exit, replay: start }, score, pilot.offerLog());
  }

  watchEnding(connection, screen.signal, { decided: announce, gone: start });
};
