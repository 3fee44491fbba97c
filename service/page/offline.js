// The viewer as an exported file has it, reading the game from the file itself.

import { Refused } from "./api.js";
import { auditView } from "./audit.js";
import { compareView } from "./compare.js";
import { fill, h, problem } from "./dom.js";
import { gameBar, route } from "./places.js";
import { replayView } from "./replay.js";

/** @type {Exported} */
const exported = JSON.parse(document.getElementById("game")?.textContent ?? "");
const exportedLines = new Map(exported.lines);

/** @param {string} what @returns {never} */
function lacks(what) {
  throw new Refused(404, { code: "not-found", message: `There is no ${what}.`, ruling: null });
}

/** @param {string} branch */
const exportedLine = (branch) => exportedLines.get(branch) ?? lacks(`branch “${branch}” in this file`);

/** @param {ExportedLine} line @param {number | string} position @returns {Frame} */
function exportedFrame({ state, frames, starts }, position) {
  const at = typeof position === "number" ? position : (new Map(starts).get(position.toLowerCase()) ?? -1);
  const [turn, seats, panels] = frames[at] ?? lacks(`position @${position}`);
  /** @param {number} index */
  const part = (index) => /** @type {Seat & Panel} */ (exported.parts[index]);
  return { ...state, ...turn, at, seats: seats.map(part), panels: panels.map(part) };
}

/** Each line holds only how it differs from main. Where it is silent it is as main is, so any two can be compared.
 * @param {ExportedLine} left @param {ExportedLine} right @returns {Diff} */
function exportedDiff(left, right) {
  const [ours, theirs] = [new Map(left.unlike_main), new Map(right.unlike_main)];
  const differences = [...new Map([...ours, ...theirs])].flatMap(([fact, [what, onMain]]) => {
    const [one, other] = [ours.get(fact)?.[2] ?? onMain, theirs.get(fact)?.[2] ?? onMain];
    return one === other ? [] : [{ words: [what, one, other] }];
  });
  const longer = left.steps.length > right.steps.length ? left : right;
  const parting = longer.steps.findIndex((_, index) => left.steps[index] !== right.steps[index]);
  return { parts_at: parting < 0 ? null : parting + 1, differences };
}

/** @param {(error: unknown) => void} onError @param {AbortSignal} signal @returns {Source} */
const fileSource = (onError, signal) => ({
  game: exported.game,
  follow: (read) => read(signal).catch(onError),
  frame: async (branch, at) => exportedFrame(exportedLine(branch), at ?? exportedLine(branch).state.length),
  story: async (branch) => exportedLine(branch).story,
  branches: async () => exported.branches,
  diff: async (left, right) => exportedDiff(exportedLine(left), exportedLine(right)),
  audit: async () => exported.audit,
});

route((asked, signal) => {
  const opening = asked.branch ? {} : { branch: exported.branch, at: String(exported.at) };
  const place = { view: "replay", ...opening, ...asked, game: exported.game };
  const notices = h("div", { class: "notices" });
  const source = fileSource((error) => fill(notices, problem(error)), signal);
  const views = new Map([
    ["replay", () => replayView(source, place, signal)],
    ["compare", () => compareView(source, place)],
    ["audit", () => auditView(source)],
  ]);
  const view = views.get(place.view)?.() ?? replayView(source, place, signal);
  return { ...view, node: h("div", {}, gameBar(place, [...views.keys()], false), notices, view.node) };
});
