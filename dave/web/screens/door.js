// What a visitor sees before they are let in.

import { passwordField } from "../account/account.js";
import { api } from "../net/api.js";
import { player } from "../player.js";
import { problemText, text } from "../text/text.js";
import { button, field, form } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { tabs } from "../ui/tabs.js";
import { frontLawn } from "./scenery.js";

const enter = () => location.reload();

export function signInScreen({ show }) {
  show(frontLawn(text("door.greeting"), el("div.paper", {}, doorway(player.server))));
}

export const troubleScreen =
  (problem) =>
  ({ show }) => {
    const retry = button(text("common.retry"), enter, { look: "go", autofocus: true });
    show(frontLawn(text("door.trouble"), el("p.paper", {}, problemText(problem)), retry));
  };

function doorway({ local, signup }) {
  if (local) return el("p", {}, text("door.use_link"));
  const signIn = () => credentials("sign_in", "/v1/session", passwordField("password", "current"));
  const signUp = () => credentials("sign_up", "/v1/accounts", passwordField("password", "new"));
  if (!signup) return [signIn(), el("p.muted", {}, text("door.closed"))];
  return tabs([
    [text("door.sign_in"), signIn],
    [text("door.sign_up"), signUp],
  ]);
}

function credentials(purpose, url, password) {
  const name = el("input", { name: "name", required: true, autocomplete: "username", autocapitalize: "none" });
  return form({
    fields: [field(text("door.name"), name), password],
    label: text(`door.${purpose}`),
    action: (values) => api.post(url, values).then(enter),
    explain: (problem) => problemText(problem, purpose),
  });
}
