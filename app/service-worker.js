// Keeps every file of the app on the device. The build puts `FILES` and `EXTRAS` above this line.
//
// A file is kept under its path and its hash, and is checked against that hash as it arrives. So two versions never
// mix, even if the host is in the middle of changing, and an update fetches only the files that differ.
//
// The browser hands over to an update's worker once every tab has closed. To come into use sooner, the update puts its
// list of files in the cache, and the older worker serves those. So a worker must keep files where older ones look.
// `skipWaiting` will not do: one request at the wrong moment makes Chromium put it off for minutes, into the next game.

/** @typedef {typeof FILES} Files */

const worker = /** @type {ServiceWorkerScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const openCache = () => caches.open(`tablelog ${scope}`);
const UPDATE_IN_USE = new URL("update-in-use.json", scope).href;

/** @returns {Promise<Files>} */
const readFilesInUse = async () => (await (await openCache()).match(UPDATE_IN_USE))?.json() ?? FILES;

/** It is read again whenever a page loads, or checks its build. @type {Promise<Files> | undefined} */
let filesInUse;

/** @param {Files} files @param {string} path */
const keyOf = (files, path) => new URL(`${path}?${encodeURIComponent(files[path] ?? "")}`, scope).href;

/** @param {Files} files @param {string} path */
async function fileAt(files, path) {
  const [cache, key] = [await openCache(), keyOf(files, path)];
  const kept = await cache.match(key);
  if (kept) return kept;
  // Some hosts redirect index.html to its folder, and a redirected response cannot answer a navigation.
  const url = new URL(path === "index.html" ? "./" : path, scope);
  await cache.put(key, await fetch(url, { integrity: files[path], cache: "no-cache" }));
  return /** @type {Response} */ (await cache.match(key));
}

/** @param {Files} files */
const fetchAll = (files, paths = Object.keys(files)) => Promise.all(paths.map((path) => fileAt(files, path)));

/** @param {Request} request @param {string} path */
async function answer(request, path) {
  if (!filesInUse || path === "index.html") filesInUse = readFilesInUse();
  const files = await filesInUse;
  return Object.hasOwn(files, path) ? fileAt(files, path) : fetch(request);
}

async function activate() {
  const cache = await openCache();
  await cache.delete(UPDATE_IN_USE);
  const wanted = new Set(Object.keys(FILES).map((path) => keyOf(FILES, path)));
  const old = (await cache.keys()).filter(({ url }) => !wanted.has(url));
  // The files of an update that is on its way are in the same cache, so nothing is removed while there is one.
  if (!worker.registration.installing && !worker.registration.waiting)
    await Promise.all(old.map((key) => cache.delete(key)));
}

async function openTabs() {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return tabs.filter(({ url }) => url.startsWith(scope));
}

/** Another tab may be recording, and would be left with the files of two versions. */
async function mayTakeOver() {
  const inUse = await (await openCache()).match(UPDATE_IN_USE);
  return (await inUse?.text()) !== JSON.stringify(FILES) && (await openTabs()).length <= 1;
}

async function takeOver() {
  await (await openCache()).put(UPDATE_IN_USE, new Response(JSON.stringify(FILES)));
  for (const tab of await openTabs()) tab.postMessage("updated");
  return true;
}

/** A first visit and a hard reload both give a page that no worker serves yet. */
async function complete() {
  await worker.clients.claim();
  await fetchAll(await readFilesInUse());
  return true;
}

// The first version is installed without its extras, to be usable sooner. An update is installed whole or not at all.
worker.addEventListener("install", (event) => {
  const isUpdate = Boolean(worker.registration.active);
  const paths = Object.keys(FILES).filter((path) => isUpdate || !EXTRAS.includes(path));
  event.waitUntil(fetchAll(FILES, paths));
});

worker.addEventListener("activate", (event) => event.waitUntil(activate()));

/** What a page may ask. A failure is answered with false. @type {Record<string, () => Promise<boolean>>} */
const TASKS = { complete, "may take over": mayTakeOver, "take over": takeOver };

worker.addEventListener("message", (event) => {
  /** @param {boolean} answer */
  const reply = (answer) => event.ports[0]?.postMessage(answer);
  event.waitUntil(TASKS[event.data]?.().then(reply, () => reply(false)));
});

worker.addEventListener("fetch", (event) => {
  const [url = ""] = event.request.url.split(/[?#]/);
  if (url.startsWith(scope)) event.respondWith(answer(event.request, url.slice(scope.length) || "index.html"));
});
