// Keeps the socket of the game in play across screens, and tells the player when something is wrong with it.

import { Connection } from "../net/connection.js";
import { player, preferences, preferenceEvents } from "../player.js";
import { redraw, startOver } from "../router.js";
import { problemText, text } from "../text/text.js";
import { button, picture } from "../ui/controls.js";
import { openSheet } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { endLastingToast, toast, toastProblem } from "../ui/toast.js";

let current = null;

/** Resolves with the ready connection to `game`, closing that to any other. */
export function connectTo(game) {
  if (current?.game !== game) {
    current?.close();
    current = watched(new Connection(game, player.campaignId));
  }
  return current.until();
}

function watched(connection) {
  let lastProblem = { code: "unavailable" };
  const reactions = {
    online() {
      endLastingToast();
      sendPreferences();
    },
    dropped: () => toast(text("link.dropped"), { lasting: true }),
    elsewhere: () => stop(text("link.elsewhere"), text("link.elsewhere.why"), text("link.play_here"), redraw),
    refused: () => stop(text("link.refused"), problemText(lastProblem), text("common.to_title"), startOver),
  };
  connection.on("status", (status) => reactions[status]());
  connection.on("error", ({ problem }) => {
    lastProblem = problem;
    toastProblem(problem);
  });
  return connection;
}

function stop(title, reason, label, action) {
  current = null;
  endLastingToast();
  openSheet(
    { title, look: "narrow centred" },
    picture("dave"),
    el("p", {}, reason),
    button(label, action, { look: "go big" }),
  );
}

function sendPreferences() {
  if (current?.game === "lawn") current.send("preferences", preferences());
}

preferenceEvents.addEventListener("change", sendPreferences);
