import { text } from "../text/text.js";
import { el } from "../ui/dom.js";

/** The lines in Dave's bubble. Methods that add a line return it, so that the caller can withdraw it. */
export class Transcript {
  element = el("div.transcript", { role: "log", tabindex: 0, "aria-label": text("talk.conversation") });
  #speaker;

  constructor(speaker) {
    this.#speaker = speaker;
    new ResizeObserver(() => this.#showEnd()).observe(this.element);
  }

  /** Puts the notebook's past turns above what has been said on this visit. */
  recall(turns) {
    if (!turns.length) return;
    const lines = turns.map((turn) => [turn.player && el("p.said.player", {}, turn.player), daveLine(turn.text)]);
    this.element.prepend(el("div.earlier", { "aria-live": "off" }, lines, el("p.divider", {}, text("talk.now"))));
    this.#showEnd();
  }

  dave(words) {
    this.#speaker.speak(words);
    return this.#add(daveLine(words));
  }

  player(words) {
    return this.#add(el("p.said.player", {}, words));
  }

  note(words) {
    return this.#add(el("p.aside-note", {}, words));
  }

  /** An empty line of Dave's, for `continue` to fill and `settle` to finish. */
  thinking() {
    return this.#add(
      el("p.said.by-dave.pending", {}, el("span.dots", { role: "img", "aria-label": text("talk.thinking") })),
    );
  }

  continue(line, sentence) {
    this.#speaker.speak(sentence);
    line.lastChild.before(sentence);
    this.#showEnd();
  }

  settle(line, words) {
    if (line.textContent === words) {
      line.lastChild.remove();
    } else {
      this.#speaker.speak(words);
      line.textContent = words;
    }
    line.classList.remove("pending");
    this.#showEnd();
  }

  #add(line) {
    this.element.append(line);
    this.#showEnd();
    return line;
  }

  #showEnd() {
    this.element.scrollTop = this.element.scrollHeight;
  }
}

function daveLine(words) {
  return el("p.said.by-dave", {}, words);
}
