// Keeping score: the grid, and a number pad that moves on to the next player.

import { button, fill, h } from "../base/dom.js";
import { repeatsAfter, slipView } from "../base/doubletaps.js";
import { columnsOf, own, sheetGrid } from "../base/grid.js";
import { cellDialog } from "../entry/correct.js";
import { formPress } from "../entry/forms.js";
import { NumberPad } from "../entry/numbers.js";
import { withoutNotes } from "../entry/taps.js";

/** People press Next twice on purpose to skip a player, about as fast as they tap a double. */
const NEXT_REPEATS = repeatsAfter(220);

/** The scores that the table does not have yet, oldest first. @param {Queue} queue @param {State} state */
export function unsentScores({ taps, flight, base }, state) {
  const hasArrived = flight && state.footing !== base.footing; // It was recorded, but its answer is lost or late.
  /** @type {Tap[]} */
  const standing = [];
  for (const tap of taps) {
    if (tap.undo) standing.pop();
    else if (!(hasArrived && flight.ids.includes(tap.id))) standing.push(tap);
  }
  return standing.flatMap(({ form }) =>
    form && ["score", "buy-in", "cash-out"].includes(form.verb)
      ? { who: form.actor, text: form.fields.points ?? "", label: form.fields.label ?? "" }
      : [],
  );
}

/** Whether the rows of later scores depend on this one being there. In a row that was typed whole, a blank keeps its
 * place.
 * @param {Sheet} sheet @param {string} who @param {Cell} cell */
function holdsRows({ rows }, who, { at }) {
  const [row, ...later] = rows.filter(({ round, name, cells }) => !round && !name && (own(cells, who)?.at ?? 0) >= at);
  const itsCells = Object.entries(row?.cells ?? {}).filter(([, cell]) => cell.at === at);
  return itsCells.length === 1 && later.length > 0;
}

export class ScorePad {
  /** Whose column was picked, or is being typed in. Otherwise it is the one after the last score. */
  picked = "";
  /** How things stood when it was picked. */
  seen = { scores: 0, surprises: 0 };
  /** Where the cursor was when the grid was last drawn. */
  place = "";
  /** The position at which each late player joined. @type {Map<string, number>} */
  joined = new Map();
  /** The player whom each dropped tap on Next would have skipped. It `isLate` once the cursor has moved on since.
   * @type {{ who: string, isLate: boolean }[]} */
  dropped = [];
  board = h("div", { class: "grid-box" });
  warning = h("div", { class: "doubles" });

  /** @param {import("../entry/outbox.js").Outbox} outbox @param {State} state
   * @param {(press: Press) => void} add @param {() => void} redraw */
  constructor(outbox, state, add, redraw) {
    this.outbox = outbox;
    this.state = state;
    this.sheet = state.sheet ?? { rows: [], totals: {}, leaders: [], next_rows: {} };
    this.add = add;
    this.redraw = redraw;
    const onTyped = () => {
      if (this.picked !== this.next) this.pick(this.next);
      redraw();
    };
    this.numbers = new NumberPad("Next", onTyped, (text) => this.moveOn(text), NEXT_REPEATS);
    this.numbers.doneKey.addEventListener("slip", (slip) => {
      if (this.isHalfMade) return; // This tap skipped nobody, so it gets the usual notice.
      slip.stopPropagation();
      const last = this.dropped.at(-1);
      if (!last || last.isLate) this.dropped.push({ who: this.next, isLate: false });
      redraw();
    });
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

  /** Who scored last, and at which entry. The last entry is asked first, since a very long game's sheet lags. */
  get latest() {
    const { last } = this.state;
    const scorer = last?.entry.match(/^([^:]+): (?:score|buy-in|cash-out) /)?.[1];
    if (last && scorer) return { who: scorer, at: last.at };
    let latest = { who: "", at: 0 };
    for (const { cells } of this.sheet.rows)
      for (const [who, { at }] of Object.entries(cells)) if (at >= latest.at) latest = { who, at };
    return latest;
  }

  get next() {
    if (columnsOf(this.sheet, this.state).includes(this.picked)) return this.picked;
    const { latest } = this;
    const unsent = unsentScores(this.outbox.queue, this.state).at(-1);
    const next = this.after(unsent?.who ?? latest.who);
    const joinedAfterTheRow = !unsent && (this.joined.get(next) ?? 0) > latest.at;
    return joinedAfterTheRow ? this.after(undefined) : next;
  }

  /** How many rows lie above a late player's first score, by the rule of `_Rows.join` in replay/views/sheet.py.
   * @param {string} name @returns {number} */
  start(name) {
    const joined = this.joined.get(name);
    if (!joined) return 0;
    /** @param {string} [side] */
    const depth = (side) =>
      this.sheet.rows.findLastIndex(({ cells }) =>
        Object.entries(cells).some(([who, { at }]) => at < joined && who === (side ?? who)),
      ) + 1;
    const { order } = this;
    const before = order[order.indexOf(name) - 1];
    return before ? Math.max(depth() - 1, depth(before), this.start(before)) : depth();
  }

  /** @param {string} name */
  scoresOf(name) {
    return this.sheet.rows.filter(({ cells }) => own(cells, name)).length;
  }

  /** @param {string} name */
  pick(name) {
    this.picked = name;
    this.seen = { scores: this.scoresOf(name), surprises: this.outbox.surprises };
  }

  /** Whether another device has scored in the picked column since it was picked. It may be the same score. */
  get wasScoredElsewhere() {
    const { scores, surprises } = this.seen;
    return surprises !== this.outbox.surprises && this.scoresOf(this.picked) > scores;
  }

  get isHalfMade() {
    return this.numbers.text !== "";
  }

  /** @returns {Child[]} */
  get prompt() {
    return [h("span", { class: "whose" }, `${this.next}: `), this.numbers.text || h("small", {}, "type the points")];
  }

  /** The entry for what was typed in a column, if there is one. @param {string} actor @param {string} points
   * @returns {Filled | undefined} */
  entryFor(actor, points) {
    return points ? { actor, verb: "score", fields: { points } } : undefined;
  }

  /** Put the cursor where it goes after a column. @param {string} actor @param {boolean} isSent */
  advance(actor, isSent) {
    this.pick(isSent ? "" : this.after(actor));
  }

  /** Send the score and move to the next column. With nothing typed, the column is passed by. @param {string} points */
  moveOn(points) {
    const actor = this.next;
    const entry = this.entryFor(actor, points);
    const doubt = this.wasScoredElsewhere ? `Another device has just scored for ${actor}.` : undefined;
    for (const pass of this.dropped) pass.isLate = true;
    this.numbers.text = "";
    this.advance(actor, entry !== undefined);
    if (entry) this.add({ ...formPress(entry), doubt });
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

  /** A dropped Next can put every later score in the wrong column, so it stays in sight until it is answered. */
  drawWarning() {
    const pass = this.dropped.at(-1);
    if (!pass) return fill(this.warning);
    const dismiss = () => {
      this.dropped.pop();
      this.redraw();
    };
    const count = () => {
      const typed = this.numbers.text;
      dismiss();
      if (this.next !== pass.who) return;
      this.moveOn("");
      if (typed) this.numbers.set(typed); // What has been typed moves with the cursor.
    };
    if (!pass.isLate) return fill(this.warning, slipView("Next", count, dismiss));
    const more = this.dropped.length > 1 && ` (and ${this.dropped.length - 1} before)`;
    const words = h(
      "span",
      {},
      "Double tap? ",
      h("b", {}, pass.who),
      " was not passed by",
      more,
      ". Check the scores since.",
    );
    return fill(this.warning, h("div", { class: "slip", role: "status" }, words, button("Checked", dismiss)));
  }

  /** @returns {import("../base/grid.js").Pen} */
  pen() {
    const { state } = this;
    const unsent = unsentScores(this.outbox.queue, state);
    return {
      next: state.over ? "" : this.next,
      typing: this.numbers.text,
      isBehind: withoutNotes(this.outbox.queue.taps).length > 0,
      start: (name) => this.start(name),
      unsent: (name) => unsent.filter(({ who }) => who === name).map(({ text }) => text),
      onName: (name) => {
        this.pick(name);
        this.redraw();
      },
      onCell: (name, cell) => cellDialog(state, name, cell, holdsRows(this.sheet, name, cell), this.redraw),
    };
  }

  /** A very long game's answers have no sheet, so the last one stays until the table is read again.
   * @param {State} state @param {Told[]} entries */
  show(state, entries) {
    this.state = state;
    const joins = entries.filter((told) => told.entry.startsWith("table: join "));
    this.joined = new Map(joins.map(({ at }, index) => [state.players.at(index - joins.length) ?? "", at]));
    this.sheet = state.sheet ?? this.sheet;
    const unsent = unsentScores(this.outbox.queue, state);
    const { next } = this;
    fill(this.board, sheetGrid(this.sheet, state, this.pen()));
    this.drawWarning();
    // The sheet is scrolled only when the cursor moves or a warning takes room, so that an old row can be looked at.
    const place = `${state.over} ${next} ${this.numbers.text} ${own(this.sheet.totals, next)} ${unsent.length} ${this.dropped.length}`;
    if (place !== this.place) requestAnimationFrame(() => this.showCursor());
    this.place = place;
  }

  showCursor() {
    if (this.state.over) this.board.querySelector("caption")?.scrollIntoView({ block: "end" });
    this.board.querySelector(".cursor")?.closest("td")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
