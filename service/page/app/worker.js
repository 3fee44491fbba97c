// A worker that runs Python. It takes one call at a time, and replies only when the call's changes are stored.

import { Folder, watchWrites } from "./folder.js";
import { openStorage } from "./storage.js";

const HOME = "/tablelog";
const CACHE = "/cache";
const LIBRARY = "/lib/tablelog.zip";
const FULL = "This device's storage is full, so that was not saved. Free some space on it.";
const UNUSABLE = "The browser's storage cannot be used just now, so nothing was saved.";

/** @param {string} name */
const urlOf = (name) => new URL(`../python/${name}`, import.meta.url).href;

/** A zip of Python modules, which the build has gzipped. @param {string} name */
async function fetchZip(name) {
  const { ok, status, body } = await fetch(urlOf(name));
  if (!ok || !body) throw new Error(`${name} could not be fetched (${status}).`);
  return new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

async function loadPython() {
  const libraries = fetchZip("libraries.bin");
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(urlOf("pyodide.mjs"));
  const stdLibURL = URL.createObjectURL(new Blob([await libraries]));
  const pyodide = await loadPyodide({ indexURL: urlOf(""), stdLibURL, env: { TABLELOG_HOME: HOME } });
  URL.revokeObjectURL(stdLibURL);
  return pyodide;
}

/** Only a worker that takes jobs keeps the cache of solved games and learned bots. */
async function start() {
  const storage = openStorage("tablelog");
  const [pyodide, library, stored] = await Promise.all([loadPython(), fetchZip("tablelog.bin"), storage.read(0)]);
  const FS = /** @type {FileSystemOfPython} */ (/** @type {unknown} */ (pyodide.FS));
  FS.writeFile(LIBRARY, new Uint8Array(library), { canOwn: true });
  watchWrites(FS);
  const home = new Folder(FS, HOME, storage);
  const cache = self.name === "jobs" ? new Folder(FS, CACHE, openStorage("tablelog-cache")) : undefined;
  FS.mkdirTree(CACHE);
  FS.symlink(CACHE, `${HOME}/cache`);
  home.take(stored);

  pyodide.pyimport("sys").path.append(LIBRARY);
  /** @param {string} doing @param {number} done @param {number} total */
  const report = (doing, done, total) => postMessage({ progress: { doing, done, total } });
  const python = pyodide.pyimport("tablelog.service.app.worker").Worker("/extras", report);

  /** @param {Call} call @returns {Reply} */
  function run({ name, fields, data }) {
    const pair = python.call(name, JSON.stringify(fields), data);
    const [reply, body] = pair.toJs();
    pair.destroy();
    return { ...JSON.parse(reply), body };
  }
  return { home, cache, run, reopen: () => python.reopen() };
}

/** @param {unknown} error @returns {Reply} */
function notSaved(error) {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  return { failure: { code: "storage", message: isFull ? FULL : `${UNUSABLE} (${error})` } };
}

const started = start();

/** @param {Call} call @returns {Promise<Reply>} */
async function answer(call) {
  const { home, cache, run, reopen } = await started;
  // A GET writes only what can be worked out again, such as a game's result, so its answer holds even if unsaved.
  const isRead = call.fields.method === "GET";
  for (;;) {
    const caughtUp = await home.catchUp().catch(notSaved);
    if (typeof caughtUp !== "boolean") return caughtUp;
    if (caughtUp) reopen();
    await cache?.catchUp().catch(console.warn);
    const reply = run(call);
    if (reply.missing) {
      home.spoil();
      return reply;
    }
    await cache?.save().catch(console.warn); // Without a cache it is only slower.
    const saved = await home.save().catch(notSaved);
    if (saved === true || isRead) return reply;
    if (saved) return saved;
  }
}

/** After an error that Python did not catch, nothing in this worker can be relied on. @param {unknown} error */
function giveUp(error) {
  console.error(error);
  postMessage({ broken: String(error) });
}

started.then(() => postMessage({ isReady: true }), giveUp);
self.onmessage = ({ data }) => answer(data).then((reply) => postMessage({ reply }), giveUp);
