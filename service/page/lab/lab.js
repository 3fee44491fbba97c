// The designer's lab: pick a game, move its numbers, and see what bots make of it.

import { get, insist } from "../base/api.js";
import { fill, form, h, problem } from "../base/dom.js";
import { working } from "../base/waiting.js";
import { labForm } from "./form.js";
import { progressView } from "./progress.js";
import { resultView } from "./result.js";
import { watchLab } from "./watching.js";
import { trialText } from "./wording.js";

/** @param {RuleSet[]} sets @param {boolean} mayRun @param {(why: string) => void} onStale @param {AbortSignal} signal */
function bench(sets, mayRun, onStale, signal) {
  const fields = labForm(sets, show);
  const invitation = mayRun ? "The result will show here." : "No playtest has finished.";
  const result = resultView(invitation, fields.take);
  const progress = progressView(mayRun, () => lab.cancel());
  const lab = watchLab(show, onStale, signal);
  /** What was on show when Run was tapped, until its result comes. @type {LabRun | null | undefined} */
  let toReplace;

  /** @param {LabRun} run */
  const isInForm = (run) => !mayRun || trialText(run.asked) === trialText(fields.trial());

  function show() {
    const { seen } = lab;
    if (seen.run && mayRun && fields.isUntouched()) return fields.take(seen.run.asked);
    progress.show(seen, isInForm);
    result.show(seen, isInForm);
    if (toReplace !== undefined && seen.finished && seen.finished !== toReplace) {
      toReplace = undefined;
      // On a phone the result is below the form, and would arrive out of sight.
      if (isInForm(seen.finished)) result.node.scrollIntoView();
    }
  }

  function run() {
    toReplace = lab.seen.finished;
    lab.start(fields.trial());
  }

  const purpose = h(
    "p",
    { class: "hint" },
    "Change a game's numbers and tap Run. Bots play it, and show what that does.",
  );
  return [mayRun ? form(run, purpose, fields.node, progress.node) : progress.node, result.node];
}

/** @param {boolean} mayRun @param {Child} notices @param {(why: string) => void} onStale
 * @param {AbortSignal} signal @returns {View} */
export function labView(mayRun, notices, onStale, signal) {
  const main = h("main", { class: "lab" }, working("Reading the rule sets…"));
  /** @param {RuleSet[]} sets */
  function open(sets) {
    const playable = sets.filter((set) => set.has_bots);
    fill(main, bench(playable, mayRun, onStale, signal));
  }
  const ask = (/** @type {number} */ patience) => get("rules", {}, { signal, patience });
  insist(ask, signal, (error) => onStale(error.message)).then(open, (error) => fill(main, problem(error)));
  return { node: h("div", {}, h("header", { class: "bar" }, h("h1", {}, "Lab")), notices, main) };
}
