// A worker that runs Python. It takes one call at a time, and replies only when the call's changes are stored.

import { Folder, watchWrites } from "./folder.js";
import { openStorage } from "./storage.js";

const HOME = "/tablelog";
const CACHE = "/cache";
const ARCHIVES = ["libraries", "tablelog"];
const FULL = "This device's storage is full, so that was not saved. Free some space on it.";
const UNUSABLE = "The browser's storage cannot be used just now, so nothing was saved.";

/** @param {string} name */
const urlOf = (name) => new URL(`../python/${name}`, import.meta.url).href;

/** @param {string} archive */
const pathOf = (archive) => `/${archive}.zip`;

/** A zip of Python modules, which the build has gzipped. @param {string} archive */
async function fetchZip(archive) {
  const { ok, status, body } = await fetch(urlOf(`${archive}.bin`));
  if (!ok || !body) throw new Error(`${archive}.bin could not be fetched (${status}).`);
  const zip = await new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  return { path: pathOf(archive), bytes: new Uint8Array(zip) };
}

/** Pyodide only logs it when its WebAssembly cannot be fetched or has no memory, and then waits for ever. */
function giveUpIfNotInstantiated() {
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (...given) => {
    const made = instantiateStreaming(...given);
    made.catch(giveUp);
    return made;
  };
}

/** The archives are unpacked while the WebAssembly is compiled.
 * @param {Promise<unknown>} reading No Python runs until it ends, since a read that is kept waiting holds up writes. */
async function loadPython(reading) {
  const arrived = Promise.all([Promise.all(ARCHIVES.map(fetchZip)), reading]);
  arrived.catch(giveUp);
  giveUpIfNotInstantiated();
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(urlOf("pyodide.mjs"));
  return loadPyodide({
    indexURL: urlOf(""),
    stdLibURL: URL.createObjectURL(new Blob()), // The first archive has it. Pyodide would make copies of it.
    env: { TABLELOG_HOME: HOME, PYTHONPATH: ARCHIVES.map(pathOf).join(":") },
    async fsInit(FS) {
      for (const { path, bytes } of (await arrived)[0]) FS.writeFile(path, bytes, { canOwn: true });
    },
  });
}

/** Only a worker that takes jobs keeps the cache of solved games and learned bots. */
async function start() {
  const storage = openStorage("tablelog");
  const stored = storage.read(0);
  const pyodide = await loadPython(stored);
  const FS = /** @type {FileSystemOfPython} */ (/** @type {unknown} */ (pyodide.FS));
  watchWrites(FS);
  const home = new Folder(FS, HOME, storage);
  const cache = self.name === "jobs" ? new Folder(FS, CACHE, openStorage("tablelog-cache")) : undefined;
  FS.mkdirTree(CACHE);
  FS.symlink(CACHE, `${HOME}/cache`);
  home.take(await stored);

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
      home.discard();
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
