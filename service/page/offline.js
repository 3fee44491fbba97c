// The viewer as an exported file has it, reading the game from the file itself.

import { Refused } from "./base/api.js";
import { fill, h, problem, section } from "./base/dom.js";
import { gameBar, route } from "./base/places.js";
import { auditView } from "./replay/audit.js";
import { compareView } from "./replay/compare.js";
import { findings, REVIEW_TITLES } from "./replay/findings.js";
import { replayView } from "./replay/replay.js";

/** @type {Exported} */
const exported = JSON.parse(document.getElementById("game")?.textContent ?? "");
const exportedLines = new Map(exported.lines);

/** @param {string} what @returns {never} */
function lacks(what) {
  throw new Refused(404, { code: "not-found", message: `There is no ${what}.` });
}

/** @param {string} branch */
const exportedLine = (branch) => exportedLines.get(branch) ?? lacks(`branch “${branch}” in this file`);

/** @type {WeakMap<ExportedLine, Still[]>} */
const unwoundLines = new WeakMap();

/** A branch's stills, one for each position. Branches share the stills of their common past.
 * @param {ExportedLine} line */
function stillsOf(line) {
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
 * @param {Map<string, Seat>} seats @param {Still} still */
function reseat(seats, still) {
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

/** @param {ExportedLine} line @param {number | string} position @returns {Frame} */
function exportedFrame(line, position) {
  const stills = stillsOf(line);
  const at = typeof position === "number" ? position : startOf(stills, position);
  const still = stills[at] ?? lacks(`position @${position}`);
  const [round, turn, over, winners] = /** @type {Moment} */ (exported.parts[still.moment]);
  const seats = new Map();
  for (const earlier of stills.slice(0, at + 1)) reseat(seats, earlier);
  const panels = still.panels.map((index) => /** @type {Panel} */ (exported.parts[index]));
  const frame = { ...line.state, at, round, turn, over, winners, seats: [...seats.values()], panels };
  return at === line.state.length ? { ...frame, awaiting: line.awaiting } : frame;
}

/** @param {Map<string, Seat>} seats @param {boolean} scored @returns {Record<string, number>} */
function standingOf(seats, scored) {
  const numbers = [...seats.values()].map((seat) => [seat.name, scored ? seat.score : seat.pool]);
  return Object.fromEntries(numbers.filter(([, number]) => number !== null));
}

/** @param {ExportedLine} line @returns {Story} */
function exportedStory(line) {
  const stills = stillsOf(line);
  const headings = new Map([[1, { round: 0, number: 0, title: "The table" }]]);
  for (const [, first, round, number, title] of stills.flatMap((still) => still.headings)) {
    headings.set(first, { round, number, title });
  }
  const seats = new Map();
  /** @type {Turn[]} */
  const turns = [];
  for (const [at, still] of stills.entries()) {
    reseat(seats, still);
    const heading = headings.get(at);
    if (still.told && heading) turns.push({ ...heading, entries: [], standing: {} });
    const turn = turns.at(-1);
    if (!(still.told && turn)) continue;
    turn.entries.push(still.told);
    if (headings.has(at + 1) || at === line.state.length) turn.standing = standingOf(seats, line.scored);
  }
  return { opening: line.opening, turns };
}

/** The file has each pair of lines once, as the library compared them.
 * @param {string} left @param {string} right @returns {Diff} */
function exportedDiff(left, right) {
  if (left === right) return { parts_at: null, differences: [] };
  const [first, , parts_at, indexes] =
    exported.comparisons.find(([one, other]) => [one, other].includes(left) && [one, other].includes(right)) ??
    lacks(`comparison of “${left}” with “${right}” in this file`);
  const rows = indexes.map((index) => exported.differences[index] ?? []);
  const differences = rows.map(([what = "", one = "", other = ""]) => ({
    words: first === left ? [what, one, other] : [what, other, one],
  }));
  return { parts_at, differences };
}

/** @param {(error: unknown) => void} onError @param {AbortSignal} signal @returns {FollowedGame} */
const fileSource = (onError, signal) => ({
  game: exported.game,
  follow: (read) => read(signal).catch(onError),
  frame: async (branch, at) => exportedFrame(exportedLine(branch), at ?? exportedLine(branch).state.length),
  story: async (branch) => exportedStory(exportedLine(branch)),
  branches: async () => exported.branches,
  diff: async (left, right) => exportedDiff(left, right),
  audit: async () => exported.audit,
});

/** The file has the review of one branch. @param {import("./replay/playhead.js").Playhead} playhead @param {AbortSignal} signal */
function exportedReview(playhead, signal) {
  const { review, branch } = exported;
  if (!review || playhead.line.branch !== branch) return null;
  playhead.judge(review);
  const body = h("div", { class: "findings" }, findings(review, playhead, signal));
  return h("div", { class: "study" }, section(REVIEW_TITLES[review.unit], body));
}

route((asked, signal) => {
  const opening = asked.branch ? {} : { branch: exported.branch, at: String(exported.at) };
  const place = { view: "replay", ...opening, ...asked, game: exported.game };
  const notices = h("div", { class: "notices" });
  const source = fileSource((error) => fill(notices, problem(error)), signal);
  const replay = () => replayView(source, place, signal, (playhead) => ({ card: exportedReview(playhead, signal) }));
  const views = new Map([
    ["replay", replay],
    ["compare", () => compareView(source, place)],
    ["audit", () => auditView(source)],
  ]);
  const view = views.get(place.view)?.() ?? replay();
  return { ...view, node: h("div", {}, gameBar(place, [...views.keys()], false), notices, view.node) };
});
