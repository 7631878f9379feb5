// Dave between visits: he stands by the house, and speaks up without stopping the game.

import { line, refusalText } from "../text/text.js";
import { el, fill } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { watchAbsence } from "./absence.js";
import { offerCard } from "./offer.js";
import { createSpeaker } from "./speaker.js";
import { tinPrompt } from "./tin.js";

const SHORTEST_MS = 5000;
const MS_PER_CHARACTER = 70;

export function createBystander(connection, signal, onCall) {
  const dave = createSpeaker();
  dave.element.addEventListener("click", onCall);
  const words = el("div.remark", { role: "status" });
  const speech = el("div.asides", {}, words, offerCard(connection, signal), tinPrompt(connection, signal));
  const element = el("div.bystander", {}, dave.element, speech);
  let timer;

  function say(remark) {
    if (element.hidden) return;
    dave.speak(remark);
    fill(words, el("p", {}, remark));
    clearTimeout(timer);
    timer = setTimeout(hush, Math.max(SHORTEST_MS, remark.length * MS_PER_CHARACTER));
  }

  function hush() {
    fill(words);
  }

  function follow({ mood, visiting, scene }) {
    dave.setMood(mood);
    element.hidden = visiting || Boolean(scene);
    if (element.hidden) hush();
  }

  function onRefused({ command, reason }) {
    if (!element.hidden && !(command in connection.description.commands)) toast(refusalText(reason));
  }

  connection.on("state", follow, signal);
  connection.on("line", ({ key, values }) => say(line(key, values)), signal);
  connection.on("answer", ({ trigger, answer }) => trigger === "proactive" && say(answer.text), signal);
  connection.on("refused", onRefused, signal);
  watchAbsence(connection, signal, (seconds) => dave.setAway(seconds > 0));
  follow(connection.state);
  return element;
}
