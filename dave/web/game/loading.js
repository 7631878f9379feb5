// Keeps a game from running unseen while its art is slow to come, or does not come at all.

import { redraw } from "../router.js";
import { text } from "../text/text.js";
import { button } from "../ui/controls.js";
import { openSheet } from "../ui/dialog.js";
import { el } from "../ui/dom.js";

const GRACE_MS = 1000;

/**
 * Resolves with the stage that `loading` gives, which is destroyed when the screen's signal aborts.
 * If it fails, the game is paused and the player may retry or leave. Either ends the screen, and then this rejects.
 */
export async function awaitStage(loading, connection, { pause, resume, exit }, signal) {
  let isWaiting = false;
  const grace = setTimeout(() => {
    if (signal.aborted || !connection.state.playing || connection.state.paused) return;
    isWaiting = true;
    pause();
  }, GRACE_MS);

  async function failed(error) {
    signal.throwIfAborted();
    console.warn(error);
    pause();
    openNotice(exit);
    await new Promise((resolve) => signal.addEventListener("abort", resolve));
    throw signal.reason;
  }

  const stage = await loading.finally(() => clearTimeout(grace)).catch(failed);
  if (signal.aborted) stage.destroy();
  signal.throwIfAborted();
  signal.addEventListener("abort", () => stage.destroy());

  // Until the server has answered, the state would bring up the pause menu.
  if (isWaiting && !document.hidden && resume()) await connection.next("state");
  signal.throwIfAborted();
  return stage;
}

function openNotice(exit) {
  openSheet(
    { title: text("game.no_art"), look: "narrow centred", onEscape: exit.action },
    el("p", {}, text("game.no_art.why")),
    el(
      "div.actions",
      {},
      button(exit.label, exit.action, { symbol: "back" }),
      button(text("common.retry"), redraw, { look: "go", symbol: "restart", autofocus: true }),
    ),
  );
}
