// The score sheet, as on paper: names across, rounds down, and running totals.

import { button, h } from "./dom.js";
import { shortNames } from "./names.js";
import { notedCell } from "./noted.js";

const HEADING_LETTERS = 5;
const ROW_LETTERS = 36;
const CROWDED_COLUMNS = 6;
const ROWS_AT_ONCE = 200;

/** Teams, then the players who are in none or have points of their own. @param {Sheet} sheet
 * @param {Frame} frame */
export function columnsOf(sheet, { players, teams = {} }) {
  const inTeams = Object.values(teams).flatMap((team) => team.players);
  const hasPoints = (/** @type {string} */ name) => sheet.rows.some((row) => own(row.scores, name));
  return [...Object.keys(teams), ...players.filter((name) => !inTeams.includes(name) || hasPoints(name))];
}

/** Look up an own property only, so that a player called "constructor" does not find the one that every object has.
 * @template T @param {Record<string, T>} record @param {string} name */
export const own = (record, name) => (Object.hasOwn(record, name) ? record[name] : undefined);

/** @param {number} points */
export const pointsText = (points) => String(Number(points.toFixed(4))).replace("-", "−");

/** @param {Payment} payment */
export const paymentText = ({ from, to, amount }) =>
  `${from} pays ${to} ${amount % 1 && amount === Number(amount.toFixed(2)) ? amount.toFixed(2) : amount}`;

/**
 * What only the scribe's grid has. `unsent` gives a column's scores that are on their way, and `typing` the one
 * that is being typed. `isBehind` says that the totals may lack something, and `start` is a column's first row.
 * On a pad, `rowsAhead` has the index of each unsent score's row and then of the cursor's, and an empty cell or a
 * row's heading can be tapped too.
 * @typedef {{ next: string, typing: string, isBehind: boolean, unsent(name: string): string[],
 *   start(name: string): number, onName(name: string): void, onCell(name: string, cell: Cell): void,
 *   rowsAhead?(name: string): number[], onEmpty?(name: string, index: number): void,
 *   onRow?(index: number): void }} Pen
 */

/** @param {Sheet} sheet @param {Frame} frame @param {Pen} [pen]
 * @param {import("./noted.js").HandPen} [handPen] is for a sheet whose rows have notes. */
export function sheetGrid(sheet, frame, pen, handPen) {
  const columns = columnsOf(sheet, frame);
  const labels = shortNames(columns, Math.max(HEADING_LETTERS, Math.floor(ROW_LETTERS / columns.length)));
  const { rows } = sheet;

  /** The unsent scores and the cursor, by the index of their row. @param {string} name */
  function ahead(name) {
    const unsent = (pen?.unsent(name) ?? []).map((text) => h("i", { class: "unsent" }, text));
    const cursor = pen?.next === name ? [h("b", { class: "cursor" }, pen.typing || "\u00a0")] : [];
    const first = rows.findLastIndex((row) => Object.hasOwn(row.scores, name)) + 1 || (pen?.start(name) ?? 0);
    const below = frame.round ? Math.max(first, rows.length - 1) : first;
    const places = pen?.rowsAhead?.(name);
    return new Map([...unsent, ...cursor].map((mark, index) => [places?.[index] ?? below + index, mark]));
  }
  const aheads = new Map(columns.map((name) => [name, ahead(name)]));

  /** @param {string} name */
  function heading(name) {
    const members = own(frame.teams ?? {}, name)?.players ?? [name];
    const leading = pen?.isBehind ? [] : sheet.leaders;
    const leaders = frame.over ? frame.winners : leading;
    const isLeader = leaders.includes(name) || members.every((member) => leaders.includes(member));
    const badges = frame.seats.find((seat) => seat.name === name)?.badges ?? [];
    const isInRow = own(rows.at(-1)?.notes ?? {}, name)?.includes("deals");
    const deals = !frame.over && !isInRow && members.includes(frame.dealer ?? "");
    const remarks = [
      !members.includes(name) && !name.includes(members.join(" & ")) && members.join(", "),
      badges.find((badge) => /^(left|out|\d+(st|nd|rd|th))$/.test(badge)),
      deals && (frame.dealer === name ? "deals" : `${frame.dealer} deals`),
    ].map((remark) => remark && h("small", {}, remark));
    const isShort = [name, ...members].some((side) => pen?.unsent(side).length);
    const total = h("b", {}, pointsText(own(sheet.totals, name) ?? 0), isShort && "…");
    const words = [h("span", {}, isLeader && "★ ", labels.get(name)), total, remarks];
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
    const mark = aheads.get(name)?.get(index);
    if (points === undefined) {
      if (mark || !pen?.onEmpty) return h("td", {}, mark ?? (cell && "–"));
      const named = { "aria-label": `${name}, ${label ?? `Row ${index + 1}`}: blank` };
      return h(
        "td",
        {},
        button(cell ? "–" : "", () => pen.onEmpty?.(name, index), named),
      );
    }
    const isTheRows = !frame.payments && label?.toLowerCase().endsWith(`: ${cell?.label.toLowerCase()}`);
    const words = [pointsText(points), cell?.label && !isTheRows && h("small", {}, cell.label)];
    if (!(pen && cell)) return h("td", {}, words);
    return h(
      "td",
      {},
      button(words, () => pen.onCell(name, cell), { "aria-label": `${name}, ${label}: ${points}` }),
    );
  }

  const length = Math.max(
    rows.length,
    ...[...aheads.values()].flatMap((marks) => [...marks.keys()].map((at) => at + 1)),
  );

  /** @param {number} index */
  function rowAt(index) {
    const whole = rows[index]?.label.replace(/^(Round|Row) (?=\d+(: |$))/, "") ?? String(index + 1);
    const label = frame.payments ? whole.replace(/^(\d+): .*/, "$1") : whole; // Each amount has its own label.
    const named = { "aria-label": `Name row ${index + 1}` };
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, pen?.onRow ? button(label, () => pen.onRow?.(index), named) : label),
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
  const payments = frame.payments?.map((payment) => h("p", {}, paymentText(payment))) ?? [];
  const parts = [payments.length > 0 && h("caption", {}, payments), head, h("tbody", {}, rowsBefore(length))];
  return h(
    "table",
    { class: `score-grid ${columns.length >= CROWDED_COLUMNS ? "crowded" : ""}`, "aria-label": "Score sheet" },
    parts,
  );
}
