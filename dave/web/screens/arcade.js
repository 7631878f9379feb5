import { sound } from "../audio.js";
import { connectTo } from "../game/live.js";
import { watchEnding, openResult } from "../game/result.js";
import { showGame } from "../game/view.js";
import { go } from "../router.js";
import { duration, text } from "../text/text.js";
import { el } from "../ui/dom.js";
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
  const connection = await connectTo(name);
  const start = () => connection.send("start");
  const exit = { label: text("arcade.title"), action: () => go("arcade") };
  sound.setMusic(null);
  const { pilot, wasPaused } = await showGame(screen, connection, {
    title: () => text(`arcade.${name}`),
    createStage: async (canvas, options) => (await import(`../arcade/${name}.js`)).createStage(canvas, options),
    help: text(`arcade.${name}.hint`),
    restart: start,
    exit,
  });

  function announce({ outcome }) {
    const { frame, description } = connection;
    const time = duration(frame.tick / description.ticks_per_second);
    const score = el("p", {}, text(`arcade.${name}.${outcome}`, { ...frame, time }));
    openResult({ outcome, title: text(`result.arcade.${outcome}`), exit, replay: start }, score, pilot.offerLog());
  }

  watchEnding(connection, screen.signal, { decided: announce, gone: start });
  // A new game starts only now, so a pause made while it loaded had nothing to stop.
  if (wasPaused()) connection.send("pause");
};
