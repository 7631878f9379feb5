// The model picker: the server's models with their prices, then any model on the player's own keys.

import { api } from "../net/api.js";
import { player, prefer, preferences } from "../player.js";
import { number, text } from "../text/text.js";
import { section } from "../ui/controls.js";
import { browse } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { remote } from "../ui/remote.js";
import { toastProblem } from "../ui/toast.js";
import { ownKeys } from "./keys.js";

export const openModelPicker = () => browse(text("models.title"), "", modelPicker());

export const modelPicker = () => remote(() => api.get("/v1/models"), renderPicker).element;

/** The catalogue's entry for the player's model; undefined for a model on their own key. */
export function modelInUse({ items, default: usual }) {
  return items.find(({ id }) => id === (preferences().model ?? usual));
}

function renderPicker(catalogue, reload) {
  const { model: picked } = preferences();
  const choices = catalogue.items.map((model) =>
    // The default is stored as null, so that it follows the server when that changes.
    choice(model.id === catalogue.default ? null : model.id, model.name, terms(model), model === modelInUse(catalogue)),
  );
  if (!modelInUse(catalogue)) choices.push(choice(picked, picked, text("models.on_own_key"), true));
  const balance = text("account.credits", { amount: number(catalogue.balance) });
  return [
    player.server.disabled && el("p.outcome.failed", {}, text("problem.disabled")),
    el(
      "fieldset.models",
      {},
      el("legend", {}, text("models.pick"), el("span.tag", {}, text("models.balance", { balance }))),
      choices,
    ),
    section(text("keys.title"), ownKeys(catalogue.own_keys, reload)),
  ];
}

function choice(model, name, details, checked) {
  const radio = el("input", {
    type: "radio",
    name: "model",
    checked,
    onchange: () => prefer({ model }).catch(toastProblem),
  });
  return el("label.model", {}, radio, el("strong", {}, name), el("small", {}, details));
}

function terms({ free, embedded, input_price, output_price, languages }) {
  const price = text("models.price", { input: number(input_price), output: number(output_price) });
  const names = new Intl.DisplayNames(document.documentElement.lang, { type: "language" });
  return [
    free ? text("models.free") : price,
    embedded && text("models.embedded"),
    languages && text("models.languages", { languages: languages.map((code) => names.of(code)).join(", ") }),
  ]
    .filter(Boolean)
    .join(" · ");
}
