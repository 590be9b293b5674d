// Calls to the daemon that served the page. Paths are relative, so it works behind a proxy.
import { askForToken, currentToken } from "./token.js";

const TIMEOUT_MS = 30_000;
const LATE_MS = 2500;

/** A call that failed. Its `status` is 0 if there was no answer. */
export class Failure extends Error {
  /**
   * @param {number} status
   * @param {string} detail
   * @param {string} [pointer]
   */
  constructor(status, detail, pointer = "") {
    super(detail);
    this.status = status;
    this.pointer = pointer;
  }
}

/** @param {unknown} thrown */
export const asFailure = (thrown) =>
  thrown instanceof Failure
    ? thrown
    : new Failure(0, thrown instanceof Error ? thrown.message : String(thrown));

/** @param {string} id */
export const worldPath = (id) => `v1/worlds/${encodeURIComponent(id)}`;

/**
 * Asks for a token for as long as the daemon wants another.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {() => void} [late] Called if the answer keeps us waiting.
 * @returns {Promise<Response>}
 */
export async function send(method, path, body, late = () => {}) {
  for (;;) {
    const token = currentToken();
    const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
    if (body !== undefined) headers.set("Content-Type", "application/json");
    const timer = setTimeout(late, LATE_MS);
    const response = await fetch(path, {
      method,
      headers,
      body: body === undefined ? null : JSON.stringify(body),
      cache: "no-store",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    })
      .catch(() => {
        throw new Failure(0, "The daemon does not answer.");
      })
      .finally(() => clearTimeout(timer));
    if (response.ok) return response;
    /** @type {Partial<Api.Problem>} */
    const problem = await response.json().catch(() => ({}));
    if (response.status !== 401) {
      const detail = problem.detail ?? `The answer was ${response.status} ${response.statusText}.`;
      throw new Failure(response.status, detail, problem.pointer);
    }
    if (token === currentToken()) await askForToken(token ? "That token was refused." : "");
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 */
export const call = async (method, path, body) => (await send(method, path, body)).json();

/**
 * @param {string} id
 * @param {Partial<Api.View>} request
 * @returns {Promise<Api.ViewReply>}
 */
export const glance = (id, request) =>
  call("POST", `${worldPath(id)}/view`, { max_events: 0, max_bullets: 0, ...request });
