import { sound } from "./audio.js";
import { identify, player, preferredLanguage } from "./player.js";
import { startRouter } from "./router.js";
import { ARCADE_GAMES, arcadeGame, arcadeMenu } from "./screens/arcade.js";
import { signInScreen, troubleScreen } from "./screens/door.js";
import { lawnScreen } from "./screens/lawn.js";
import { mapScreen } from "./screens/map.js";
import { titleScreen } from "./screens/title.js";
import { loadLanguage } from "./text/text.js";

const SCREENS = {
  "": titleScreen,
  map: mapScreen,
  lawn: lawnScreen,
  arcade: arcadeMenu,
  ...Object.fromEntries(ARCADE_GAMES.map((name) => [name, arcadeGame(name)])),
};

async function chooseScreens() {
  try {
    await identify();
    return player.account ? SCREENS : { "": signInScreen };
  } catch (problem) {
    return { "": troubleScreen(problem) };
  }
}

document.addEventListener("click", (event) => event.target.closest("button") && sound.play("click"));
const screens = await chooseScreens();
await loadLanguage(preferredLanguage());
startRouter(screens);
