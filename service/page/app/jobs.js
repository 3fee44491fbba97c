// The workers that do long work, so that it never stands in front of a tap.
//
// The only way to stop Python in a browser is to end its worker, and a new one takes seconds to start. So a job that
// is no longer wanted is given a moment to finish first.

import { areJobsExpected } from "../base/host.js";
import { Python } from "./python.js";

const MOST_WORKERS = 2;
const GRACE_MS = 2000;
const IDLE_MS = 120_000;

/** @type {Set<Python>} */
const busy = new Set();
/** Each with the timer that will end it, to give its memory back. @type {Map<Python, number>} */
const idle = new Map();
/** Jobs that are running but no longer wanted, whose workers will soon be free. @type {Set<Python>} */
const unwanted = new Set();
const freed = new EventTarget();

/** @param {AbortSignal} signal */
async function takeWorker(signal) {
  while (!idle.size && (busy.size >= MOST_WORKERS || unwanted.size)) {
    await new Promise((resolve) => freed.addEventListener("freed", resolve, { once: true }));
  }
  signal.throwIfAborted();
  const [python, timer] = [...idle][0] ?? [new Python("jobs")];
  clearTimeout(timer);
  idle.delete(python);
  busy.add(python);
  return python;
}

/** @param {Python} python */
function giveBack(python) {
  busy.delete(python);
  unwanted.delete(python);
  function retire() {
    if (areJobsExpected() && idle.size === 1) idle.set(python, setTimeout(retire, IDLE_MS));
    else if (idle.delete(python)) python.end();
  }
  if (!python.isEnded) idle.set(python, setTimeout(retire, IDLE_MS));
  freed.dispatchEvent(new Event("freed"));
}

/** @param {Call} call @param {AbortSignal} signal @param {(python: Python) => void} onStart
 * @param {number} graceMs how long it may go on once `signal` has aborted */
export async function runJob(call, signal, onStart = () => {}, graceMs = GRACE_MS) {
  const python = await takeWorker(signal);
  let timer = 0;
  function giveUp() {
    unwanted.add(python);
    timer = setTimeout(() => python.end(), graceMs);
  }
  try {
    await python.ready;
    signal.throwIfAborted();
    signal.addEventListener("abort", giveUp);
    onStart(python);
    return await python.call(call);
  } finally {
    signal.removeEventListener("abort", giveUp);
    clearTimeout(timer);
    giveBack(python);
  }
}

/** The games that are being solved and the bots that are being learned. */
export const preparing = () => [...busy].flatMap(({ progress }) => (progress?.doing ? [progress] : []));

export const isAnyJobRunning = () => busy.size > 0;
