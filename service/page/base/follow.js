// Keeping a view up to date with its game, and knowing when it is out of date.
//
// Asking for the seal is cheap, needs no open connection, and shows writes from any device or command.

import { gamePath, get, PATIENCE, patienceAfter, pause } from "./api.js";
import { slowText } from "./host.js";

const POLL_MS = 600;
const BEHIND_MS = 1500;

/**
 * Call `read` at once, and again whenever the game changes or the last call failed, until `signal` ends the view.
 * `read` passes the signal that it is given to its requests. `onStale` gets why the view is out of date, or "".
 * @param {string} game @param {(signal: AbortSignal) => Promise<unknown>} read
 * @param {(why: string) => void} onStale @param {AbortSignal} signal
 */
export function follow(game, read, onStale, signal) {
  async function askSeal() {
    /** @type {Seal} */
    const { seal, archived } = await get(gamePath(game, "seal"), {}, { signal, patience: PATIENCE.quick });
    dispatchEvent(new CustomEvent("archived", { detail: archived }));
    return `${seal} ${archived}`;
  }
  return followVersion(askSeal, read, onStale, signal);
}

/** Hear whether the game that is being followed is archived, each time that it is asked about.
 * @param {(isArchived: boolean) => void} listener @param {AbortSignal} signal */
export const onArchived = (listener, signal) =>
  addEventListener("archived", (event) => listener(/** @type {CustomEvent} */ (event).detail), { signal });

/** Like `follow`, for data that has no seal, and so is read again after `ageMs`. Polling the session reveals an
 * outage.
 * @param {() => number} ageMs @param {(signal: AbortSignal) => Promise<unknown>} read
 * @param {(why: string) => void} onStale @param {AbortSignal} signal */
export function followByClock(ageMs, read, onStale, signal) {
  async function askPeriod() {
    await get("session", {}, { signal, patience: PATIENCE.quick });
    return String(Math.floor(Date.now() / ageMs()));
  }
  return followVersion(askPeriod, read, onStale, signal);
}

/**
 * As `follow`, for anything: `askVersion` is cheap, and its answer changes when it is time to read again.
 * @param {() => Promise<string>} askVersion @param {(signal: AbortSignal) => Promise<unknown>} read
 * @param {(why: string) => void} onStale @param {AbortSignal} signal
 */
async function followVersion(askVersion, read, onStale, signal) {
  let shown = "";
  let patience = PATIENCE.quick;

  async function catchUp() {
    const version = await askVersion();
    if (version === shown) return;
    const began = performance.now();
    try {
      await read(AbortSignal.any([signal, AbortSignal.timeout(patience)]));
    } finally {
      patience = patienceAfter(performance.now() - began);
    }
    shown = version;
  }

  let why = "";
  /** @param {string} now */
  function tell(now) {
    if (now !== why && !signal.aborted) onStale(now);
    why = now;
  }

  while (!signal.aborted) {
    if (!(document.hidden && shown)) {
      const late = setTimeout(() => tell(why || slowText()), BEHIND_MS);
      await catchUp().then(
        () => tell(""),
        (error) => tell(error.message),
      );
      clearTimeout(late);
    }
    await pause(POLL_MS);
  }
}
