// The lab is kept by the log's worker, and its playtest is played by another. This takes the news between them.

import { every } from "../base/signals.js";
import { runJob } from "./jobs.js";

const PROGRESS_MS = 300;
const STOPPED = "The playtest was stopped. The device may be short of memory. Try fewer games.";

/** @type {{ id: string, life: AbortController } | undefined} */
let playing;

/** @param {LabRun} run @param {(call: Call, signal: AbortSignal) => unknown} tellLab @param {AbortSignal} signal */
async function play(run, tellLab, signal) {
  const during = new AbortController();
  /** @param {import("./python.js").Python} python */
  function follow(python) {
    function report() {
      const { doing = "", done = 0, total = 0 } = python.progress ?? {};
      if (!doing) tellLab({ name: "playtest_progressed", fields: { done, total } }, signal);
    }
    every(PROGRESS_MS, report, during.signal);
  }
  /** @type {Reply} */
  const reply = await runJob({ name: "playtest", fields: { trial: run.asked } }, signal, follow, 0).catch(() => ({}));
  during.abort();
  const problem = reply.problem ?? reply.failure?.message ?? STOPPED;
  tellLab({ name: "playtest_ended", fields: { finished: reply.finished, problem } }, signal);
}

/** Play the lab's run if it is new, and stop it if it was cancelled.
 * @param {LabStatus} status @param {(call: Call, signal: AbortSignal) => unknown} tellLab */
export function followLab({ run }, tellLab) {
  const id = run?.state === "running" ? run.id : undefined;
  if (id === playing?.id) return;
  playing?.life.abort();
  playing = id ? { id, life: new AbortController() } : undefined;
  if (run && playing) play(run, tellLab, playing.life.signal);
}
