// Requests, and what to do when they fail.

import { host, silentText } from "./host.js";

/** The page's own words for remedies. An empty text means that the remedy has a button, or is followed without
 * asking.
 * @type {Record<string, (argument: string) => string>} */
const REMEDIES = {
  ruling: () => "",
  "use-new-name": () => "",
  insert: () => "If this entry was missed, tap the entry that it followed, and then “Add after”.",
  unarchive: () => "To change it, tap “Bring it back” at the top of the page.",
  partial: () => "To import the rest, tick “Keep what can be read”.",
  audit: () => "The Audit tab shows what is wrong.",
  trust: (game) =>
    host.isApp
      ? "To decide, tap “Read the rules” at the top of the game."
      : `They can be trusted only on the computer that holds the log, with: tablelog rules trust "${game}"`,
  "add-rules": () =>
    host.isApp
      ? "To add a file of rules, choose it in Import. Its name must end in .py."
      : "A file of rules can be added only on the computer that holds the log.",
};

/** @param {string} message @param {Remedy | null} [remedy] */
export function withRemedy(message, remedy) {
  const words = remedy && (REMEDIES[remedy.action]?.(remedy.argument || "GAME") ?? remedy.words);
  return words ? `${message}\n${words}` : message;
}

export class Refused extends Error {
  /** @param {number} status
   * @param {{ code: string, message: string, remedy?: Remedy | null, ruling?: string | null, renamed?: string }} body */
  constructor(status, body) {
    super(withRemedy(body.message, body.remedy));
    this.status = status;
    this.code = body.code;
    this.ruling = body.ruling ?? null;
    this.renamed = body.renamed;
  }
}

/** Whether an error is a refusal, which is final. Any other, such as a lost connection or token, is worth a retry.
 * @param {unknown} error @returns {error is Refused} */
export const isFinal = (error) =>
  error instanceof Refused && error.status < 500 && ![401, 403, 429].includes(error.status) && !error.renamed;

/** Whether a request failed because the branch has been written to since the head that it named.
 * @param {unknown} error */
export const hasMoved = (error) => error instanceof Refused && error.code === "conflict";

/** Turn the refusal of untrusted rule code into null, and throw any other error. @param {unknown} error */
export function nullIfUntrusted(error) {
  if (error instanceof Refused && error.code === "untrusted") return null;
  throw error;
}

/** Timeouts in ms: for a question about one position, for work on a whole game, and for a caller with its own clock. */
export const PATIENCE = { quick: 4000, long: 120_000, endless: 86_400_000 };

/** @typedef {{ signal?: AbortSignal, patience?: number }} Wait `signal` is that of the view or dialog which asks. */

/** Listen for a game being renamed, which any answer may report.
 * @param {(old: string, name: string) => void} listener */
export const onRenamed = (listener) =>
  addEventListener("renamed", (event) => {
    const [old, name] = /** @type {CustomEvent} */ (event).detail;
    listener(old, name);
  });

/** @param {string} path @param {RequestInit} request @param {Wait} wait */
async function call(path, request, { signal, patience = PATIENCE.long }, isFile = false) {
  const signals = [AbortSignal.timeout(patience), signal ?? []].flat();
  let response;
  let body;
  try {
    response = await host.send(path, { ...request, signal: AbortSignal.any(signals) });
    body = isFile && response.ok ? { file: await response.blob(), headers: response.headers } : await response.json();
  } catch {
    throw new Error(silentText());
  }
  if (body.renamed && !response.ok) {
    const detail = [decodeURIComponent(path.split("/")[1] ?? ""), body.renamed];
    dispatchEvent(new CustomEvent("renamed", { detail }));
  }
  if (!response.ok) throw new Refused(response.status, body);
  return body;
}

/** @param {string} path @param {Record<string, string | number | boolean | undefined>} query */
export function withQuery(path, query) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return `${path}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

/** @param {string} path @param {Record<string, string | number | boolean | undefined>} query @param {Wait} wait */
export const get = (path, query = {}, wait = {}) => call(withQuery(path, query), {}, wait);

/** @param {string} path @param {Record<string, string>} query @param {Wait} wait
 * @returns {Promise<{ file: Blob, headers: Headers }>} */
export const getFile = (path, query, wait) => call(withQuery(path, query), {}, wait, true);

/** @param {string} path @param {object} body @param {Wait} wait */
export function post(path, body, wait = {}) {
  const headers = { "Content-Type": "application/json" };
  return call(path, { method: "POST", headers, body: JSON.stringify(body) }, wait);
}

/** @param {ArrayBuffer} file @param {Record<string, string | boolean | undefined>} query @param {Wait} wait */
export function upload(file, query, wait, path = "import") {
  return call(withQuery(path, query), { method: "POST", body: file }, wait);
}

/** @param {string} game @param {string} part */
export const gamePath = (game, part) => `games/${encodeURIComponent(game)}/${part}`;

/** An idempotency key. `crypto.randomUUID` is missing from a page on plain HTTP. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

const RETRY_MS = 1000;

/** The timeout to use after a request that took `ms`. It drops a request that hangs, but lets a slow one through.
 * @param {number} ms */
export const patienceAfter = (ms) => Math.min(Math.max(PATIENCE.quick, Math.round(2 * ms)), PATIENCE.long);

/** Retry until there is an answer or a refusal, or `signal` aborts. A write must use the same key for every try.
 * `ask` is given a timeout that suits a quick request.
 * @template T @param {(patience: number) => Promise<T>} ask
 * @param {AbortSignal} signal @param {(error: Error) => void} onDelay */
export async function insist(ask, signal, onDelay = () => {}) {
  let patience = PATIENCE.quick;
  for (;;) {
    const began = performance.now();
    try {
      return await ask(patience);
    } catch (error) {
      if (isFinal(error) || signal.aborted) throw error;
      onDelay(/** @type {Error} */ (error));
    }
    patience = patienceAfter(performance.now() - began);
    await pause(RETRY_MS);
    signal.throwIfAborted();
  }
}

/** With a `seat`, secret hands show only what it knew.
 * @param {string} game @param {string} [seat] @returns {GameReader} */
export function serverSource(game, seat) {
  return {
    game,
    frame: (branch, at, wait, head) => get(gamePath(game, "state"), { branch, at, head, seat }, wait),
    story: (branch, wait) => get(gamePath(game, "story"), { branch, seat }, wait),
    branches: (wait) => get(gamePath(game, "branches"), { archived: true }, wait),
    diff: (left, right, wait) => get(gamePath(game, "diff"), { left, right, seat }, wait),
    audit: (wait) => get(gamePath(game, "audit"), {}, wait),
  };
}

/** The first of `name`, `name 2`, `name 3` that is free. @param {string} name @param {{ name: string }[]} taken */
export function freeName(name, taken) {
  const used = new Set(taken.map((other) => other.name.toLowerCase()));
  let free = name;
  for (let number = 2; used.has(free.toLowerCase()); number++) free = `${name} ${number}`;
  return free;
}
