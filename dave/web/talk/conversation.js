// One visit's turns: what is sent, what streams back, and what happens when a turn fails.

import { problemText, text } from "../text/text.js";
import { button } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";
import { createComposer } from "./composer.js";

const OFFLINE = { code: "offline" };

function newRequestId() {
  // crypto.randomUUID is missing on pages served over plain HTTP.
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("-");
}

export class Conversation {
  composer = createComposer((message) => this.say(message));
  trouble = el("div.trouble", { role: "alert" });

  #connection;
  #transcript;
  /** The turn in flight: its request `id`, Dave's `reply` line, and the player's `message` and `line`, if any. */
  #turn = null;
  #failed = null;

  constructor(connection) {
    this.#connection = connection;
  }

  /** Starts following the server's turns into `transcript`. */
  listen(transcript, signal) {
    this.#transcript = transcript;
    const on = (type, handle) => this.#connection.on(type, handle, signal);
    const onOwn = (type, handle) => on(type, (message) => message.request_id === this.#turn?.id && handle(message));
    on("thinking", ({ request_id, trigger }) => trigger === "open" && this.#beginRemark(request_id));
    on("status", () => this.#turn && this.#fail(OFFLINE));
    onOwn("sentence", (sentence) => transcript.continue(this.#turn.reply, sentence.text));
    onOwn("answer", ({ answer }) => this.#hear(answer));
    onOwn("turn_failed", ({ problem }) => this.#fail(problem));
    onOwn("turn_cancelled", () => this.#withdraw());
    signal.addEventListener("abort", () => this.#withdraw());
  }

  askForRemark() {
    if (!this.#turn && !this.#failed?.message) this.#connection.send("visit", { remark: true });
  }

  say(message) {
    // The same line under the same id is never answered, or charged for, twice.
    const id = this.#failed?.message === message ? this.#failed.id : newRequestId();
    this.#withdraw();
    this.#begin({ id, message, line: this.#transcript.player(message) });
    if (!this.#connection.send("say", { request_id: id, message })) this.#fail(OFFLINE);
  }

  retry() {
    if (this.#failed?.message) this.composer.submit();
    else if (this.#failed) this.askForRemark();
  }

  /** For when the cause of a failure has passed: a draft that the player has since touched is theirs to send. */
  retryIfUnchanged() {
    if (this.composer.message() === (this.#failed?.message ?? "")) this.retry();
  }

  #beginRemark(id) {
    if (!this.#turn) this.#begin({ id });
  }

  #begin(turn) {
    this.#turn = { ...turn, reply: this.#transcript.thinking() };
    this.#failed = null;
    this.composer.block(Boolean(turn.message));
    fill(this.trouble);
  }

  #hear(answer) {
    this.#transcript.settle(this.#turn.reply, answer.text);
    if (answer.dropped.includes("offer")) this.#transcript.note(text("talk.offer_dropped"));
    this.#end();
  }

  #fail(problem) {
    this.#failed = this.#turn;
    this.#withdraw();
    const retry = () => {
      this.composer.focus();
      this.retry();
    };
    const retryButton = button(text("common.retry"), retry, { look: "small", symbol: "restart" });
    fill(this.trouble, el("p", {}, problemText(problem)), retryButton);
  }

  #withdraw() {
    this.#turn?.reply.remove();
    this.#turn?.line?.remove();
    if (this.#turn?.message) this.composer.restore(this.#turn.message);
    this.#end();
  }

  #end() {
    this.#turn = null;
    this.composer.block(false);
  }
}
