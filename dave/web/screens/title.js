import { modelNotice } from "../account/model-notice.js";
import { openSettings } from "../account/settings.js";
import { sound } from "../audio.js";
import { connectTo } from "../game/live.js";
import { go } from "../router.js";
import { line, text } from "../text/text.js";
import { button } from "../ui/controls.js";
import { openAlmanac } from "./almanac.js";
import { frontLawn } from "./scenery.js";

export function titleScreen({ show, signal }) {
  // Connecting takes the lawn from any other tab, so the title waits until the player asks for it.
  const adventure = async () => go((await connectTo("lawn")).state.playing ? "lawn" : "map");
  const almanac = async () => openAlmanac(await connectTo("lawn"));
  sound.setMusic("menu");
  show(
    frontLawn(
      line("greeting"),
      button(text("title.adventure"), adventure, { look: "go big", symbol: "play", autofocus: true }),
      button(text("arcade.title"), () => go("arcade"), { symbol: "joystick" }),
      button(text("almanac.title"), almanac, { symbol: "book" }),
      button(text("settings.title"), openSettings, { symbol: "settings" }),
      modelNotice(signal),
    ),
  );
}
