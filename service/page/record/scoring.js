// Keeping score: the grid, and a number pad that moves on to the next player.

import { fill, h } from "../base/dom.js";
import { columnsOf, own, sheetGrid } from "../base/grid.js";
import { cellSheet } from "../entry/correct.js";
import { NumberPad } from "../entry/numbers.js";

/** The scores that the table does not have yet, oldest first. @param {Queue} queue @param {State} state */
function unsentScores({ taps, flight, base }, state) {
  const hasArrived = flight && state.footing !== base.footing; // Its answer is lost or late.
  /** @type {Tap[]} */
  const standing = [];
  for (const tap of taps) {
    if (tap.undo) standing.pop();
    else if (!(hasArrived && flight.ids.includes(tap.id))) standing.push(tap);
  }
  return standing.flatMap(({ form }) =>
    form?.verb === "score" ? { who: form.actor, text: form.fields.points ?? "" } : [],
  );
}

export class ScorePad {
  /** Whose column was picked, or is being typed in. Otherwise it is the one after the last score. */
  picked = "";
  /** Where the pen was when the grid was last drawn. */
  place = "";
  board = h("div", { class: "grid-box" });

  /** @param {import("../entry/outbox.js").Outbox} outbox @param {State} state
   * @param {(press: Press) => void} add @param {() => void} redraw */
  constructor(outbox, state, add, redraw) {
    this.outbox = outbox;
    this.state = state;
    this.sheet = state.sheet ?? { rows: [], totals: {}, leaders: [] };
    this.add = add;
    this.redraw = redraw;
    const onTyped = () => {
      this.picked = this.next;
      redraw();
    };
    this.numbers = new NumberPad("Next", onTyped, (text) => this.moveOn(text));
    this.node = this.numbers.node;
  }

  /** Those who can score, in the order of their columns. A team scores for its players. */
  get order() {
    const { left, teams = {} } = this.state;
    const inTeams = Object.values(teams).flatMap((team) => team.players);
    return columnsOf(this.sheet, this.state).filter((name) => !left.includes(name) && !inTeams.includes(name));
  }

  /** @param {string | undefined} name */
  after(name) {
    const { order } = this;
    const columns = columnsOf(this.sheet, this.state);
    return columns.slice(columns.indexOf(name ?? "") + 1).find((other) => order.includes(other)) ?? order[0] ?? "";
  }

  get next() {
    if (columnsOf(this.sheet, this.state).includes(this.picked)) return this.picked;
    const cells = this.sheet.rows.flatMap((row) => Object.entries(row.cells));
    const latest = cells.reduce((best, cell) => (cell[1].at >= (best?.[1].at ?? 0) ? cell : best), cells[0]);
    return this.after(unsentScores(this.outbox.queue, this.state).at(-1)?.who ?? latest?.[0]);
  }

  get isHalfMade() {
    return this.numbers.text !== "";
  }

  get prompt() {
    return [h("span", { class: "whose" }, `${this.next}: `), this.numbers.text || h("small", {}, "type the points")];
  }

  /** With nothing typed, the column is passed by. @param {string} points */
  moveOn(points) {
    const actor = this.next;
    this.numbers.text = "";
    this.picked = points ? "" : this.after(actor);
    if (points) this.add({ line: `${actor}: score ${points}`, form: { actor, verb: "score", fields: { points } } });
    this.redraw();
  }

  stepBack() {
    const wasTyping = this.isHalfMade;
    if (wasTyping) this.numbers.set("");
    else this.picked = "";
    return wasTyping;
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    return this.numbers.onKey(event);
  }

  /** A very long game's answers have no sheet, so the last one stays until the table is read again.
   * @param {State} state */
  show(state) {
    this.state = state;
    this.sheet = state.sheet ?? this.sheet;
    const unsent = unsentScores(this.outbox.queue, state);
    const { next } = this;
    /** @type {import("../base/grid.js").Pen} */
    const pen = {
      next: state.over ? "" : next,
      typing: this.numbers.text,
      unsent: (name) => unsent.filter(({ who }) => who === name).map(({ text }) => text),
      onName: (name) => {
        this.picked = name;
        this.redraw();
      },
      onCell: (name, cell) => cellSheet(state, name, cell, this.redraw),
    };
    fill(this.board, sheetGrid(this.sheet, state, pen));
    // The sheet is scrolled only when the pen moves, so that an old row can be looked at meanwhile.
    const place = `${next} ${this.numbers.text} ${own(this.sheet.totals, next)} ${unsent.length}`;
    if (place !== this.place) requestAnimationFrame(() => this.showCursor());
    this.place = place;
  }

  showCursor() {
    this.board.querySelector(".cursor")?.closest("td")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
