import { api } from "../net/api.js";
import { player } from "../player.js";
import { startOver } from "../router.js";
import { problemText, text } from "../text/text.js";
import { actionButton, field, form, section } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { tokensPart } from "./tokens.js";

const explain = (problem) => problemText(problem, "password");

export function accountPage() {
  const signOut = actionButton(text("account.sign_out"), () => api.delete("/v1/session").then(startOver));
  const download = el(
    "a.button",
    { href: "/v1/account/export", download: "" },
    icon("download"),
    text("account.export"),
  );
  const deletion = deletionPart();
  return [
    el("p", {}, text("account.signed_in", { name: player.account.name })),
    el("div.actions.start", {}, !player.server.local && signOut, download),
    !player.server.local && passwordPart(() => deletion.replaceWith(deletionPart())),
    tokensPart(),
    deletion,
  ];
}

/** `age` is "current" or "new". */
export function passwordField(name, age) {
  const input = el("input", { name, type: "password", required: true, autocomplete: `${age}-password` });
  const label = text(name === "password" ? "account.password" : `account.password.${age}`);
  return field(label, input, age === "new" && text("account.password.rule"));
}

function passwordPart(onFirstPassword) {
  async function action(values, element) {
    await api.put("/v1/account/password", values);
    player.account.has_password = true;
    if (!("current" in values)) {
      element.prepend(passwordField("current", "current"));
      onFirstPassword();
    }
    element.reset();
    return text("account.password.changed");
  }

  const fields = [player.account.has_password && passwordField("current", "current"), passwordField("new", "new")];
  const label = text("account.password.change");
  return section(label, form({ fields, label, action, explain }));
}

function deletionPart() {
  const label = text("account.delete");

  async function action(values) {
    if (!(await confirmed(label, text("account.delete.warning")))) return;
    await api.delete("/v1/account", values);
    startOver();
  }

  const fields = player.account.has_password && passwordField("password", "current");
  return section(label, form({ fields, label, action, explain, look: "danger" }));
}
