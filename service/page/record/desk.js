// What a game with a score sheet adds to the recording view: its pads, the tabs between them, and its tools.

import { button, fill, h } from "../base/dom.js";
import { CellPad } from "./cells.js";
import { endDialog } from "./ending.js";
import { ScorePad } from "./scoring.js";
import { settingsDialog } from "./settings.js";
import { teamsDialog } from "./sides.js";
import { TotalsPad, totalsOf } from "./totals.js";

/** The tabs on which the number pad enters money, with their verbs. */
const MONEY_TABS = new Map([
  ["Buy-in", "buy-in"],
  ["Cash-out", "cash-out"],
]);

export class SheetDesk {
  /** @type {HTMLButtonElement[]} */
  toolKeys = [];
  tabs = h("div", { class: "pad-tabs" });

  /** @param {import("../entry/outbox.js").Outbox} outbox @param {State} state
   * @param {(press: Press) => void} add @param {() => void} redraw */
  constructor(outbox, state, add, redraw) {
    this.outbox = outbox;
    this.state = state;
    this.redraw = redraw;
    this.scores = new (state.version < 3 ? ScorePad : CellPad)(outbox, state, add, redraw);
    this.totals = new TotalsPad(state, add, redraw);
    this.tab = "";
  }

  /** By tab. "Other" is the keypad that every game has. @returns {Record<string, ScorePad | TotalsPad | undefined>} */
  get pads() {
    const { scores, totals } = this;
    const { dice, money } = this.state.options;
    return {
      ...(totalsOf(dice).length > 0 && { Dice: totals }),
      ...(money === true && { "Buy-in": scores, "Cash-out": scores }),
      Scores: scores,
      Other: undefined,
    };
  }

  /** @param {string} tab */
  open(tab) {
    const { scores } = this;
    const verb = MONEY_TABS.get(tab) ?? "score";
    this.tab = tab;
    if (!(scores instanceof CellPad) || this.pads[tab] !== scores || scores.verb === verb) return;
    scores.verb = verb;
    if (verb === "cash-out") scores.pick(scores.after(undefined));
  }

  /** The pad on show, or undefined for the ordinary keypad. A finished game always shows that, since it has the keys
   * to go on. */
  get pad() {
    return this.state.over ? undefined : this.pads[this.tab];
  }

  /** The grid, if it stands in for the table just now. */
  get board() {
    return this.pad === this.scores || this.state.over ? this.scores.board : undefined;
  }

  /** @param {import("../entry/forms.js").Submit} submit */
  tools(submit) {
    const end = () => {
      if (this.scores.isHalfMade) this.scores.moveOn(this.scores.numbers.text); // Save the half-typed score.
      endDialog(this.state, this.outbox, submit);
    };
    this.toolKeys = [button("Teams", () => teamsDialog(this.state, submit)), button("End", end)];
    return this.toolKeys;
  }

  /** @param {State} state @param {Told[]} entries */
  show(state, entries) {
    this.state = state;
    if (!(this.tab in this.pads)) this.open(Object.keys(this.pads)[0] ?? "");
    this.scores.show(state, entries);
    this.totals.show(state, [
      ...entries.map((told) => told.entry),
      ...this.outbox.queue.taps.flatMap((tap) => tap.line ?? []),
    ]);
    const tabs = Object.keys(this.pads).map((tab) => {
      const open = () => {
        this.open(tab);
        this.redraw();
      };
      return button(tab, open, { "aria-pressed": tab === this.tab });
    });
    for (const key of this.toolKeys) key.disabled = state.over;
    this.toolKeys.at(-1)?.classList.toggle("primary", state.end_due === true);
    const settings = button("Settings", () => settingsDialog(this.state, this.redraw));
    fill(this.tabs, !state.over && tabs, settings);
  }
}
