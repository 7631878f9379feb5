// The player's own provider keys. A key is sent once, to be checked and stored, and never comes back.

import { api } from "../net/api.js";
import { player, prefer, preferences } from "../player.js";
import { problemText, text } from "../text/text.js";
import { actionButton, field, form } from "../ui/controls.js";
import { el, fill, uniqueId } from "../ui/dom.js";
import { toast } from "../ui/toast.js";

const PLAIN_TEXT = { autocomplete: "off", autocapitalize: "none", spellcheck: "false" };

/** `held` lists the providers that have a key; `reload` redraws the picker. */
export function ownKeys(held, reload) {
  const { providers } = player.server;
  const select = el(
    "select",
    { onchange: showForm },
    providers.map(({ id, label }) => el("option", { value: id }, label)),
  );
  const formPlace = el("div");

  function showForm() {
    fill(formPlace, keyForm(providers[select.selectedIndex], reload));
  }

  showForm();
  return [
    el("p.muted", {}, text("keys.why")),
    providers.filter(({ id }) => held.includes(id)).map((provider) => heldKey(provider, reload)),
    el(
      "details.add-key",
      { open: held.length === 0 },
      el("summary", {}, text("keys.add")),
      field(text("keys.provider"), select),
      formPlace,
    ),
  ];
}

function keyForm(provider, reload) {
  const key = el("input", { name: "key", type: "password", required: provider.hosted, ...PLAIN_TEXT });
  const address = el("input", { name: "api_base", type: "url", required: provider.id !== "ollama", ...PLAIN_TEXT });

  async function action(values) {
    const model = values.model.trim();
    await api.put(`/v1/keys/${provider.id}`, { key: values.key, model, api_base: values.api_base || null });
    await use(provider, model, reload);
  }

  return form({
    fields: [
      !provider.hosted && field(text("keys.address"), address, text(`keys.address.${provider.id}`)),
      field(text(provider.hosted ? "keys.key" : "keys.key_optional"), key),
      modelField(provider),
    ],
    label: text("keys.check"),
    action,
    explain: (problem) => problemText(problem, "key"),
  });
}

function heldKey(provider, reload) {
  async function remove() {
    await api.delete(`/v1/keys/${provider.id}`);
    if (modelOn(provider)) await prefer({ model: null });
    await reload();
  }

  return el(
    "div.held-key",
    { role: "group", "aria-label": provider.label },
    el("strong", {}, text("keys.held", { provider: provider.label })),
    actionButton(text("keys.remove"), remove, { look: "small danger", symbol: "trash" }),
    form({
      fields: modelField(provider),
      label: text("keys.use"),
      action: ({ model }) => use(provider, model.trim(), reload),
    }),
  );
}

function modelField(provider) {
  const suggestions = el(
    "datalist",
    { id: uniqueId() },
    provider.suggested.map((value) => el("option", { value })),
  );
  const value = modelOn(provider) ?? provider.suggested[0];
  const name = el("input", { name: "model", list: suggestions.id, value, required: true, ...PLAIN_TEXT });
  return [field(text("keys.model"), name), suggestions];
}

/** The name of the model in use, if it is one of this provider's. */
function modelOn({ id }) {
  const { model } = preferences();
  return model?.startsWith(`${id}/`) ? model.slice(id.length + 1) : null;
}

async function use(provider, name, reload) {
  await prefer({ model: `${provider.id}/${name}` });
  toast(text("keys.in_use", { model: name }));
  await reload();
}
