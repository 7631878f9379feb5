import { sound } from "../audio.js";
import { duration, line, text } from "../text/text.js";
import { button, picture } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";
import { bindKeys } from "../ui/shortcuts.js";

/** The suspicious tin: Dave's pitch at first, then only Buy and Peek for as long as the sale lasts. */
export function tinPrompt(connection, signal) {
  const { price, min_sun: needed } = connection.description.tin;
  const act = (action) => () => element.hidden || connection.send("tin", { action });
  const pitch = el("p", { role: "status" });
  const terms = el("small");
  const buy = button(text("tin.buy", { price }), act("buy"), { look: "go small", key: "B" });
  const peek = button(text("tin.peek"), act("peek"), { look: "small", key: "K", title: text("tin.peek.why") });
  const element = el(
    "div.tin",
    { hidden: true, role: "group", "aria-label": text("tin.title") },
    pitch,
    picture("tin", 64),
    terms,
    el("div.answers", {}, buy, peek),
  );
  let stage = "none";

  function follow({ tin, tin_seconds: seconds, sun }) {
    if (tin !== stage) {
      stage = tin;
      element.hidden = tin === "none";
      fill(pitch, tin === "prompt" && line("tin_pitch", { price }));
      if (tin === "prompt") sound.play("tin");
    }
    if (element.hidden) return;
    buy.disabled = sun < needed;
    fill(terms, text(buy.disabled ? "tin.too_poor" : "tin.time_left", { time: duration(seconds), needed }));
  }

  connection.on("frame", follow, signal);
  bindKeys({ b: act("buy"), k: act("peek") }, signal);
  if (connection.frame) follow(connection.frame);
  return element;
}
