// Run and Cancel, with how far the playtest has got or why it stopped.

import { button, fill, h, percent, problem } from "../base/dom.js";
import { trialText } from "./wording.js";

/** @typedef {import("./watching.js").Seen} Seen */

/** @param {Seen} seen */
function wordsFor({ run, job, isStarting }) {
  if (isStarting) return "Starting…";
  if (run?.state === "cancelled") return "Cancelled.";
  if (run?.state !== "running") return "";
  if (job) return `${job.doing}…`;
  return run.done ? `Playing: ${percent(run.done / run.total)}` : "Starting…";
}

/** Run submits the form that this is in. @param {boolean} mayRun @param {() => unknown} onCancel */
export function progressView(mayRun, onCancel) {
  const runKey = h("button", { class: "primary" }, "Run");
  const cancelKey = button("Cancel", onCancel, { hidden: true });
  const words = h("span", { role: "status" });
  const bar = h("progress", { "aria-label": "Progress", hidden: true });
  const [other, trouble] = [h("small"), h("div")];
  const keys = h("div", { class: "lab-keys" }, mayRun && runKey, h("div", {}, words, bar), mayRun && cancelKey);
  // A second tap on either key would do nothing, so the page does not offer to count it.
  keys.addEventListener("slip", (slip) => slip.stopPropagation());

  /** @param {Seen} seen @param {(run: LabRun) => boolean} isInForm */
  function show(seen, isInForm) {
    const { run, job } = seen;
    const isRunning = run?.state === "running";
    runKey.disabled = isRunning || seen.isStarting;
    cancelKey.hidden = bar.hidden = !isRunning;
    const { done = 0, total = 0 } = job ?? run ?? {};
    if (done) bar.value = done / total;
    else bar.removeAttribute("value");
    if (words.textContent !== wordsFor(seen)) fill(words, wordsFor(seen));
    const lead = mayRun ? "Another playtest is running. Wait for it, or cancel it: " : "";
    fill(other, isRunning && !(mayRun && isInForm(run)) && lead + trialText(run.asked));
    const failure = run?.state === "failed" && !seen.isStarting ? (run.problem ?? "The playtest failed.") : "";
    const why = seen.trouble || failure;
    if (trouble.textContent !== why) fill(trouble, why && problem(why));
  }

  return { node: h("div", { class: "lab-run" }, trouble, other, keys), show };
}
