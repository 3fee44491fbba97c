// Waiting for a study, which may first have to wait while the server solves the game or learns a bot.

import { get, insist, PATIENCE, pause, Refused } from "./api.js";
import { button, fill, h, problem } from "./dom.js";
import { whenLifted } from "./finger.js";

const PREPARATION_POLL_MS = 500;

/** @typedef {(words: string, job?: Job) => void} Tell */

/** Report what the server is preparing, or else `doing`. It returns once the server is no longer preparing anything.
 * @param {string} doing @param {Tell} tell @param {AbortSignal} signal */
async function watchPreparation(doing, tell, signal) {
  let excused = performance.now();
  while (performance.now() - excused < PATIENCE.long) {
    await pause(PREPARATION_POLL_MS);
    if (signal.aborted) return;
    /** @type {Preparation | null} */
    const found = await get("preparation", {}, { signal, patience: PATIENCE.quick }).catch(() => null);
    if (signal.aborted) return;
    const job = found?.jobs[0];
    if (job) excused = performance.now();
    if (found) tell(job ? `${job.doing}…` : doing, job);
  }
}

/** Retry until there is an answer or a refusal. Time that the server spends preparing does not count towards the
 * timeout.
 * @template T @param {string} doing @param {(wait: Wait) => Promise<T>} ask
 * @param {Tell} tell @param {AbortSignal} signal */
export function patiently(doing, ask, tell, signal) {
  async function once() {
    const attempt = new AbortController();
    const during = AbortSignal.any([signal, attempt.signal]);
    watchPreparation(doing, tell, during).then(() => attempt.abort());
    try {
      return await ask({ signal: during, patience: PATIENCE.endless });
    } finally {
      attempt.abort();
    }
  }
  tell(doing);
  return insist(once, signal, (error) => tell(`${error.message} Asking again…`));
}

/** A message about the wait, with a progress bar, which fills if the work can be measured. */
export function waitingView() {
  const words = h("span", { role: "status" });
  const bar = h("progress", { "aria-label": "Progress" });
  /** @type {Tell} */
  function tell(text, job) {
    if (words.textContent !== text) fill(words, text);
    if (job) bar.value = job.done / job.total;
    else bar.removeAttribute("value");
  }
  return { node: h("p", { class: "hint working" }, words, bar), tell };
}

/** A wait that cannot be measured. It shows only once it is long enough to notice. @param {string} doing */
export const working = (doing) =>
  h("p", { class: "hint working brief" }, doing, h("progress", { "aria-label": "Progress" }));

/** Fill `node` with the wait, and then with the answer or the refusal.
 * @template T @param {HTMLElement} node @param {string} doing
 * @param {(wait: Wait) => Promise<T>} ask @param {(answer: T) => Child} view @param {AbortSignal} signal */
export async function showWhenReady(node, doing, ask, view, signal) {
  const waiting = waitingView();
  fill(node, waiting.node);
  try {
    const answer = await patiently(doing, ask, waiting.tell, signal);
    if (!signal.aborted) fill(node, view(answer));
  } catch (error) {
    if (!signal.aborted) fill(node, problem(error));
  }
}

/** Fill `node` with a study's first look, and then with its full answer, unless the first was that already.
 * With a first look, `view` gets a status to show. If the full answer does not come, the first look stays.
 * @template {{ rough: boolean }} T @param {HTMLElement} node @param {string} doing
 * @param {(wait: Wait, rough?: 1) => Promise<T>} ask @param {(answer: T, status: Child) => Child} view
 * @param {AbortSignal} signal */
export function showAndSharpen(node, doing, ask, view, signal) {
  const status = h("div", { class: "first-look" });

  async function sharpen() {
    const waiting = waitingView();
    fill(status, waiting.node);
    try {
      const answer = await patiently(doing, ask, (words, job) => waiting.tell(`First look. ${words}`, job), signal);
      whenLifted(() => signal.aborted || fill(node, view(answer, null)));
    } catch (error) {
      const why = h("p", { class: "hint", role: "status" }, `First look only. ${/** @type {Error} */ (error).message}`);
      const wasStopped = error instanceof Refused && error.code === "limit";
      if (!signal.aborted) fill(status, why, wasStopped && button("Try again", sharpen, { class: "quiet" }));
    }
  }

  /** @param {T} answer */
  function firstView(answer) {
    if (answer.rough) sharpen();
    return view(answer, answer.rough && status);
  }

  return showWhenReady(node, doing, (wait) => ask(wait, 1), firstView, signal);
}
