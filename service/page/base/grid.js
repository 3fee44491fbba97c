// The score sheet, as on paper: names across, rounds down, and running totals.

import { button, h } from "./dom.js";
import { shortNames } from "./names.js";
import { notedCell } from "./noted.js";

const HEADING_LETTERS = 8;
const ROW_LETTERS = 32;
const ROWS_AT_ONCE = 200;

/** Teams, then the players who are in none or have points of their own. @param {Sheet} sheet
 * @param {Frame} frame */
export function columnsOf(sheet, { players, teams = {} }) {
  const inTeams = Object.values(teams).flatMap((team) => team.players);
  const hasPoints = (/** @type {string} */ name) => sheet.rows.some((row) => Object.hasOwn(row.scores, name));
  return [...Object.keys(teams), ...players.filter((name) => !inTeams.includes(name) || hasPoints(name))];
}

/** Look up an own property only, so that a player called "constructor" does not find the one that every object has.
 * @template T @param {Record<string, T>} record @param {string} name */
export const own = (record, name) => (Object.hasOwn(record, name) ? record[name] : undefined);

/** @param {number} points */
const pointsText = (points) => String(Number(points.toFixed(4))).replace("-", "−");

/**
 * What only the scribe's grid has. `unsent` gives a column's scores that are on their way, and `typing` the one
 * that is being typed. `isBehind` says that the totals may lack something, and `start` is a column's first row.
 * @typedef {{ next: string, typing: string, isBehind: boolean, unsent(name: string): string[],
 *   start(name: string): number, onName(name: string): void, onCell(name: string, cell: Cell): void }} Pen
 */

/** @param {Sheet} sheet @param {Frame} frame @param {Pen} [pen]
 * @param {import("./noted.js").HandPen} [handPen] is for a sheet whose rows have notes. */
export function sheetGrid(sheet, frame, pen, handPen) {
  const columns = columnsOf(sheet, frame);
  const labels = shortNames(columns, Math.max(HEADING_LETTERS, Math.floor(ROW_LETTERS / columns.length)));
  const { rows } = sheet;

  /** The unsent scores and the cursor, which go below a column's last score. @param {string} name */
  function ahead(name) {
    const unsent = (pen?.unsent(name) ?? []).map((text) => h("i", { class: "unsent" }, text));
    const cursor = pen?.next === name ? [h("b", { class: "cursor" }, pen.typing || "\u00a0")] : [];
    const first = rows.findLastIndex((row) => Object.hasOwn(row.scores, name)) + 1 || (pen?.start(name) ?? 0);
    return { first: frame.round ? Math.max(first, rows.length - 1) : first, marks: [...unsent, ...cursor] };
  }
  const aheads = new Map(columns.map((name) => [name, ahead(name)]));

  /** @param {string} name */
  function heading(name) {
    const members = own(frame.teams ?? {}, name)?.players ?? [name];
    const leading = pen?.isBehind ? [] : sheet.leaders;
    const leaders = frame.over ? frame.winners : leading;
    const isLeader = leaders.includes(name) || members.every((member) => leaders.includes(member));
    const hasLeft = frame.seats.some((seat) => seat.name === name && seat.badges.includes("left"));
    const isShort = [name, ...members].some((side) => pen?.unsent(side).length);
    const total = h("b", {}, pointsText(own(sheet.totals, name) ?? 0), isShort && "…");
    const words = [h("span", {}, isLeader && "★ ", labels.get(name)), total, hasLeft && h("small", {}, "left")];
    const content = pen ? button(words, () => pen.onName(name), { "aria-label": `Score for ${name}` }) : words;
    const marks = { class: isLeader && "leader", "aria-current": pen?.next === name || undefined };
    return h("th", { scope: "col", title: members.join(", "), ...marks }, content);
  }

  /** @param {string} name @param {number} index */
  function cellAt(name, index) {
    const { scores = {}, cells = {}, label } = rows[index] ?? {};
    const [points, cell] = [own(scores, name), own(cells, name)];
    const row = rows[index];
    if (row?.notes) {
      return notedCell(name, row, own(row.notes, name) ?? "", points === undefined ? "" : pointsText(points), handPen);
    }
    const { first = 0, marks = [] } = aheads.get(name) ?? {};
    if (points === undefined) return h("td", {}, marks[index - first]);
    if (!(pen && cell)) return h("td", {}, pointsText(points));
    const named = { "aria-label": `${name}, ${label}: ${points}` };
    return h(
      "td",
      {},
      button(pointsText(points), () => pen.onCell(name, cell), named),
    );
  }

  const length = Math.max(
    rows.length,
    ...[...aheads.values()].map(({ first, marks }) => marks.length && first + marks.length),
  );

  /** @param {number} index */
  function rowAt(index) {
    const label = rows[index]?.label.replace(/^(Round|Row) (?=\d+$)/, "") ?? index + 1;
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      columns.map((name) => cellAt(name, index)),
    );
  }

  /** The last rows before `end`, under a key that shows more. @param {number} end @returns {HTMLElement[]} */
  function rowsBefore(end) {
    const first = Math.max(0, end - ROWS_AT_ONCE);
    const shown = Array.from({ length: end - first }, (_, index) => rowAt(first + index));
    if (!first) return shown;
    const more = button("Show earlier rows", () => earlier.replaceWith(...rowsBefore(first)));
    const earlier = h("tr", {}, h("td", { colspan: columns.length + 1 }, more));
    return [earlier, ...shown];
  }
  const head = h("thead", {}, h("tr", {}, h("td"), columns.map(heading)));
  return h("table", { class: "score-grid", "aria-label": "Score sheet" }, head, h("tbody", {}, rowsBefore(length)));
}
