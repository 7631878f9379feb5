import { chooseLanguage } from "../player.js";
import { redraw } from "../router.js";
import { LANGUAGES, language, text } from "../text/text.js";
import { actionButton } from "../ui/controls.js";
import { el } from "../ui/dom.js";

export function languageSwitch() {
  const choice = ([code, name]) =>
    actionButton(name, () => chooseLanguage(code).then(redraw), {
      look: "small",
      lang: code,
      "aria-pressed": code === language(),
    });
  return el(
    "div.segments",
    { role: "group", "aria-label": text("settings.language") },
    Object.entries(LANGUAGES).map(choice),
  );
}
