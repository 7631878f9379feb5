// Dave's notebook, which the player can read, pin notes in, prune and export.

import { api } from "../net/api.js";
import { campaignUrl } from "../player.js";
import { hasText, nameOf, offerLabel, text } from "../text/text.js";
import { button, field, form, gauge, iconButton, outcomeLine } from "../ui/controls.js";
import { browse, confirmed } from "../ui/dialog.js";
import { el, saveFile } from "../ui/dom.js";
import { remote } from "../ui/remote.js";

const PIN_LENGTH = 180;

const ENTRIES = {
  pins: (pin) => pin,
  quotes: (quote) => el("q", {}, quote),
  milestones: describeEvent,
  receipts: describeEvent,
  turns: (turn) => [turn.player && spoken("talk.you", turn.player), spoken("talk.dave", turn.text)],
};

export function openNotebook() {
  const outcome = outcomeLine();
  const page = remote(
    () => api.get(campaignUrl("/notebook")),
    (notebook, reload) => renderNotebook(notebook, reload, outcome),
  );
  browse(text("notebook.title"), "notebook", outcome.element, page.element);
}

function renderNotebook(notebook, reload, outcome) {
  const { revision } = notebook;
  // Entries are named by position, so after a conflict the player must see the new page before choosing again.
  const edit = (request) => outcome.run(() => request.finally(reload).then(() => null));
  const forget = (list, index) => edit(api.post(campaignUrl("/notebook/forget"), { revision, list, index }));
  const unpin = (index) => edit(api.delete(campaignUrl(`/notebook/pins/${index}?revision=${revision}`)));

  async function forgetAll() {
    if (await confirmed(text("notebook.forget_all"), text("notebook.forget_all.warning"))) forget();
  }

  function part(list) {
    const remove = (index) =>
      list === "pins"
        ? iconButton("close", text("notebook.unpin"), () => unpin(index), { look: "small plain" })
        : iconButton("trash", text("notebook.forget"), () => forget(list, index), { look: "small plain" });
    const rows = notebook[list].map((entry, index) => el("li", {}, el("div", {}, ENTRIES[list](entry)), remove(index)));
    return el(
      `section.part.${list}`,
      {},
      el("h3", {}, text(`notebook.${list}`)),
      rows.length ? el("ul.rows", {}, rows.reverse()) : el("p.muted", {}, text(`notebook.${list}.empty`)),
      list === "pins" && pinForm(revision, reload),
    );
  }

  const save = () => saveFile("dave-notebook.json", JSON.stringify(notebook, null, 2));
  return [
    el("div.feelings", {}, feeling("affection", notebook), feeling("irritation", notebook)),
    Object.keys(ENTRIES).map(part),
    el(
      "div.actions",
      {},
      button(text("notebook.export"), save, { symbol: "download" }),
      button(text("notebook.forget_all"), forgetAll, { look: "danger", symbol: "trash" }),
    ),
  ];
}

function pinForm(revision, reload) {
  const note = el("input", { name: "note", required: true, maxlength: PIN_LENGTH, autocomplete: "off" });
  const pin = (basis) => api.post(campaignUrl("/notebook/pins"), { revision: basis, text: note.value });

  async function pinAgain(problem) {
    if (problem.code !== "revision_conflict") throw problem;
    await pin((await api.get(campaignUrl("/notebook"))).revision);
  }

  const action = () => pin(revision).catch(pinAgain).then(reload);
  return form({ fields: field(text("notebook.new_pin"), note), label: text("notebook.pin"), action });
}

function feeling(name, notebook) {
  const label = text(`notebook.${name}`);
  return el(`div.${name}`, {}, el("strong", {}, label), gauge(label, notebook[name] / 100));
}

function spoken(speaker, words) {
  return el("p", {}, el("b", {}, `${text(speaker)} `), words);
}

function describeEvent({ level, kind, subject, amount, text: english }) {
  const tag = level && el("span.tag", {}, level);
  if (!hasText(`event.${kind}`)) return [tag, english];
  const about = kind.startsWith("offer_") ? offerLabel({ kind: subject, price: amount }) : subject && nameOf(subject);
  return [tag, text(`event.${kind}`, { subject: about, amount })];
}
