// Keeping up with the server's one playtest, and starting and cancelling it.

import { get, PATIENCE, patienceAfter, pause, post } from "../base/api.js";

/** A finished playtest's answer has all its pictures, so it is not asked for often. */
const POLL_MS = { running: 400, idle: 2000, done: 5000 };
const LOST = "tablelog restarted, and the playtest was lost. Run it again.";

/** `finished` is the last one to be done, which stays on show until there is another. `isKept` says that the server
 * still has its report. `job` is what the server must prepare first, and `trouble` why this device's last request
 * came to nothing.
 * @typedef {{ run: LabRun | null, finished: LabRun | null, isKept: boolean, job?: Job, trouble: string,
 *   isStarting: boolean }} Seen */

/** @param {(seen: Seen) => void} onSeen @param {(why: string) => void} onStale @param {AbortSignal} signal */
export function watchLab(onSeen, onStale, signal) {
  /** @type {Seen} */
  const seen = { run: null, finished: null, isKept: false, trouble: "", isStarting: false };
  let writes = 0;
  let patience = PATIENCE.quick;
  let wake = () => {};

  /** @param {LabStatus} status */
  function take({ run, finished }) {
    // A server that is stopping may have had time to say that the playtest failed.
    if (!run && (seen.run?.state === "running" || seen.run?.state === "failed")) seen.trouble = LOST;
    else if (run && (run.id !== seen.run?.id || run.state !== seen.run.state)) seen.trouble = "";
    if (run?.state === "done" && run.id !== seen.finished?.id) seen.finished = run;
    seen.isKept = finished === seen.finished?.id;
    seen.run = run;
  }

  async function poll() {
    const [began, writesBefore] = [performance.now(), writes];
    try {
      /** @type {LabStatus} */
      const status = await get("lab", {}, { signal, patience });
      const isWaiting = status.run?.state === "running" && status.run.done === 0;
      seen.job = isWaiting ? (await get("preparation", {}, { signal, patience })).jobs[0] : undefined;
      if (status.finished && status.finished !== seen.finished?.id && status.finished !== status.run?.id) {
        seen.finished = await get("lab/result", { id: status.finished }, { signal, patience });
      }
      // Ignore an answer from before the last Run or Cancel, which would undo that on the screen.
      if (writes === writesBefore) take(status);
    } catch (error) {
      return onStale(/** @type {Error} */ (error).message);
    } finally {
      patience = patienceAfter(performance.now() - began);
    }
    onStale("");
    onSeen(seen);
  }

  async function keepPolling() {
    for (let isFirst = true; !signal.aborted; isFirst = false) {
      if (isFirst || !document.hidden) await poll();
      const state = seen.run?.state;
      const ms = POLL_MS[state === "running" || state === "done" ? state : "idle"];
      await new Promise((resolve) => {
        wake = () => resolve(null);
        pause(ms).then(resolve);
      });
    }
  }

  /** It is sent once: a second try could keep a short playtest's games twice. Polling shows whether it arrived.
   * @param {string} path @param {object} body */
  async function send(path, body) {
    seen.trouble = "";
    onSeen(seen);
    try {
      take(await post(path, body, { signal, patience: 3 * PATIENCE.quick }));
    } catch (error) {
      seen.trouble = /** @type {Error} */ (error).message;
    }
    writes += 1;
    seen.isStarting = false;
    onSeen(seen);
    wake();
  }

  document.addEventListener("visibilitychange", () => wake(), { signal });
  keepPolling();
  return {
    seen,
    /** @param {Trial} trial */
    start(trial) {
      if (seen.isStarting) return;
      seen.isStarting = true;
      send("lab", trial);
    },
    cancel: () => send("lab/cancel", { id: seen.run?.id }),
  };
}
