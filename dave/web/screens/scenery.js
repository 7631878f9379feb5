// The two settings that menus stand in.

import { languageSwitch } from "../account/language.js";
import { sound } from "../audio.js";
import { go } from "../router.js";
import { createSpeaker } from "../talk/speaker.js";
import { text } from "../text/text.js";
import { backdrop, iconButton, picture } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { bindKeys } from "../ui/shortcuts.js";

const CAST = ["sunflower", "cone", "peashooter", "bucket"];

/** The front lawn, with the game's name, Dave saying `words`, and `content` on a signboard. */
export function frontLawn(words, ...content) {
  const dave = createSpeaker();
  dave.setMood("cheerful");
  dave.element.addEventListener("click", () => {
    dave.bonk();
    sound.play("bonk");
  });
  return el(
    "div.front",
    {},
    backdrop("day"),
    el("div.logo", {}, el("h1", {}, text("talk.dave")), el("p", {}, text("title.tagline"))),
    el("div.host", {}, el("p.greeting", {}, words), dave.element),
    el("div.signboard", {}, content, languageSwitch()),
    el(
      "div.cast",
      {},
      CAST.map((id) => picture(id, 160)),
    ),
    el("small.credit", {}, text("title.fan_project")),
  );
}

/** A titled screen with a way back to the title. */
export function menuScreen({ title, scene, tools, signal }, ...content) {
  const back = () => go("");
  bindKeys({ escape: back }, signal);
  sound.setMusic("menu");
  return el(
    "div.menu",
    {},
    backdrop(scene),
    el("div.toolbar", {}, iconButton("back", text("common.to_title"), back), el("h1", {}, title), tools),
    el("div.menu-body", {}, content),
  );
}
