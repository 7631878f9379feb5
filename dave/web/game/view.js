// What every game has: a toolbar, a stage on a canvas, a pause menu and the pilot.

import { isMuted, setMuted, sound } from "../audio.js";
import { createPilotPanel } from "../pilot/panel.js";
import { hasText, text } from "../text/text.js";
import { iconButton } from "../ui/controls.js";
import { confirmed, shownWhile } from "../ui/dialog.js";
import { el, fill } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { bindKeys } from "../ui/shortcuts.js";
import { awaitStage } from "./loading.js";
import { openPauseMenu } from "./pause.js";

/**
 * Shows a live game until the screen's signal aborts.
 *
 * `game` says what is particular to it: `title(state)`, `createStage`, the `help` for its controls, `restart()`, `exit`
 * as `{label, action}`, and optionally `isHeld(state)` for stops that are not a pause, and `tools` and `menu` buttons.
 */
export async function showGame({ show, signal }, connection, game) {
  const canvas = el("canvas.stage", { tabindex: 0, role: "application", "aria-label": game.help, autofocus: true });
  const board = el("div.board", {}, canvas);
  const heading = el("h1", {}, game.title(connection.state));
  const pilot = createPilotPanel(connection, signal);
  const actions = gameActions(connection, game);
  const toolbar = createToolbar(connection, actions, [heading, pilot.toggle, game.tools], signal);
  const element = el("div.game", {}, toolbar, board, pilot.element);
  // After a click the keys belong to the game again, not to the button.
  const refocus = ({ detail: clicks, target }) => clicks && target.closest("button") && canvas.focus();
  element.addEventListener("click", refocus, { capture: true });
  show(element);
  signal.addEventListener("abort", actions.pause);
  document.addEventListener("visibilitychange", () => document.hidden && actions.pause(), { signal });
  bindKeys({ p: actions.pause, escape: actions.pause, h: pilot.handOver }, signal);

  const loading = game.createStage(canvas, {
    description: connection.description,
    send: (command, args = {}) => connection.send("input", { command, args }),
    text,
    sound,
  });
  const stage = await awaitStage(loading, connection, { ...game, ...actions, board }, signal);

  const showPauseMenu = shownWhile(() => openPauseMenu({ ...game, ...actions }, signal));
  function follow(state) {
    const isHeld = game.isHeld?.(state) ?? false;
    fill(heading, game.title(state));
    stage.setPaused(state.paused || isHeld || connection.status !== "online");
    showPauseMenu(state.playing && state.paused && !isHeld);
    if (state.pilot.mode !== "advise") stage.highlight(null);
  }

  connection.on("state", follow, signal);
  connection.on("status", () => follow(connection.state), signal);
  connection.on("frame", (frame) => stage.show(frame), signal);
  connection.on("decision", ({ decision }) => decision.played || stage.highlight(decision.moves[0] ?? null), signal);
  connection.on(
    "refused",
    ({ command, reason }) => {
      if (command in connection.description.commands && hasText(`refusal.${reason}`)) stage.refused(reason);
    },
    signal,
  );
  if (connection.frame) stage.show(connection.frame);
  follow(connection.state);
  return { board, pilot, wasPaused: actions.wasPaused };
}

function gameActions(connection, game) {
  let wasPaused = false;
  return {
    wasPaused: () => wasPaused,
    pause() {
      wasPaused = true;
      if (connection.state.playing) connection.send("pause");
    },
    resume: () => connection.send("resume"),
    async restart() {
      if (await confirmed(text("game.restart"), text("game.restart.warning"))) game.restart();
    },
  };
}

function createToolbar(connection, actions, rest, signal) {
  const speed = iconButton("fast", text("game.double_speed"), changeSpeed, { key: "F" });
  const mute = iconButton("sound", text("game.mute"), changeMute, { key: "M" });

  function changeSpeed() {
    connection.send("speed", { speed: connection.state.speed === 1 ? 2 : 1 });
  }

  function changeMute() {
    setMuted(!isMuted());
    render();
  }

  function render() {
    speed.ariaPressed = connection.state.speed === 2;
    mute.ariaPressed = isMuted();
    mute.firstChild.replaceWith(icon(isMuted() ? "muted" : "sound"));
  }

  connection.on("state", render, signal);
  bindKeys({ f: changeSpeed, m: changeMute }, signal);
  render();
  const pause = iconButton("pause", text("game.pause"), actions.pause, { key: "P" });
  return el("div.toolbar", {}, pause, speed, mute, rest);
}
