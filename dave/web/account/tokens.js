import { api } from "../net/api.js";
import { moment, text } from "../text/text.js";
import { actionButton, field, form, section } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";
import { remote } from "../ui/remote.js";

export function tokensPart() {
  const fresh = el("div");
  const list = remote(() => api.get("/v1/tokens"), renderTokens);
  const label = el("input", { name: "label", required: true, maxlength: 80, autocomplete: "off" });

  async function action(values, element) {
    const { token } = await api.post("/v1/tokens", values);
    const secret = el("input", { readonly: true, value: token });
    fill(fresh, field(text("tokens.fresh"), secret, text("tokens.fresh.help")));
    secret.focus();
    secret.select();
    element.reset();
    await list.reload();
  }

  return section(
    text("tokens.title"),
    el("p.muted", {}, text("tokens.why")),
    list.element,
    form({ fields: field(text("tokens.label"), label), label: text("tokens.create"), action }),
    fresh,
  );
}

function renderTokens({ items }, reload) {
  const row = ({ id, label, created_at }) =>
    el(
      "li",
      {},
      el("div", {}, el("strong", {}, label || text("tokens.unnamed")), el("small", {}, moment(created_at))),
      actionButton(text("tokens.revoke"), () => api.delete(`/v1/tokens/${id}`).then(reload), { look: "small danger" }),
    );
  return el("ul.rows", {}, items.map(row));
}
