import { api } from "../net/api.js";
import { chooseCampaign, createCampaign, listCampaigns, player } from "../player.js";
import { startOver } from "../router.js";
import { moment, text } from "../text/text.js";
import { actionButton, button, section } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { remote } from "../ui/remote.js";

export function campaignsPart() {
  const rows = (campaigns, reload) => campaigns.map((campaign) => row(campaign, reload));
  const list = remote(listCampaigns, (campaigns, reload) => el("ul.rows", {}, rows(campaigns, reload)));
  return section(
    text("campaigns.title"),
    list.element,
    el("p.muted", {}, text("campaigns.new.help")),
    actionButton(text("campaigns.new"), () => createCampaign().then(startOver)),
  );
}

function row({ id, created_at }, reload) {
  const isCurrent = id === player.campaignId;

  function play() {
    chooseCampaign(id);
    startOver();
  }

  async function remove() {
    if (!(await confirmed(text("campaigns.delete"), text("campaigns.delete.warning")))) return;
    await api.delete(`/v1/campaigns/${id}`);
    await (isCurrent ? startOver() : reload());
  }

  return el(
    "li",
    {},
    el("div", {}, text("campaigns.started", { time: moment(created_at) })),
    isCurrent ? el("span.tag", {}, text("campaigns.current")) : button(text("campaigns.play"), play, { look: "small" }),
    actionButton(text("campaigns.delete"), remove, { look: "square small plain", symbol: "trash" }),
  );
}
