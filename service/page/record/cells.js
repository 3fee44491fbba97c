// Keeping score on a pad, where each score has its cell: blanks, named rows, a row's sum and money.

import { h } from "../base/dom.js";
import { own, pointsText } from "../base/grid.js";
import { cellDialog, emptyCellDialog } from "../entry/correct.js";
import { ScorePad, unsentScores } from "./scoring.js";
import { rowNameDialog } from "./settings.js";

const DEEDS = new Map([
  ["buy-in", " buys in"],
  ["cash-out", " cashes out"],
]);

export class CellPad extends ScorePad {
  /** What the number pad enters: a score, a buy-in or a cash-out. */
  verb = "score";
  /** The cell that was tapped, with its row counted from 1, and whose column the cursor came from.
   * @type {{ who: string, row: number, from: string } | undefined} */
  tapped;
  /** The position of the entry that ended the game. */
  endedAt = 0;

  /** Those who are out score no more, but anyone can cash out. @override */
  get order() {
    if (this.verb === "cash-out") return this.sides;
    const { seats, teams = {} } = this.state;
    /** @param {string} name */
    const plays = (name) =>
      !seats.some((seat) => seat.name === name && seat.badges.some((b) => /^(out|left)$/.test(b)));
    return this.sides.filter((side) => (own(teams, side)?.players ?? [side]).some(plays));
  }

  get sides() {
    const { players, teams = {} } = this.state;
    const inTeams = Object.values(teams).flatMap((team) => team.players);
    return [...Object.keys(teams), ...players.filter((name) => !inTeams.includes(name))];
  }

  /** The rows of a column's unsent scores, and then the row of its next one. @param {string} name */
  rowsOf(name) {
    /** @type {number[]} */
    const rows = [];
    const free = () => {
      let row = own(this.sheet.next_rows, name) ?? 1;
      while (rows.includes(row) || own(this.sheet.rows[row - 1]?.cells ?? {}, name)) row += 1;
      return row;
    };
    for (const { who, label } of unsentScores(this.outbox.queue, this.state)) {
      if (who === name) rows.push(Number(/^row (\d+)$/.exec(label)?.[1] ?? free()));
    }
    return [...rows, free()];
  }

  /** The row that was tapped in a column, unless its next score would go there anyway. @param {string} name */
  otherRow(name) {
    const { tapped } = this;
    return tapped?.who === name && this.picked === name && tapped.row !== this.rowsOf(name).at(-1) ? tapped.row : 0;
  }

  /** @param {string} name */
  cursorRow(name) {
    return this.otherRow(name) || (this.rowsOf(name).at(-1) ?? 1);
  }

  /** @override @param {string} name */
  pick(name) {
    super.pick(name);
    this.tapped = undefined;
  }

  /** @param {string} who @param {number} row */
  pickCell(who, row, from = this.tapped?.from ?? this.next) {
    this.pick(who);
    if (this.verb === "score") this.tapped = { who, row, from };
  }

  /** A player who is passed by gets a blank, so that her later scores keep their rows.
   * @override @param {string} actor @param {string} points @returns {Filled | undefined} */
  entryFor(actor, points) {
    const row = this.otherRow(actor);
    if (!points && (row || this.verb !== "score")) return undefined;
    return { actor, verb: this.verb, fields: { points: points || "-", ...(row > 0 && { label: `row ${row}` }) } };
  }

  /** From a cell that was tapped, go on along a row that is still to come, or else back to where the cursor was.
   * @override @param {string} actor @param {boolean} isSent */
  advance(actor, isSent) {
    const [row, from] = [this.otherRow(actor), this.tapped?.from ?? ""];
    if (!row) return super.advance(actor, isSent);
    /** @param {string} name */
    const isToCome = (name) => this.cursorRow(name) < row && !own(this.sheet.rows[row - 1]?.cells ?? {}, name);
    const onward = this.order.slice(this.order.indexOf(actor) + 1).find(isToCome);
    return onward ? this.pickCell(onward, row, from) : this.pick(from);
  }

  /** What a row still needs, if it has a sum to reach. @param {number} row */
  rowSumText(row) {
    const sums = String(this.state.options["row-sum"] ?? "");
    if (!sums || this.verb !== "score" || unsentScores(this.outbox.queue, this.state).length) return "";
    const total = Object.values(this.sheet.rows[row - 1]?.scores ?? {}).reduce((sum, points) => sum + points, 0);
    const wanted = sums.split("/").map(Number);
    const goal = wanted.find((sum) => sum >= total) ?? wanted[0] ?? 0;
    return `${pointsText(goal - total)} more makes ${goal}`;
  }

  /** @override @returns {Child[]} */
  get prompt() {
    const { next, verb, state } = this;
    const row = this.cursorRow(next);
    const name = verb === "score" && String(state.options.rows ?? "").split("/")[row - 1];
    const isDue = state.end_due && !this.otherRow(next);
    const hint = isDue
      ? "the game can end"
      : this.rowSumText(row) || `type the ${verb === "score" ? "points" : "amount"}`;
    const whose = `${next}${DEEDS.get(verb) ?? ""}${name ? `, ${name}` : ""}: `;
    return [h("span", { class: "whose" }, whose), this.numbers.text || h("small", {}, hint)];
  }

  /** @override @returns {import("../base/grid.js").Pen} */
  pen() {
    const { state, redraw } = this;
    /** @param {string} name @param {number} index */
    const onEmpty = (name, index) => {
      if (state.over) return emptyCellDialog(state, name, index + 1, this.endedAt, redraw);
      this.pickCell(name, index + 1);
      return redraw();
    };
    return {
      ...super.pen(),
      rowsAhead: (name) => [...this.rowsOf(name).slice(0, -1), this.cursorRow(name)].map((row) => row - 1),
      onCell: (name, cell) => cellDialog(state, name, cell, false, redraw),
      onEmpty,
      onRow: (index) => rowNameDialog(state, index, redraw),
    };
  }

  /** @override @param {State} state @param {Told[]} entries */
  show(state, entries) {
    this.endedAt = entries.findLast(({ entry }) => /^table: end\b/.test(entry))?.at ?? state.at;
    super.show(state, entries);
  }
}
