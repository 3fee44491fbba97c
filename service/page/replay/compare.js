// Two lines side by side.

import { inWords } from "../base/changes.js";
import { button, field, fill, h, resultText, section } from "../base/dom.js";
import { go, linkTo } from "../base/places.js";
import { tableView, toldView } from "../base/table.js";
import { branchesInUse, branchNamed, seatOn } from "./tree.js";

const ENTRIES_AT_FIRST = 300;

/** A line's table at its end, and its entries from where the lines part.
 * @param {FollowedGame} source @param {Branch[]} branches @param {string} branch @param {number | null} from
 * @param {Set<string>} unfolded the lines that were asked for in full @param {AbortSignal} signal */
async function lineParts(source, branches, branch, from, unfolded, signal) {
  const wait = { signal };
  const [frame, story] = await Promise.all([source.frame(branch, undefined, wait), source.story(branch, wait)]);
  const entries = from === null ? [] : story.turns.flatMap((turn) => turn.entries).slice(from - 1);
  const list = h("div");
  const seat = seatOn(source, branchNamed(branches, branch));

  /** @param {Told} told */
  function item(told) {
    const href = linkTo({ game: source.game, branch, view: "replay", at: String(told.at), seat });
    return h("li", {}, h("a", { href }, toldView(told)));
  }

  function draw() {
    const shown = unfolded.has(branch) ? entries : entries.slice(0, ENTRIES_AT_FIRST);
    const rest = entries.length - shown.length;
    const unfold = () => unfolded.add(branch) && draw();
    fill(list, h("ol", { class: "entries" }, shown.map(item)), rest > 0 && button(`Show ${rest} more`, unfold));
  }

  draw();
  const own = entries.length ? list : h("p", { class: "hint" }, "It has no entries of its own.");
  return { table: section(`${branch}: ${resultText(frame)}`, tableView(frame)), entries: section(branch, own) };
}

/** @param {Diff} diff @param {string[]} names */
function differencesView({ parts_at, differences }, names) {
  const rows = inWords(differences).map(([what, ...sides]) => {
    const cells = sides.map((text) => h("td", {}, text));
    return h("tr", {}, h("th", { scope: "row" }, what), cells);
  });
  const heading = ["What differs", ...names].map((text) => h("th", { scope: "col" }, text));
  const table = h("table", { class: "plain-table" }, h("thead", {}, h("tr", {}, heading)), h("tbody", {}, rows));
  const title = parts_at ? `The lines part at @${parts_at}` : "The lines have the same entries";
  return section(title, rows.length ? table : h("p", {}, "The tables are the same."));
}

/** The lines that the URL names. Failing that, the newest branch and the line that it was made from.
 * @param {Branch[]} branches @param {Place} place @returns {[string, string] | null} */
function linesToCompare(branches, { branch = "main", other }) {
  const newest = branches.findLast(({ origin, archived }) => origin && !archived);
  const right = branch === "main" && !other ? newest?.name : branch;
  return right ? [other ?? branchNamed(branches, right)?.origin ?? "main", right] : null;
}

/** @param {FollowedGame} source @param {Branch[]} branches @param {[string, string]} names */
function pickersView(source, branches, names) {
  const [left, right] = names.map((name) => branchNamed(branches, name));
  const offered = branchesInUse(branches, left, right);
  function onchange() {
    const seat = seatOn(source, branchNamed(branches, other.value));
    go({ game: source.game, view: "compare", other: one.value, branch: other.value, seat });
  }
  /** @param {Branch | undefined} chosen */
  function picker(chosen) {
    const options = offered.map(({ name, archived }) =>
      h("option", { value: name, selected: name === chosen?.name }, name, archived && " (archived)"),
    );
    return h("select", { onchange }, options);
  }
  const [one, other] = [picker(left), picker(right)];
  return h("div", { class: "pair" }, field("Compare", one), field("with", other));
}

/** @param {FollowedGame} source @param {Place} place @returns {View} */
export function compareView(source, place) {
  const node = h("main", { class: "compare" });
  /** @type {Set<string>} */
  const unfolded = new Set();
  source.follow(async (reading) => {
    const branches = await source.branches({ signal: reading });
    const names = linesToCompare(branches, place);
    if (!names) {
      const hint = "This game has one line so far. “What if?” in the replay starts another.";
      return fill(node, h("p", { class: "empty" }, hint));
    }
    const diff = await source.diff(...names, { signal: reading });
    const lines = await Promise.all(
      names.map((name) => lineParts(source, branches, name, diff.parts_at, unfolded, reading)),
    );
    const pickers = pickersView(source, branches, names);
    const [tables, entries] = [lines.map((line) => line.table), lines.map((line) => line.entries)];
    const both = [h("div", { class: "compared" }, tables), h("div", { class: "pair" }, entries)];
    return fill(node, pickers, differencesView(diff, names), both);
  });
  return { node };
}
