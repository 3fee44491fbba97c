// Keeps every file of the app on the device. The build puts `FILES` and `EXTRAS` above this line.
//
// A file is kept under its path and its hash, and is checked against that hash as it arrives. So two versions never
// mix, even if the host is in the middle of changing, and an update fetches only the files that differ.

const worker = /** @type {ServiceWorkerScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const openCache = () => caches.open(`tablelog ${scope}`);

/** @param {string} path */
const keyOf = (path) => new URL(`${path}?${encodeURIComponent(FILES[path] ?? "")}`, scope).href;

/** @param {string} path */
async function fileAt(path) {
  const cache = await openCache();
  const kept = await cache.match(keyOf(path));
  if (kept) return kept;
  // Some hosts redirect index.html to its folder, and a redirected response cannot answer a navigation.
  const url = new URL(path === "index.html" ? "./" : path, scope);
  await cache.put(keyOf(path), await fetch(url, { integrity: FILES[path], cache: "no-cache" }));
  return /** @type {Response} */ (await cache.match(keyOf(path)));
}

/** @param {string[]} paths */
const fetchAll = (paths) => Promise.all(paths.map(fileAt));

/** The files of an update that is on its way are in the same cache, so nothing is removed while there is one. */
async function removeOldFiles() {
  const [cache, wanted] = [await openCache(), new Set(Object.keys(FILES).map(keyOf))];
  const old = (await cache.keys()).filter(({ url }) => !wanted.has(url));
  if (!worker.registration.installing && !worker.registration.waiting)
    await Promise.all(old.map((key) => cache.delete(key)));
}

/** Another tab may be recording, and would be left with the files of two versions. */
async function takeOverIfAlone() {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (tabs.filter(({ url }) => url.startsWith(scope)).length <= 1) await worker.skipWaiting();
}

// The first version is installed without its extras, to be usable sooner. An update is installed whole or not at all.
worker.addEventListener("install", (event) => {
  const isUpdate = Boolean(worker.registration.active);
  event.waitUntil(fetchAll(Object.keys(FILES).filter((path) => isUpdate || !EXTRAS.includes(path))));
});

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim().then(removeOldFiles)));

worker.addEventListener("message", (event) => {
  if (event.data === "take over") return event.waitUntil(takeOverIfAlone());
  /** @param {boolean} isComplete */
  const reply = (isComplete) => () => event.ports[0]?.postMessage(isComplete);
  event.waitUntil(fetchAll(Object.keys(FILES)).then(reply(true), reply(false)));
});

worker.addEventListener("fetch", (event) => {
  const [url = ""] = event.request.url.split(/[?#]/);
  const path = url.slice(scope.length) || "index.html";
  if (url.startsWith(scope) && Object.hasOwn(FILES, path)) event.respondWith(fileAt(path));
});
