// A level of the Adventure: the game view, and all that Dave adds to it.

import { connectTo } from "../game/live.js";
import { watchEnding, openResult } from "../game/result.js";
import { showGame } from "../game/view.js";
import { createStage } from "../lawn/stage.js";
import { go } from "../router.js";
import { createBystander } from "../talk/bystander.js";
import { openChapter } from "../talk/chapter.js";
import { openVisit } from "../talk/visit.js";
import { line, text } from "../text/text.js";
import { button, picture } from "../ui/controls.js";
import { shownWhile } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { bindKeys } from "../ui/shortcuts.js";
import { openAlmanac } from "./almanac.js";
import { openChooser } from "./chooser.js";
import { newcomerCard } from "./newcomer.js";
import { describeReward } from "./reward.js";

export async function lawnScreen(screen) {
  const { signal } = screen;
  const connection = await connectTo("lawn");
  if (!connection.state.playing) return location.replace("#map");

  const start = (level = connection.state.level) => connection.send("start", { level });
  const visit = (firstLine) => openVisit(connection, signal, firstLine);
  const callDave = () => connection.state.playing && visit();
  const exit = { label: text("map.title"), action: () => go("map") };
  const { board, pilot } = await showGame(screen, connection, {
    title: ({ level }) => text("lawn.level", { level }),
    createStage,
    help: text("hint.keys"),
    restart: start,
    exit,
    isHeld: (state) => state.visiting || Boolean(state.scene),
    tools: button(text("talk.call"), callDave, { look: "go call", symbol: "talk", key: "T" }),
    menu: () => button(text("almanac.title"), () => openAlmanac(connection), { symbol: "book" }),
  });
  board.append(createBystander(connection, signal, callDave), newcomerCard(connection, signal));
  bindKeys({ t: callDave }, signal);

  let typedAnswer = null;
  const showChapter = shownWhile(() => openChapter(connection, (message) => (typedAnswer = message)));
  const showChooser = shownWhile(() => openChooser(connection, { exit, handOver: pilot.handOver }, signal));

  function follow() {
    const { state, frame } = connection;
    const isPlayersTurn = state.playing && !state.paused && !state.scene && state.pilot.mode !== "drive";
    showChapter(Boolean(state.scene));
    showChooser(isPlayersTurn && frame?.level === state.level && frame.phase === "choosing");
  }

  function onState(state) {
    follow();
    if (typedAnswer && !state.scene) {
      visit(typedAnswer);
      typedAnswer = null;
    }
  }

  connection.on("state", onState, signal);
  connection.on("frame", follow, signal);
  watchEnding(connection, signal, {
    decided: (over) => announce(over, connection.description, { exit, start, pilot }),
    gone: exit.action,
  });
  onState(connection.state);
}

function announce({ outcome, level, reward, next, new_cycle: isNewCycle }, description, { exit, start, pilot }) {
  const label = isNewCycle ? text("result.next_cycle") : text("result.next", { level: next });
  openResult(
    {
      outcome,
      title: text(`result.lawn.${outcome}`, { level }),
      exit,
      onward: outcome === "won" && { label, action: () => start(next) },
      replay: () => start(level),
    },
    reward && describeReward(reward, level, description),
    outcome === "lost" && picture("basic", 160),
    isNewCycle && el("p", {}, text("result.new_cycle")),
    el("div.quip", {}, picture("dave", 64), el("p", {}, line(outcome))),
    pilot.offerLog(),
  );
}
