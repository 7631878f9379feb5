import { decodeFrame } from "../frame.js";

const FINAL_CLOSES = { 4001: "elsewhere", 4003: "refused" };
const FIRST_RETRY_MS = 300;
const LONGEST_RETRY_MS = 4000;

/**
 * The socket of one live game. It reconnects by itself and keeps the latest `description`, `state` and `frame`.
 *
 * `on(type, ...)` hears each kind of server message, and two more: "frame", and "status", which is one of
 * connecting, online, dropped, elsewhere (another tab took the game) and refused.
 */
export class Connection {
  description = null;
  deciders = [];
  state = null;
  frame = null;
  status = "connecting";

  #url;
  #socket;
  #events = new EventTarget();
  #retryMs = FIRST_RETRY_MS;
  #retryTimer;
  #resumeAtSpeed = null;
  /** Kept here, since a request to pause may be lost with the connection. */
  #wantsPause = false;
  #stateHeardAt = 0;

  constructor(game, campaignId) {
    this.game = game;
    this.#url = `${location.origin.replace(/^http/, "ws")}/v1/play/${game}?campaign=${campaignId}`;
    this.#connect();
  }

  get secondsSinceState() {
    return (performance.now() - this.#stateHeardAt) / 1000;
  }

  on(type, listener, signal) {
    this.#events.addEventListener(type, (event) => listener(event.detail), { signal });
  }

  /** Resolves with the next message of this type. */
  next(type) {
    return new Promise((resolve) => {
      this.#events.addEventListener(type, (event) => resolve(event.detail), { once: true });
    });
  }

  /** Resolves once there is a state, and `holds(state)`. */
  async until(holds = () => true) {
    while (!this.state || !holds(this.state)) await this.next("state");
    return this;
  }

  /** Returns whether the message left. Nothing is queued: a move made in an outage would land on a different game. */
  send(type, fields = {}) {
    if (["pause", "resume", "start"].includes(type)) this.#wantsPause = type === "pause";
    const isOpen = this.#socket.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket.send(JSON.stringify({ type, ...fields }));
    return isOpen;
  }

  close() {
    clearTimeout(this.#retryTimer);
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
  }

  #connect() {
    this.#socket = new WebSocket(this.#url);
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onmessage = ({ data }) => (typeof data === "string" ? this.#hear(JSON.parse(data)) : this.#see(data));
    this.#socket.onclose = ({ code }) => this.#closed(code);
  }

  #see(buffer) {
    this.frame = decodeFrame(this.description.frame, this.description.enums, buffer);
    this.#emit("frame", this.frame);
  }

  #hear(message) {
    if (message.type === "hello") ({ description: this.description, deciders: this.deciders } = message);
    if (message.type === "state") {
      this.state = message;
      this.#stateHeardAt = performance.now();
      if (this.status !== "online") this.#opened();
    }
    this.#emit(message.type, message);
  }

  #opened() {
    this.#retryMs = FIRST_RETRY_MS;
    this.#setStatus("online");
    if (this.#resumeAtSpeed && this.state.playing && !this.#wantsPause && !document.hidden) {
      this.send("speed", { speed: this.#resumeAtSpeed });
      this.send("resume");
    }
    this.#resumeAtSpeed = null;
  }

  #closed(code) {
    if (code in FINAL_CLOSES) return this.#setStatus(FINAL_CLOSES[code]);
    if (this.status === "online" && !this.state.paused) this.#resumeAtSpeed = this.state.speed;
    this.#setStatus("dropped");
    // Jitter keeps a restarted server from meeting all its players at once.
    this.#retryTimer = setTimeout(() => this.#connect(), this.#retryMs * (0.5 + Math.random()));
    this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
  }

  #setStatus(status) {
    this.status = status;
    this.#emit("status", status);
  }

  #emit(type, detail) {
    this.#events.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
