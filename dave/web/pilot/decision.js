// Draws one decision record. What each option leads to is shown as the model read it, which is in English.

import { hasText, number, percent, problemText, text } from "../text/text.js";
import { gauge } from "../ui/controls.js";
import { el } from "../ui/dom.js";

const NONE = "–";

export function describeDecision(decision) {
  const answered = Object.entries(decision.questions).filter(([id]) => id in decision.answers);
  const shown = answered.length ? answered : Object.entries(decision.questions).slice(0, 1);
  return [
    el("p.decided", { "data-by": decision.by }, text(`pilot.by.${decision.by}`), causeOf(decision)),
    figures(decision),
    decision.reason && el("blockquote", {}, decision.reason),
    shown.map(([id, question]) => describeQuestion(id, question, decision)),
  ];
}

function causeOf({ cause }) {
  if (!cause) return null;
  return el("small", {}, hasText(`pilot.cause.${cause}`) ? text(`pilot.cause.${cause}`) : problemText({ code: cause }));
}

function figures({ confidence, latency_ms, total }) {
  const milliseconds = (value) => number(Math.round(value), { style: "unit", unit: "millisecond" });
  const cost = total.charged
    ? text("account.credits", { amount: number(total.charged) })
    : number(total.cost ?? 0, { style: "currency", currency: "USD", maximumSignificantDigits: 2 });
  const values = {
    confidence: confidence === null ? NONE : percent(confidence),
    latency: latency_ms === null ? NONE : milliseconds(latency_ms),
    decisions: number(total.decisions),
    cost,
  };
  const figure = ([name, value]) => el("div", {}, el("dt", {}, text(`pilot.${name}`)), el("dd", {}, value));
  return el("dl.figures", {}, Object.entries(values).map(figure));
}

function describeQuestion(id, question, decision) {
  const probabilities = decision.answers[id]?.probabilities ?? {};
  const title = hasText(`pilot.question.${id}`)
    ? el("h3", { title: question.instructions }, text(`pilot.question.${id}`))
    : el("h3", { lang: "en" }, question.instructions);
  const bars = optionsOf(question).map((option) =>
    bar(option, probabilities[option.id] ?? 0, question.type === "choice" && option.id === decision.done),
  );
  return el("div.question", {}, title, el("ul", {}, bars));
}

function optionsOf({ type, criteria }) {
  if (type === "choice") return Object.entries(criteria).map(([id, note]) => ({ id, word: id, note }));
  if (type === "score") return criteria.map((word, index) => ({ id: String(index), word }));
  return ["yes", "no"].map((id) => ({ id, word: id }));
}

/** An option is a word such as "wait", or a name and a place such as "sunflower 2,1". */
function optionLabel(option) {
  const [word, ...place] = option.split(" ");
  const key = [`pilot.option.${word}`, `name.${word}`].find(hasText);
  return [key ? text(key) : word, ...place].join(" ");
}

function bar({ word, note }, probability, wasDone) {
  const label = optionLabel(word);
  return el(
    "li",
    { class: wasDone && "done" },
    el("span", {}, label),
    gauge(label, probability),
    el("span", {}, percent(probability)),
    note && el("small", { lang: "en" }, note),
  );
}
