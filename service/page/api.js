// Calls to the server.

export class Refused extends Error {
  /** @param {number} status @param {{ code: string, message: string, ruling: string | null }} body */
  constructor(status, body) {
    super(body.message);
    this.status = status;
    this.code = body.code;
    this.ruling = body.ruling;
  }
}

const PATIENCE = { read: 120_000, write: 8_000 };

/** @param {string} path @param {RequestInit} request @param {number} patience */
async function call(path, request, patience) {
  let response;
  let body;
  try {
    response = await fetch(`api/${path}`, { ...request, signal: AbortSignal.timeout(patience) });
    body = await response.json();
  } catch {
    throw new Error("The server cannot be reached.");
  }
  if (!response.ok) throw new Refused(response.status, body);
  return body;
}

/** @param {string} path @param {Record<string, string | number | undefined>} query */
export function withQuery(path, query) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return `${path}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

/** @param {string} path @param {Record<string, string | number | undefined>} query */
export const get = (path, query = {}, patience = PATIENCE.read) => call(withQuery(path, query), {}, patience);

/** @param {string} path @param {object} body */
export function post(path, body, patience = PATIENCE.write) {
  const headers = { "Content-Type": "application/json" };
  return call(path, { method: "POST", headers, body: JSON.stringify(body) }, patience);
}

/** @param {string} name @param {Blob} file @param {boolean} partial */
export function upload(name, file, partial) {
  return call(withQuery("import", { name, partial: String(partial) }), { method: "POST", body: file }, PATIENCE.read);
}

/** @param {string} game @param {string} part */
export const gamePath = (game, part) => `games/${encodeURIComponent(game)}/${part}`;

/** An idempotency key. `crypto.randomUUID` is missing from a page on plain HTTP. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @param {string} game @returns {Source} */
export function serverSource(game) {
  return {
    game,
    frame: (branch, at) => get(gamePath(game, "state"), { branch, at }),
    story: (branch) => get(gamePath(game, "story"), { branch }),
    branches: () => get(gamePath(game, "branches")),
    diff: (left, right) => get(gamePath(game, "diff"), { left, right }),
    audit: () => get(gamePath(game, "audit")),
  };
}

/** The first of `name`, `name 2`, `name 3` that is free. @param {string} name @param {{ name: string }[]} taken */
export function freeName(name, taken) {
  const used = new Set(taken.map((other) => other.name.toLowerCase()));
  let free = name;
  for (let number = 2; used.has(free.toLowerCase()); number++) free = `${name} ${number}`;
  return free;
}
