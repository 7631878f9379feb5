// Dave in front of the lawn with his paper bubble: the frame shared by visits and written scenes.

import { sound } from "../audio.js";
import { text } from "../text/text.js";
import { showModal } from "../ui/dialog.js";
import { el, uniqueId } from "../ui/dom.js";
import { createSpeaker } from "./speaker.js";
import { Transcript } from "./transcript.js";

export function openBubble({ mood, tools, footer, onEscape }) {
  const dave = createSpeaker();
  const transcript = new Transcript(dave);
  const name = el("h2", { id: uniqueId() }, text("talk.dave"));
  const moodTag = el("span.mood");
  const head = el("div.bubble-head", {}, name, moodTag, el("div.tools", {}, tools));
  const paper = el("div.bubble", {}, head, transcript.element, el("div.bubble-foot", {}, footer));
  const close = showModal(el("dialog.talk", { "aria-labelledby": name.id }, dave.element, paper), onEscape);

  function setMood(next) {
    dave.setMood(next);
    moodTag.dataset.mood = next;
    moodTag.textContent = text(`mood.${next}`);
  }

  setMood(mood);
  sound.play("open");
  return { dave, transcript, setMood, close };
}
