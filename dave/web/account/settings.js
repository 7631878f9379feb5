import { isMuted, setMuted } from "../audio.js";
import { player, prefer, preferences } from "../player.js";
import { problemText, text } from "../text/text.js";
import { checkbox, field, form, section } from "../ui/controls.js";
import { browse } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { tabs } from "../ui/tabs.js";
import { toastProblem } from "../ui/toast.js";
import { accountPage } from "./account.js";
import { campaignsPart } from "./campaigns.js";
import { modelPicker } from "./models.js";
import { usagePage } from "./usage.js";

export function openSettings() {
  const pages = tabs([
    [text("settings.game"), gamePage],
    [text("models.title"), () => [modelPicker(), outputLimitPart()]],
    [text("usage.title"), usagePage],
    [text("account.title"), accountPage],
  ]);
  browse(text("settings.title"), "tall", pages);
}

function gamePage() {
  return [
    checkbox(text("settings.sound"), !isMuted(), (on) => setMuted(!on)),
    checkbox(text("settings.proactive"), preferences().proactive, (proactive) =>
      prefer({ proactive }).catch(toastProblem),
    ),
    el("p.muted", {}, text("settings.proactive.help")),
    campaignsPart(),
  ];
}

function outputLimitPart() {
  const limit = el("input", { type: "number", required: true, value: player.account.settings.output_limit });

  async function action() {
    await prefer({ output_limit: limit.valueAsNumber });
    return text("common.saved");
  }

  return section(
    text("settings.output_limit"),
    form({
      fields: field(text("settings.output_limit.tokens"), limit, text("settings.output_limit.help")),
      label: text("common.save"),
      action,
      explain: (problem) => problemText(problem, "output_limit"),
    }),
  );
}
