// The written scene that opens each world. It makes no model call.

import { line, speech, text } from "../text/text.js";
import { button } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";
import { openBubble } from "./bubble.js";
import { createComposer } from "./composer.js";

/** Plays the scene that is due, and returns the function that closes it. `onTyped` gets a typed first answer. */
export function openChapter(connection, onTyped) {
  const { scene, first_question: asksQuestion, mood } = connection.state;
  const lines = [...speech(scene)];
  const finish = (isNew = false) => connection.send("scene_seen", { new_player: isNew });
  const next = button(text("talk.next"), advance, { look: "go", symbol: "play", autofocus: true });
  const footer = el("div.actions", {}, button(text("talk.skip"), skip), next);
  const { transcript, close } = openBubble({ mood, footer, onEscape: skip });
  let onEnd = asksQuestion ? ask : finish;

  function advance() {
    if (lines.length) transcript.dave(lines.shift());
    else onEnd();
  }

  function skip() {
    lines.length = 0;
    advance();
  }

  function ask() {
    onEnd = () => finish(true);
    transcript.dave(line("first_question"));
    const composer = createComposer((message) => (finish(true) ? onTyped(message) : composer.restore(message)));
    offer(quickAnswer("new"), quickAnswer("veteran"), composer.element);
  }

  function quickAnswer(kind) {
    const words = line(`first_${kind}`);
    return button(words, () => {
      onEnd = () => finish(kind === "new");
      transcript.player(words);
      transcript.dave(line(`after_${kind}`));
      offer(button(text("talk.to_lawn"), onEnd, { look: "go", symbol: "play" }));
    });
  }

  function offer(...controls) {
    fill(footer, controls);
    controls[0].focus();
  }

  advance();
  return close;
}
