import { api } from "../net/api.js";
import { moment, number, problemText, text } from "../text/text.js";
import { actionButton } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { remote } from "../ui/remote.js";

const COLUMNS = ["call", "tokens", "charged"];

export const usagePage = () => remote(() => api.get("/v1/usage"), renderUsage).element;

function renderUsage(firstPage) {
  if (!firstPage.items.length) return el("p.muted", {}, text("usage.none"));
  const rows = el("tbody");
  const older = actionButton(text("usage.older"), async () => add(await api.get(`/v1/usage?before=${cursor}`)));
  let cursor;

  function add({ items, next }) {
    rows.append(...items.map(row));
    cursor = next;
    older.hidden = next === null;
  }

  add(firstPage);
  const headings = COLUMNS.map((name) => el("th", { scope: "col" }, text(`usage.${name}`)));
  return [el("table", {}, el("thead", {}, el("tr", {}, headings)), rows), older];
}

function row({ created_at, model, purpose, status, code, input_tokens, output_tokens, charged }) {
  return el(
    "tr",
    {},
    el(
      "td",
      {},
      el("strong", {}, model),
      el("small", {}, `${moment(created_at)} · ${text(`usage.purpose.${purpose}`)}`),
      status === "unheard" && el("small.unheard", {}, text("usage.unheard", { reason: problemText({ code }) })),
    ),
    el("td", {}, `${number(input_tokens)} + ${number(output_tokens)}`),
    el("td", {}, number(charged)),
  );
}
