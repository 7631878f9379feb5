// Keeps a game from running unseen while its art or script is slow to come, or does not come at all.

import { redraw } from "../router.js";
import { text } from "../text/text.js";
import { button } from "../ui/controls.js";
import { openSheet, shownWhile } from "../ui/dialog.js";
import { el, fill } from "../ui/dom.js";

const GRACE_MS = 1000;
const PATIENCE_MS = 15_000;

/**
 * Resolves with the stage that `loading` gives, which is destroyed when the screen's signal aborts.
 * If it fails or is very late, the game is paused and the player may retry or leave. Either ends the screen, and then
 * this rejects.
 */
export async function awaitStage(loading, connection, { board, pause, resume, wasPaused, exit }, signal) {
  const sign = board.appendChild(el("p.loading", { role: "status" }));
  const showNotice = shownWhile(() => openNotice(connection, exit));
  const after = (delay, action) => setTimeout(() => signal.aborted || action(), delay);
  const timers = [after(GRACE_MS, wait), after(PATIENCE_MS, offerRetry)];
  let isWaiting = false;

  function wait() {
    fill(sign, text("common.loading"));
    isWaiting = connection.state.playing && !connection.state.paused;
    // Not `pause()`, which stands until the player resumes.
    if (isWaiting) connection.send("pause");
  }

  function offerRetry() {
    sign.remove();
    pause();
    showNotice(true);
  }

  async function failed(error) {
    signal.throwIfAborted();
    console.warn(error);
    offerRetry();
    await new Promise((resolve) => signal.addEventListener("abort", resolve));
    throw signal.reason;
  }

  const stage = await loading.finally(() => timers.forEach(clearTimeout)).catch(failed);
  if (signal.aborted) stage.destroy();
  signal.throwIfAborted();
  signal.addEventListener("abort", () => stage.destroy());
  sign.remove();
  showNotice(false);

  // Until the server has answered, the state would bring up the pause menu.
  if (isWaiting && !wasPaused() && !document.hidden && resume()) await connection.next("state");
  signal.throwIfAborted();
  return stage;
}

function openNotice(connection, exit) {
  // Only a fresh page forgets a failed import or a hung request. In an outage it would be the browser's error page.
  const retry = () => (connection.status === "online" ? location.reload() : redraw());
  return openSheet(
    { title: text("game.not_loaded"), look: "narrow centred", onEscape: exit.action },
    el("p", {}, text("game.not_loaded.why")),
    el(
      "div.actions",
      {},
      button(exit.label, exit.action, { symbol: "back" }),
      button(text("common.retry"), retry, { look: "go", symbol: "restart", autofocus: true }),
    ),
  );
}
