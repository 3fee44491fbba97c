// Replay, Compare and Audit of a game that is in no log, and comes with all its positions: from a file, or a link.

import { Refused } from "../base/api.js";
import { fill, h, problem, section } from "../base/dom.js";
import { gameBar } from "../base/places.js";
import { auditView } from "./audit.js";
import { compareView } from "./compare.js";
import { findings, reviewTitle } from "./findings.js";
import { replayView } from "./replay.js";

/** @param {string} what @returns {never} */
function lacks(what) {
  throw new Refused(404, { code: "not-found", message: `There is no ${what}.` });
}

/** @type {WeakMap<ExportedLine, Still[]>} */
const unwoundLines = new WeakMap();

/** A branch's stills, one for each position. Branches share the stills of their common past.
 * @param {Exported} exported @param {ExportedLine} line */
function stillsOf(exported, line) {
  const known = unwoundLines.get(line);
  if (known) return known;
  const stills = [];
  let row = exported.stills[line.last];
  while (row) {
    const [before, told, moment, seats, panels, headings] = row;
    stills.push({ told, moment, seats, panels, headings });
    row = before === null ? undefined : exported.stills[before];
  }
  unwoundLines.set(line, stills.reverse());
  return stills;
}

/** Update the seats from a still, which holds only the seats that changed.
 * @param {Exported} exported @param {Map<string, Seat>} seats @param {Still} still */
function reseat(exported, seats, still) {
  for (const index of still.seats) {
    const seat = /** @type {Seat} */ (exported.parts[index]);
    seats.set(seat.name, seat);
  }
}

/** Where `r3` or `r3t2` leads. @param {Still[]} stills @param {string} position */
function startOf(stills, position) {
  for (const [at, , round, number] of stills.flatMap((still) => still.headings)) {
    if (position.toLowerCase() === (number ? `r${round}t${number}` : `r${round}`)) return at;
  }
  return -1;
}

/** @param {Exported} exported @param {ExportedLine} line @param {number | string} position @returns {Frame} */
function exportedFrame(exported, line, position) {
  const stills = stillsOf(exported, line);
  const at = typeof position === "number" ? position : startOf(stills, position);
  const still = stills[at] ?? lacks(`position @${position}`);
  const [round, turn, over, winners] = /** @type {Moment} */ (exported.parts[still.moment]);
  const seats = new Map();
  for (const earlier of stills.slice(0, at + 1)) reseat(exported, seats, earlier);
  const panels = still.panels.map((index) => /** @type {Panel} */ (exported.parts[index]));
  const frame = { ...line.state, at, round, turn, over, winners, seats: [...seats.values()], panels };
  return at === line.state.length ? { ...frame, awaiting: line.awaiting } : frame;
}

/** @param {Map<string, Seat>} seats @param {boolean} scored @returns {Record<string, number>} */
function standingOf(seats, scored) {
  const numbers = [...seats.values()].map((seat) => [seat.name, scored ? seat.score : seat.pool]);
  return Object.fromEntries(numbers.filter(([, number]) => number !== null));
}

/** @param {Exported} exported @param {ExportedLine} line @returns {Story} */
function exportedStory(exported, line) {
  const stills = stillsOf(exported, line);
  const headings = new Map([[1, { round: 0, number: 0, title: "The table" }]]);
  for (const [, first, round, number, title] of stills.flatMap((still) => still.headings)) {
    headings.set(first, { round, number, title });
  }
  const seats = new Map();
  /** @type {Turn[]} */
  const turns = [];
  for (const [at, still] of stills.entries()) {
    reseat(exported, seats, still);
    const heading = headings.get(at);
    if (still.told && heading) turns.push({ ...heading, entries: [], standing: {} });
    const turn = turns.at(-1);
    if (!(still.told && turn)) continue;
    turn.entries.push(still.told);
    if (headings.has(at + 1) || at === line.state.length) turn.standing = standingOf(seats, line.scored);
  }
  const isMain = line === new Map(exported.lines).get("main"); // The audit has only its findings.
  return { opening: line.opening, turns, findings: isMain ? exported.audit.findings : [] };
}

/** The film has each pair of lines once, as the library compared them.
 * @param {Exported} exported @param {string} left @param {string} right @returns {Diff} */
function exportedDiff(exported, left, right) {
  if (left === right) return { parts_at: null, differences: [] };
  const [first, , parts_at, indexes] =
    exported.comparisons.find(([one, other]) => [one, other].includes(left) && [one, other].includes(right)) ??
    lacks(`comparison of “${left}” with “${right}” in this copy`);
  const rows = indexes.map((index) => exported.differences[index] ?? []);
  const differences = rows.map(([what = "", one = "", other = ""]) => ({
    words: first === left ? [what, one, other] : [what, other, one],
  }));
  return { parts_at, differences };
}

/** @param {Exported} exported @param {string} game @param {(error: unknown) => void} onError
 * @param {AbortSignal} signal @returns {FollowedGame} */
function filmedSource(exported, game, onError, signal) {
  const lines = new Map(exported.lines);
  /** @param {string} branch */
  const line = (branch) => lines.get(branch) ?? lacks(`branch “${branch}” in this copy`);
  return {
    game,
    follow: (read) => read(signal).catch(onError),
    frame: async (branch, at) => exportedFrame(exported, line(branch), at ?? line(branch).state.length),
    story: async (branch) => exportedStory(exported, line(branch)),
    branches: async () => exported.branches,
    diff: async (left, right) => exportedDiff(exported, left, right),
    audit: async () => exported.audit,
  };
}

/** The film may have the review of one branch.
 * @param {Exported} exported @param {import("./playhead.js").Playhead} playhead @param {AbortSignal} signal */
function exportedReview(exported, playhead, signal) {
  const { review, branch } = exported;
  if (!review || playhead.line.branch !== branch) return null;
  playhead.judge(review);
  const body = h("div", { class: "findings" }, findings(review, playhead, signal));
  return h("div", { class: "study" }, section(reviewTitle(review), body));
}

/** `asked.game` is what the view's links call the game. `above` goes under the bar.
 * @param {Exported} exported @param {Place & { game: string }} asked @param {{ hasHome: boolean, above?: Child }} frame
 * @param {AbortSignal} signal @returns {View} */
export function filmedView(exported, asked, { hasHome, above }, signal) {
  const opening = asked.branch ? {} : { branch: exported.branch, at: String(exported.at) };
  const place = { view: "replay", ...opening, ...asked };
  const notices = h("div", { class: "notices" });
  const source = filmedSource(exported, place.game, (error) => fill(notices, problem(error)), signal);
  const replay = () =>
    replayView(source, place, signal, (playhead) => ({ card: exportedReview(exported, playhead, signal) }));
  const views = new Map([
    ["replay", replay],
    ["compare", () => compareView(source, place)],
    ["audit", () => auditView(source)],
  ]);
  const view = views.get(place.view)?.() ?? replay();
  const bar = gameBar(place, [...views.keys()], hasHome, exported.game);
  return { ...view, node: h("div", {}, bar, above, notices, view.node) };
}
