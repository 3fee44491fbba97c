// Recording a game hand by hand: the score grid, and a pad that asks for each bid and each player's result in turn.

import { gamePath, get } from "../base/api.js";
import { openDialog } from "../base/dialog.js";
import { button, fill, h, titled } from "../base/dom.js";
import { own, sheetGrid } from "../base/grid.js";
import { isCardOffer } from "../cards/deck.js";
import { hasTricks } from "../cards/trick.js";
import { correctDialog } from "../entry/correct.js";
import { linePad } from "../entry/editor.js";
import { figureKeys, figuresEntry, MOST_FIGURE_KEYS, nextFigures, numbersFrom } from "../entry/figures.js";
import { isOutdated } from "../entry/queue.js";
import { partsOf } from "../entry/rulings.js";
import { repeatedBy, withoutNotes } from "../entry/taps.js";

/** @param {Offer} offer */
function numbersOf(offer) {
  if (offer.kind === "figures") return numbersFrom(offer.least, offer.most);
  return offer.kind === "choose" && offer.choices.every((each) => /^-?\d+$/.test(each))
    ? offer.choices.map(Number)
    : [];
}

/** @param {Offer[]} offers */
function numbersOffer(offers) {
  const found = offers.filter((offer) => numbersOf(offer).length);
  return found.find((offer) => !offer.optional) ?? found[0];
}

/** @param {Step} one @param {Step} other */
const isSame = (one, other) =>
  one.round === other.round && one.offer.verb === other.offer.verb && one.offer.actor === other.offer.actor;

/** @param {Step} step */
const seatsOf = ({ offer }) => (offer.kind === "figures" ? offer.players.length : 0);

export class HandPad {
  /** What is asked for now, if the page knows. @type {Step | undefined} */
  step;
  /** The numbers that this round has, though some may be barred just now. @type {number[]} */
  usual = [];
  /** @type {{ round: number, who: string, text: string }[]} */
  unsent = [];
  /** @type {Told[]} */
  entries = [];
  /** What was drawn last. Keys that have not changed are left alone, and so is the grid's scroll. */
  drawn = { keys: "", place: "" };
  board = h("div", { class: "grid-box" });
  node = h("div", { class: "hand-pad" });

  /** `steps` are the offers that the server expects, so that the pad need not wait for its answers.
   * @param {import("../entry/outbox.js").Outbox} outbox @param {State} state @param {Keys} keys
   * @param {(press: Press) => void} add @param {() => void} redraw */
  constructor(outbox, state, keys, add, redraw) {
    this.outbox = outbox;
    this.state = state;
    this.keys = keys;
    this.add = add;
    this.redraw = redraw;
    const others = keys.cut_off.filter(
      (offer) => !(numbersOf(offer).length || (hasTricks(state) && isCardOffer(offer))),
    );
    const verbs = others.map((offer) => offer.verb);
    /** Keys for entries that are not numbers, such as trump. */
    this.otherKeys = new Map(verbs.map((verb) => [verb, button(titled(verb), () => this.ask(verb))]));
  }

  get steps() {
    return this.keys.ahead ?? [];
  }

  /** The figures that are tapped so far for this step. Those for another step, or from before a player left, do not
   * count. */
  get given() {
    const [{ step }, { half }] = [this, this.outbox];
    return step && half && isSame(step, half.of) && seatsOf(step) === seatsOf(half.of) ? half.given : [];
  }

  set given(given) {
    this.outbox.half = this.step && given.length ? { given, of: this.step } : null;
  }

  /** The unsent taps, without those that the table has already. */
  get waiting() {
    const { queue } = this.outbox;
    const { flight, base } = queue;
    const taps = withoutNotes(queue.taps);
    if (isOutdated(queue)) return taps.slice(repeatedBy(taps, this.entries.slice(base.at)).taps.length);
    const hasArrived = flight && this.state.footing !== base.footing; // It was recorded, but its answer is lost or late.
    return taps.filter((tap) => !(hasArrived && flight.ids.includes(tap.id)));
  }

  /** Read the steps again. Those that have passed are kept, for an undo. @param {AbortSignal} signal */
  async lookAhead(signal) {
    const { game, branch } = this.state;
    /** @type {Keys} */
    const { ahead } = await get(gamePath(game, "keys"), { branch }, { signal });
    const [first] = ahead ?? [];
    const passed = first ? this.steps.findIndex((step) => isSame(step, first)) : this.steps.length;
    this.keys.ahead = [...this.steps.slice(0, Math.max(0, passed)), ...(ahead ?? [])];
  }

  /** Follow the unsent taps through the steps, to find what comes after them. */
  locate() {
    const { state, steps, waiting } = this;
    const offer = numbersOffer(state.offers);
    const now = offer && { round: state.round, offer };
    const start = now ? steps.findIndex((step) => isSame(step, now)) : -1;
    /** @type {Tap[]} */
    const standing = [];
    let at = start < 0 ? Number.NaN : start;
    for (const tap of waiting) {
      if (!tap.undo) standing.push(tap);
      else if (!standing.pop()) at--;
    }
    this.unsent = standing.flatMap((tap) => {
      const { actor, verb, words } = partsOf(tap.line ?? `${tap.actor}: ${tap.words}`);
      const step = steps[at];
      if (verb === "leave") at = Number.NaN;
      if (step?.offer.verb !== verb || step.offer.actor !== actor) return [];
      at++;
      const players = step.offer.kind === "figures" ? step.offer.players : [actor];
      return players.map((who, seat) => ({ round: step.round, who, text: `${verb} ${words[seat]}` }));
    });
    this.step = waiting.length ? steps[at] : now;
    const expected = steps[at] ?? this.step;
    this.usual = expected ? numbersOf(expected.offer) : [];
    const { half } = this.outbox;
    const hasMovedOn = half && (this.step ? this.step.round > half.of.round : state.over);
    if (hasMovedOn) this.outbox.half = null;
  }

  /** Every number that has a key. The keys stay in place all game. */
  get all() {
    const offers = [...this.steps, ...(this.step ? [this.step] : [])].map(({ offer }) => offer);
    return [...new Set(offers.flatMap(numbersOf))].sort((one, other) => one - other);
  }

  /** The pad, or undefined where the ordinary keypad must serve. @returns {HandPad | undefined} */
  get pad() {
    return this.step && this.all.length <= MOST_FIGURE_KEYS ? this : undefined;
  }

  get isHalfMade() {
    return this.given.length > 0;
  }

  /** Whose figure is asked for. */
  get who() {
    const offer = this.step?.offer;
    return (offer?.kind === "figures" ? offer.players[this.given.length] : offer?.actor) ?? "";
  }

  get open() {
    const offer = this.step?.offer;
    if (!offer) return [];
    return offer.kind === "figures" ? nextFigures(offer, this.given) : numbersOf(offer);
  }

  get prompt() {
    const { step, open } = this;
    if (!step) return [];
    const { offer } = step;
    const barred = this.usual.filter((number) => !open.includes(number));
    let hint = barred.length > 0 && `not ${barred.join(" or ")}`;
    if (offer.kind === "figures") {
      const left = this.given.reduce((rest, figure) => rest - figure, offer.total ?? 0);
      const isLast = this.given.length === offer.players.length - 2;
      hint = offer.total !== null && `${left} left${isLast ? `, and ${offer.players.at(-1)} gets the rest` : ""}`;
    }
    return [`${this.who}: ${offer.verb}?`, hint && h("span", { class: "aside" }, ` ${hint}`)];
  }

  /** @param {number} figure */
  press(figure) {
    const { step } = this;
    if (!(step && this.open.includes(figure))) return;
    const { offer } = step;
    const given = [...this.given, figure];
    const words = offer.kind === "figures" ? figuresEntry(offer, given) : `${offer.verb} ${figure}`;
    this.given = words ? [] : given;
    if (words) this.add({ actor: offer.actor ?? undefined, words });
    this.redraw();
  }

  stepBack() {
    if (!this.isHalfMade) return false;
    this.given = this.given.slice(0, -1);
    this.redraw();
    return true;
  }

  /** A digit is a whole figure, so it is taken only where no figure has two. @param {KeyboardEvent} event */
  onKey({ key }) {
    const isFigure = /^\d$/.test(key) && !this.open.some((number) => number > 9 && String(number).startsWith(key));
    if (isFigure) this.press(Number(key));
    return isFigure;
  }

  /** @param {string} verb */
  ask(verb) {
    const { show, close } = openDialog(titled(verb));
    const offers = this.state.offers.filter((offer) => offer.verb === verb);
    /** @param {string} line */
    const save = (line) => {
      close();
      this.add({ line });
    };
    show(linePad({ offers, players: this.state.players }, save));
  }

  /** @param {string} name */
  playersOf(name) {
    return own(this.state.teams ?? {}, name)?.players ?? [name];
  }

  /** Ask which of a cell's entries to correct, if it has several. @param {string} name @param {SheetRow} row */
  correct(name, row) {
    const { game, branch } = this.state;
    const actors = ["table", ...this.playersOf(name)];
    const found = this.entries.filter(
      ({ at, entry }) => row.entries?.includes(at) && actors.includes(partsOf(entry).actor),
    );
    /** @param {Told} told */
    const open = (told) => correctDialog(game, branch, told, this.redraw);
    if (found.length < 2) return found[0] && open(found[0]);
    const { show, close } = openDialog(`Correct ${name}, ${row.label.toLowerCase()}`);
    const keys = found.map((told) =>
      button(told.entry, () => {
        close();
        open(told);
      }),
    );
    return show(h("div", { class: "menu" }, keys));
  }

  /** The sheet, with a row for each round that only the unsent taps have reached. @param {Sheet} sheet */
  withRowsAhead(sheet) {
    const last = Math.max(this.step?.round ?? 0, this.unsent.at(-1)?.round ?? 0, this.state.round);
    const rounds = numbersFrom(this.state.round + 1, last);
    const more = rounds.map((round) => ({
      label: `Round ${round}`,
      round,
      name: "",
      scores: {},
      cells: {},
      notes: {},
    }));
    return { ...sheet, rows: [...sheet.rows, ...more] };
  }

  /** @param {Sheet} sheet */
  drawGrid(sheet) {
    const { step, who } = this;
    const players = step?.offer.kind === "figures" ? step.offer.players : [];
    const half = this.given.map((figure, seat) => ({
      round: step?.round,
      who: players[seat] ?? "",
      text: `${step?.offer.verb} ${figure}`,
    }));
    /** @type {import("../base/noted.js").HandPen} */
    const pen = {
      isNext: (name, { round }) => round === step?.round && this.playersOf(name).includes(who),
      unsent: (name, { round }) =>
        [...this.unsent, ...half]
          .filter((each) => each.round === round && this.playersOf(name).includes(each.who))
          .map((each) => (each.who === name ? each.text : `${each.who} ${each.text}`))
          .join(", "),
      onCell: (name, row) => this.correct(name, row),
    };
    fill(this.board, sheetGrid(this.withRowsAhead(sheet), this.state, undefined, pen));
    const place = `${step?.round} ${step?.offer.verb} ${who} ${this.state.at} ${this.outbox.queue.delay}`;
    if (place !== this.drawn.place) requestAnimationFrame(() => this.showCursor());
    this.drawn.place = place;
  }

  showCursor() {
    const cell = this.board.querySelector("td[aria-current]") ?? this.board.querySelector("tbody tr:last-child");
    cell?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {State} state @param {Told[]} entries */
  follow(state, entries) {
    this.state = state;
    this.entries = entries;
    this.locate();
  }

  /** @param {State} state @param {Told[]} entries */
  show(state, entries) {
    this.follow(state, entries);
    if (state.sheet) this.drawGrid(state.sheet);
    const { all, open } = this;
    const keys = JSON.stringify([all, open]);
    if (keys !== this.drawn.keys)
      fill(
        this.node,
        figureKeys(all, open, (figure) => this.press(figure)),
      );
    this.drawn.keys = keys;
    const isSettled = !withoutNotes(this.outbox.queue.taps).length;
    for (const [verb, key] of this.otherKeys)
      key.disabled = !(isSettled && state.offers.some((each) => each.verb === verb));
  }
}
