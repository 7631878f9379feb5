// The latest turn laid bare: what the model was sent, what it wrote, and what the fence took out.

import { api } from "../net/api.js";
import { campaignUrl } from "../player.js";
import { problemText, text } from "../text/text.js";
import { section } from "../ui/controls.js";
import { browse } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { remote } from "../ui/remote.js";

export function openInspector() {
  const noneYet = (problem) => (problem.code === "not_found" ? null : Promise.reject(problem));
  const load = () => api.get(campaignUrl("/inspection")).catch(noneYet);
  browse(text("inspect.title"), "wide", remote(load, describeTurn).element);
}

function describeTurn(turn) {
  if (!turn) return el("p.muted", {}, text("inspect.none"));
  const message = ({ role, content }) => [el("h4", {}, text(`inspect.role.${role}`)), el("pre", {}, content)];
  return [
    section(text("inspect.fence"), verdict(turn)),
    section(text("inspect.reply"), el("pre", {}, turn.reply ?? text("inspect.no_reply"))),
    section(text("inspect.prompt"), turn.prompt.map(message)),
  ];
}

function verdict({ code, cuts }) {
  if (code) return el("p.outcome.failed", {}, `${problemText({ code })} (${code})`);
  if (!cuts.length) return el("p.outcome", {}, text("inspect.clean"));
  const cut = ({ part, text: removed }) => el("li", {}, text(`inspect.dropped.${part}`), el("pre", {}, removed));
  return el("ul.cuts", {}, cuts.map(cut));
}
