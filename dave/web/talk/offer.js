import { sound } from "../audio.js";
import { offerLabel, text } from "../text/text.js";
import { button, picture } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";

const PICTURES = {
  cherry_trade: "cherry_bomb",
  no_shovel: "shovel",
  sunflower_gift: "sunflower",
  wallnut_gift: "wall_nut",
  mower_gift: "mower",
  tin: "tin",
};

/** Shows the offer that the server holds, and no other: a model's words alone never put a button here. */
export function offerCard(connection, signal, onAnswered) {
  const element = el("div.offer", { role: "group", "aria-label": text("talk.offer"), "aria-live": "polite" });
  let shown = "";

  const answer = (type) => () => {
    connection.send(type);
    onAnswered?.();
  };

  function follow({ offer }) {
    const label = offer ? offerLabel(offer) : "";
    if (label === shown) return;
    shown = label;
    if (offer) sound.play("offer");
    fill(
      element,
      offer && [
        picture(PICTURES[offer.kind] ?? "sun", 64),
        el("strong", {}, label),
        el(
          "div.answers",
          {},
          button(text("talk.accept"), answer("accept"), { look: "go small" }),
          button(text("talk.decline"), answer("decline"), { look: "small" }),
        ),
      ],
    );
  }

  connection.on("state", follow, signal);
  follow(connection.state);
  return element;
}
