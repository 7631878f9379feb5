// Who is playing, on which server and in which campaign, and what they prefer.

import { api } from "./net/api.js";
import { LANGUAGES, MOD_ID, language, loadLanguage } from "./text/text.js";

export const player = { server: null, account: null, campaignId: null };

/** Fires "change" after the account's settings have been saved. */
export const preferenceEvents = new EventTarget();

export const campaignUrl = (path = "") => `/v1/campaigns/${player.campaignId}${path}`;

/** Learns the server and the account, which is null for a visitor who has not signed in. */
export async function identify() {
  const signedOut = (problem) => (problem.code === "unauthorized" ? null : Promise.reject(problem));
  [player.server, player.account] = await Promise.all([api.get("/v1/server"), api.get("/v1/account").catch(signedOut)]);
  if (player.account) player.campaignId = await currentCampaign();
}

export function preferredLanguage() {
  const wishes = [player.account?.settings.language, localStorage.getItem("language"), ...navigator.languages];
  return wishes.map((tag) => tag?.slice(0, 2)).find((code) => code in LANGUAGES) ?? "en";
}

export async function chooseLanguage(code) {
  await loadLanguage(code);
  localStorage.setItem("language", code);
  if (player.account) await prefer({ language: code });
}

export function preferences() {
  const { model, proactive } = player.account.settings;
  return { language: language(), model, proactive };
}

export async function prefer(settings) {
  player.account = await api.patch("/v1/account/settings", settings);
  preferenceEvents.dispatchEvent(new Event("change"));
}

export async function listCampaigns() {
  const { items } = await api.get("/v1/campaigns");
  return items.filter((campaign) => campaign.mod === MOD_ID);
}

export async function createCampaign() {
  const { id } = await api.post("/v1/campaigns", { mod: MOD_ID });
  chooseCampaign(id);
  return id;
}

export function chooseCampaign(id) {
  localStorage.setItem("campaign", id);
}

async function currentCampaign() {
  const ids = (await listCampaigns()).map((campaign) => campaign.id);
  return ids.find((id) => id === localStorage.getItem("campaign")) ?? ids[0] ?? createCampaign();
}
