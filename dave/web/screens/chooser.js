// Choosing seeds before a level. The cartridge keeps the choice; this only shows its packets.

import { nameOf, refusalText, text } from "../text/text.js";
import { button, picture } from "../ui/controls.js";
import { openSheet } from "../ui/dialog.js";
import { el, fill } from "../ui/dom.js";
import { bindKeys } from "../ui/shortcuts.js";

/** Returns the function that closes it. */
export function openChooser(connection, { exit, handOver }, screenSignal) {
  const closing = new AbortController();
  const signal = AbortSignal.any([screenSignal, closing.signal]);
  const command = (name, args = {}) => connection.send("input", { command: name, args });
  const content = el("div.chooser");
  const begin = button(text("chooser.begin"), () => command("begin"), { look: "go", symbol: "play" });
  const close = openSheet(
    { title: text("chooser.title", { level: connection.state.level }), look: "wide", onEscape: exit.action },
    content,
    el(
      "div.actions.sticky",
      {},
      button(exit.label, exit.action, { symbol: "back", look: "shrinks" }),
      button(text("chooser.pilot"), handOver, { symbol: "pilot", look: "shrinks", key: "H" }),
      button(text("chooser.suggest"), () => command("suggest_seeds")),
      begin,
    ),
  );
  bindKeys({ h: handOver }, signal, content.closest("dialog"));

  function onSeeds({ result: seeds }) {
    const { parts, mark, refuse } = seedTable(seeds, connection.description, connection.frame.scene, command);
    function onFrame({ packets }) {
      mark(packets.filter(({ source }) => source === "bank").map(({ kind }) => kind));
      begin.disabled = packets.length === 0;
    }

    fill(content, parts);
    content.querySelector(".packets button").focus();
    connection.on("frame", onFrame, signal);
    connection.on("refused", ({ reason }) => refuse(reason), signal);
    onFrame(connection.frame);
  }

  connection.on("result", onSeeds, signal);
  connection.send("query", { name: "seeds", args: {} });
  return () => {
    closing.abort();
    close();
  };
}

function seedTable({ slots, owned, zombies }, { plants, scenes }, scene, command) {
  const count = el("h3", { "aria-live": "polite" });
  const bank = el("div.bank");
  const about = el("p.about", {}, text("chooser.help"));
  let chosen = null;

  function tile(kind, look, onclick, ...extras) {
    const sleeps = plants[kind]?.mushroom && !scenes[scene].night;
    const explain = () =>
      fill(about, el("strong", {}, nameOf(kind)), text(`does.${kind}`), sleeps && el("em", {}, text("chooser.asleep")));
    return el(
      "button",
      {
        type: "button",
        class: `${look} ${sleeps ? "asleep" : ""}`,
        onclick,
        onfocus: explain,
        onpointerenter: explain,
      },
      picture(kind, 64),
      el("span.unseen", {}, nameOf(kind)),
      extras,
    );
  }

  const toggle = (kind) => () => command(chosen.includes(kind) ? "unchoose" : "choose", { plant: kind });
  const packet = (kind) => tile(kind, "packet", toggle(kind), el("span.cost", {}, plants[kind].cost));
  const packets = owned.map(packet);

  function mark(kinds) {
    if (String(kinds) === chosen?.toString()) return;
    chosen = kinds;
    packets.forEach((element, index) => (element.ariaPressed = chosen.includes(owned[index])));
    fill(count, text("chooser.bank", { chosen: chosen.length, slots }));
    fill(
      bank,
      Array.from({ length: slots }, (_, slot) => (chosen[slot] ? packet(chosen[slot]) : el("span.slot"))),
    );
  }

  const refuse = (reason) => fill(about, el("em", { role: "alert" }, refusalText(reason)));
  const foes = zombies.map((kind) => tile(kind, "foe"));
  const parts = [
    el("div.choice", {}, count, bank, el("div.packets", {}, packets)),
    el("div.foes", {}, el("h3", {}, text("chooser.zombies")), el("div", {}, foes)),
    about,
  ];
  return { parts, mark, refuse };
}
