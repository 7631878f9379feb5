// A visit: the lawn stands still while the player and Dave talk.

import { modelNotice } from "../account/model-notice.js";
import { openModelPicker } from "../account/models.js";
import { sound } from "../audio.js";
import { api } from "../net/api.js";
import { campaignUrl, player } from "../player.js";
import { duration, line, number, refusalText, text } from "../text/text.js";
import { button, iconButton } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";
import { watchAbsence } from "./absence.js";
import { openBubble } from "./bubble.js";
import { Conversation } from "./conversation.js";
import { openInspector } from "./inspector.js";
import { openNotebook } from "./notebook.js";
import { offerCard } from "./offer.js";
import { tinPrompt } from "./tin.js";

/** Opens Dave's bubble. With a `firstLine` the player speaks first; otherwise he greets them and remarks on the lawn. */
export async function openVisit(connection, screenSignal, firstLine) {
  const leaving = new AbortController();
  const signal = AbortSignal.any([screenSignal, leaving.signal]);
  const leave = () => leaving.abort();
  const holdLawn = () => connection.send("visit", { remark: false });
  if (!holdLawn()) return;

  const conversation = new Conversation(connection);
  const { composer } = conversation;
  const absence = el("p.absence", { role: "timer" });
  const bubble = openBubble({
    mood: connection.state.mood,
    onEscape: leave,
    tools: [
      player.server.local && iconButton("inspect", text("inspect.title"), openInspector, { look: "small" }),
      iconButton("notebook", text("notebook.title"), openNotebook, { look: "small" }),
      iconButton("close", text("talk.leave"), leave, { look: "small" }),
    ],
    footer: [
      offerCard(connection, signal, composer.focus),
      tinPrompt(connection, signal),
      modelNotice(signal, () => conversation.retryIfUnchanged()),
      conversation.trouble,
      absence,
      composer.element,
      gestures(connection, signal),
    ],
  });
  signal.addEventListener("abort", () => {
    bubble.close();
    sound.play("close");
    connection.send("end_visit");
  });
  connection.on("status", (status) => status === "online" && holdLawn(), signal);
  conversation.listen(bubble.transcript, signal);
  react(bubble, connection, signal);
  // On a touch screen, focusing the box would bury Dave under the keyboard.
  if (matchMedia("(hover: hover)").matches) composer.focus();

  let isAway = false;
  watchAbsence(connection, signal, (seconds) => {
    isAway = seconds > 0;
    bubble.dave.setAway(isAway);
    fill(absence, isAway && text("talk.back_in", { time: duration(seconds) }));
  });
  if (!firstLine) bubble.transcript.dave(isAway ? line("away") : greeting(connection.state.mood));

  // The past is read before a new turn begins, or it might already hold that turn.
  const notebook = await api.get(campaignUrl("/notebook")).catch(() => ({ turns: [] }));
  if (signal.aborted) return;
  bubble.transcript.recall(notebook.turns);
  if (firstLine) conversation.say(firstLine);
  else if (!isAway) conversation.askForRemark();
}

function greeting(mood) {
  return line(`greeting_${mood}`) ?? line("greeting");
}

/** Dave's mood, his written lines, and the game's reasons for saying no. */
function react({ dave, transcript, setMood }, connection, signal) {
  function onLine({ key, values }) {
    if (key === "bonked" || key === "leaving") {
      dave.bonk();
      sound.play("bonk");
    }
    transcript.dave(line(key, values));
  }

  connection.on("state", ({ mood }) => setMood(mood), signal);
  connection.on("line", onLine, signal);
  connection.on("refused", ({ reason }) => transcript.note(refusalText(reason)), signal);
}

function gestures(connection, signal) {
  const purse = el("span.purse");
  const showSun = ({ sun }) => fill(purse, text("talk.your_sun", { amount: number(sun) }));
  connection.on("frame", showSun, signal);
  if (connection.frame) showSun(connection.frame);
  return el(
    "div.gestures",
    {},
    button(text("talk.give_sun", { amount: connection.description.gift_of_sun }), () => connection.send("give_sun"), {
      look: "small",
      symbol: "sun",
    }),
    button(text("talk.bonk"), () => connection.send("bonk"), { look: "small", symbol: "bonk" }),
    button(text("models.title"), openModelPicker, { look: "small shrinks", symbol: "pilot" }),
    purse,
  );
}
