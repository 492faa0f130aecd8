const PATIENCE = 60_000;

export class Failure extends Error {
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

// Gives a function of a path under api/ and, for a POST, its body. A Failure's message can be shown as it is.
export function connect(token, onExpired) {
  return async (path, body) => {
    let response, reply;
    try {
      response = await fetch(`api/${path}`, {
        method: body ? "POST" : "GET",
        headers: { Authorization: `Bearer ${encodeURIComponent(token)}`, "Content-Type": "application/json" },
        body: body && JSON.stringify(body),
        signal: AbortSignal.timeout(PATIENCE),
      });
      reply = response.status < 500 ? await response.json() : null;
    } catch {
      throw new Failure(0, "The assistant could not be reached. Check your connection.");
    }
    if (response.ok) return reply;
    if (response.status === 401 || response.status === 403) onExpired();
    if (response.status === 429) throw new Failure(429, "That was too many questions at once. Please wait a minute.");
    throw new Failure(
      response.status,
      reply ? `That did not work: ${reply.detail}.` : "The assistant cannot answer just now.",
    );
  };
}

// Not randomUUID, which a page served over plain HTTP does not have.
export const newRequest = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
