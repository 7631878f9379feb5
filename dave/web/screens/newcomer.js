import { nameOf, text } from "../text/text.js";
import { picture } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";

const SHOWN_MS = 7000;

/** Introduces each zombie as it first comes into view, in the level where its kind first appears. */
export function newcomerCard(connection, signal) {
  const element = el("div.newcomer", { role: "status" });
  const introduced = new Set();
  let timer;

  function onFrame({ level, zombies, boss }) {
    const isNew = (kind) => !introduced.has(kind) && connection.description.zombies[kind].first_level === level;
    const kind = [...zombies.map((zombie) => zombie.kind), ...boss.map(() => "boss")].find(isNew);
    if (!kind || timer) return;
    introduced.add(kind);
    const name = el("strong", {}, text("lawn.newcomer", { name: nameOf(kind) }));
    fill(element, picture(kind, 64), el("p", {}, name, text(`does.${kind}`)));
    timer = setTimeout(dismiss, SHOWN_MS);
  }

  function dismiss() {
    timer = null;
    fill(element);
  }

  connection.on("frame", onFrame, signal);
  return element;
}
