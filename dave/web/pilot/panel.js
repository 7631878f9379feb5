// The pilot's panel: who has the controls, who decides, and the latest decision.

import { hasText, text } from "../text/text.js";
import { button, field, iconButton } from "../ui/controls.js";
import { el, fill, saveFile } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { describeDecision } from "./decision.js";

const MODES = ["off", "advise", "drive"];
// Decisions can come twenty times a second, which nobody can read.
const REDRAW_MS = 250;

export function createPilotPanel(connection, signal) {
  const decider = el(
    "select",
    { onchange: () => setMode(currentMode) },
    connection.deciders.map((id) => el("option", { value: id }, deciderName(id))),
  );
  const modes = MODES.map((mode) => button(text(`pilot.mode.${mode}`), () => setMode(mode), { look: "small" }));
  const report = el("div.decision", {}, el("p.muted", {}, text("pilot.idle")));
  const logButton = () => button(text("pilot.download"), downloadLog, { look: "small", symbol: "download" });
  const toggle = iconButton("pilot", text("pilot.title"), () => setOpen(element.hidden), { "aria-expanded": false });
  const element = el(
    "section.pilot",
    { hidden: true, "aria-label": text("pilot.title") },
    el("h2", {}, text("pilot.title"), el("small.keys", {}, text("pilot.key"))),
    el("div.segments", { role: "group", "aria-label": text("pilot.mode") }, modes),
    field(text("pilot.decider"), decider),
    report,
    logButton(),
  );
  let currentMode;
  let unshown = null;

  function setOpen(isOpen) {
    element.hidden = !isOpen;
    toggle.ariaExpanded = isOpen;
  }

  function setMode(mode) {
    currentMode = mode;
    connection.send("pilot", { mode, decider: decider.value });
  }

  function handOver() {
    setOpen(true);
    setMode(currentMode === "drive" ? "off" : "drive");
  }

  async function downloadLog() {
    if (!connection.send("pilot_log")) return;
    const { text: log } = await connection.next("pilot_log");
    if (log) saveFile(`${connection.game}-pilot.jsonl`, log);
    else toast(text("pilot.no_log"));
  }

  function follow({ pilot }) {
    currentMode = pilot.mode;
    modes.forEach((choice, index) => (choice.ariaPressed = MODES[index] === pilot.mode));
    toggle.classList.toggle("active", pilot.mode !== "off");
    decider.value = pilot.decider;
  }

  function redraw() {
    fill(report, describeDecision(unshown));
    unshown = null;
  }

  function onDecision({ decision }) {
    if (!unshown) setTimeout(redraw, REDRAW_MS);
    unshown = decision;
  }

  connection.on("state", follow, signal);
  connection.on("decision", onDecision, signal);
  follow(connection.state);
  // A game's last sheet covers the panel, so it needs a button of its own.
  return { element, toggle, handOver, offerLog: () => !element.hidden && logButton() };
}

function deciderName(id) {
  return hasText(`pilot.decider.${id}`) ? text(`pilot.decider.${id}`) : id;
}
