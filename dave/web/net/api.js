/** A refusal with a stable code, which the page words in the player's language. */
export class Problem extends Error {
  constructor({ code, detail = "", retry_after }) {
    super(detail);
    Object.assign(this, { code, detail, retry_after });
  }
}

async function request(method, url, body) {
  const json = body && { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const response = await fetch(url, { method, ...json }).catch(() => {
    throw new Problem({ code: "offline" });
  });
  if (response.status === 204) return null;
  // A proxy in front of the server answers its own errors in HTML.
  const answer = await response.json().catch(() => {
    throw new Problem({ code: "unavailable" });
  });
  if (!response.ok) throw new Problem({ code: "unavailable", ...answer });
  return answer;
}

export const api = {
  get: (url) => request("GET", url),
  post: (url, body) => request("POST", url, body),
  put: (url, body) => request("PUT", url, body),
  patch: (url, body) => request("PATCH", url, body),
  delete: (url, body) => request("DELETE", url, body),
};
