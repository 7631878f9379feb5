// Every word the player sees: the page's own from this folder, Dave's lines and all names from his mod.

import { api } from "../net/api.js";

export const MOD_ID = "crazy-dave";
export const LANGUAGES = { en: "English", es: "Español", zh: "中文" };

const BOOKS = ["page", "problems", "almanac"];

let current = "en";
let phrases = {};
let mod;

export const language = () => current;

export async function loadLanguage(code) {
  const [modView, ...books] = await Promise.all([
    api.get(`/v1/mods/${MOD_ID}?language=${code}`),
    ...BOOKS.map((book) => api.get(`/static/text/${code}/${book}.json`)),
  ]);
  const names = Object.entries(modView.names).map(([id, name]) => [`name.${id}`, name]);
  phrases = Object.assign(Object.fromEntries(names), ...books);
  mod = modView;
  current = code;
  document.documentElement.lang = code === "zh" ? "zh-Hans" : code;
}

function fillIn(template, values = {}) {
  return template.replace(/\{(\w+)\}/g, (gap, name) => values[name] ?? gap);
}

export const hasText = (key) => key in phrases;

export function text(key, values) {
  if (!hasText(key)) console.error(`No ${current} text for ${key}`);
  return fillIn(phrases[key] ?? key, values);
}

export const nameOf = (id) => text(`name.${id}`);

/** All of one of Dave's written speeches, in order. */
export const speech = (key) => mod.lines[key] ?? [];

/** One of the variants of a written line, or null if the mod has none. */
export function line(key, values) {
  const variants = speech(key);
  return variants.length ? fillIn(variants[Math.floor(Math.random() * variants.length)], values) : null;
}

export const offerLabel = ({ kind, price }) => fillIn(mod.offers[kind] ?? kind, { price });

/** Words a problem by its code. A `context` such as "sign_in" may have a more exact wording of its own. */
export function problemText({ code, retry_after }, context) {
  const key = [`problem.${context}.${code}`, `problem.${code}`].find(hasText) ?? "problem.unknown";
  const wait = retry_after ? ` ${text("problem.wait", { time: duration(retry_after) })}` : "";
  return text(key, { code }) + wait;
}

export function refusalText(reason) {
  return text(hasText(`refusal.${reason}`) ? `refusal.${reason}` : "refusal.other");
}

export const number = (value, options) => new Intl.NumberFormat(current, options).format(value);

export const percent = (share) => number(share, { style: "percent" });

export const megabytes = (bytes) => number(Math.round(bytes / 1e6), { style: "unit", unit: "megabyte" });

export function duration(seconds) {
  const [unit, size] = seconds >= 7200 ? ["hour", 3600] : seconds >= 300 ? ["minute", 60] : ["second", 1];
  return number(seconds / size, { style: "unit", unit, maximumFractionDigits: size === 1 ? 1 : 0 });
}

export const moment = (epochSeconds) =>
  new Date(epochSeconds * 1000).toLocaleString(current, { dateStyle: "medium", timeStyle: "short" });
