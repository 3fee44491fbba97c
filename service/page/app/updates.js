// Keeping the app's files for use offline, and taking an update when it can disturb nobody.

import { h } from "../base/dom.js";
import { isAnyJobRunning } from "./jobs.js";

const RETRY_MS = 2000;
const LONGEST_RELOAD_MS = 3000;

const READINESS = {
  fetching: "Getting ready for use offline…",
  ready: "Ready for use offline.",
  incomplete: "Not ready for use offline: some of tablelog has still to be downloaded. Open it while online.",
  impossible: "This browser will not keep tablelog for use offline. It needs HTTPS, and a window that is not private.",
};

/** It says whether all of the app is on this device. */
export const offlineNotice = h("p", { class: "hint", role: "status" }, READINESS.fetching);

/** @param {keyof typeof READINESS} now */
function announce(now) {
  document.documentElement.dataset.offline = now;
  offlineNotice.textContent = READINESS[now];
}

/** @param {ServiceWorker} worker @param {string} task @returns {Promise<boolean>} */
function ask(worker, task) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(task, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

/** Have the service worker fetch the large parts that the first visit does without. @param {ServiceWorker} worker */
const complete = async (worker) => announce((await ask(worker, "complete")) ? "ready" : "incomplete");

/** @param {ServiceWorkerContainer} workers */
async function install(workers) {
  const registration = await workers.register("service-worker.js");
  const first = registration.active ? null : registration.installing;
  first?.addEventListener("statechange", () => first.state === "redundant" && announce("incomplete"));
  workers.ready.then(({ active }) => active && complete(active));
  return registration;
}

/** A page must not go on while the service worker gives it the files of another build. */
export function reloadOnUpdate() {
  const workers = navigator.serviceWorker;
  const build = document.querySelector("meta[name=build]")?.getAttribute("content") ?? "";
  async function check() {
    const served = workers?.controller && (await fetch("./").catch(() => null));
    if (served && !(await served.text()).includes(build)) location.reload();
  }
  workers?.addEventListener("message", check);
  workers?.addEventListener("controllerchange", check);
  // A page that the Back button brings out of the browser's memory has heard nothing meanwhile.
  addEventListener("pageshow", ({ persisted }) => persisted && check());
  check();
}

/** The page takes no tap meanwhile, so nothing is begun that the reload would end. @param {ServiceWorker} update */
function takeUpdate(update) {
  document.body.inert = true;
  setTimeout(() => document.body.removeAttribute("inert"), LONGEST_RELOAD_MS);
  ask(update, "take over");
}

/** @param {boolean} hasStarted An app that could not start has nothing to disturb, and an update may be the cure. */
export async function keepForOffline(hasStarted) {
  const workers = navigator.serviceWorker;
  if (!workers) return announce("impossible");

  /** The list of games is the one place where nothing is half done on arrival. */
  const isIdle = () => !hasStarted || !(location.hash || isAnyJobRunning() || document.querySelector("dialog[open]"));
  async function updateIfIdle() {
    const waiting = (await workers.getRegistration())?.waiting;
    // A worker can take a second to wake, and the user may have moved on by then.
    if (waiting && isIdle() && (await ask(waiting, "may take over")) && isIdle()) takeUpdate(waiting);
  }
  async function check() {
    const registration = await install(workers).catch(() => announce("incomplete"));
    if (registration?.active) await registration.update().catch(() => {}); // It fails whenever there is no network.
  }
  // An update may be on its way, and just after a reload the old page still counts as a second tab.
  if (!hasStarted) setInterval(updateIfIdle, RETRY_MS);
  addEventListener("hashchange", updateIfIdle);
  addEventListener("online", check);
  document.addEventListener("visibilitychange", () => document.hidden || check());
  await Promise.all([updateIfIdle(), check()]);
}
