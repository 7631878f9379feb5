// One streamed turn with Crazy Dave, on Node 18 or later and with no packages.
//
//   DAVE_URL=http://127.0.0.1:8000 DAVE_TOKEN=... node talk.mjs "I am out of sun!"

import { randomUUID } from "node:crypto";

const { DAVE_URL = "http://127.0.0.1:8000", DAVE_TOKEN } = process.env;
const message = process.argv[2] ?? "I am out of sun!";

// A real game sends what is on its screen, in the shape that its mod describes.
const snapshot = {
  level: "1-2",
  wave: 2,
  waves: 6,
  difficulty: "easy",
  sun: 25,
  scene: "day",
  fog: false,
  storm: false,
  graves: 0,
  craters: 0,
  rows: [{ row: 2, water: false, mower: true, verdict: "pressed" }],
  plants: [{ kind: "peashooter", row: 2, col: 0, health: 100 }],
  zombies: [{ kind: "basic", row: 2, count: 2 }],
  seeds: ["peashooter", "sunflower"],
  owned: ["peashooter", "sunflower"],
  met: ["basic"],
  events: [],
};

function failure({ code, detail }) {
  return new Error(`${code}: ${detail}`);
}

async function post(path, body, accept = "application/json") {
  const response = await fetch(`${DAVE_URL}/v1${path}`, {
    method: "POST",
    headers: { Authorization: `Bearer ${DAVE_TOKEN}`, "Content-Type": "application/json", Accept: accept },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw failure(await response.json());
  return response;
}

async function* serverSentEvents(response) {
  let pending = "";
  for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
    const blocks = (pending + text).split("\n\n");
    pending = blocks.pop();
    for (const block of blocks) {
      const event = /^event: (\w+)\ndata: (.*)$/s.exec(block);
      if (event) yield { name: event[1], data: JSON.parse(event[2]) };
    }
  }
}

async function takeTurn(campaign, turn, onSentence) {
  const response = await post(`/campaigns/${campaign.id}/turns`, turn, "text/event-stream");
  for await (const { name, data } of serverSentEvents(response)) {
    if (name === "sentence") onSentence(data.text);
    if (name === "done") return data;
    if (name === "error") throw failure(data);
  }
  throw new Error("The connection broke. Send the same request_id again.");
}

async function main() {
  const campaign = await (await post("/campaigns", { mod: "crazy-dave" })).json();
  const turn = {
    request_id: randomUUID(),
    revision: campaign.revision,
    message,
    snapshot,
    offers: [{ kind: "sun_gift" }],
  };
  // Sentences are provisional. The answer's text replaces them, and an error withdraws them.
  const answer = await takeTurn(campaign, turn, (text) => console.log(`... ${text.trim()}`));
  console.log(`Dave (${answer.mood}): ${answer.text}`);

  if (answer.offer) {
    // The game, not Dave, applies an offer, and then tells him what became of it.
    console.log(`You take the offer: ${answer.offer.kind}`);
    await post(`/campaigns/${campaign.id}/offer-outcomes`, { kind: answer.offer.kind, outcome: "taken" });
  }
}

main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
