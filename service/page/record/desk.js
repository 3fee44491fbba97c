// What a game with a score sheet adds to the recording view: its pads, the tabs between them, and its tools.

import { button, fill, h } from "../base/dom.js";
import { ScorePad } from "./scoring.js";
import { endDialog, teamsDialog } from "./sides.js";
import { TotalsPad, totalsOf } from "./totals.js";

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
    this.scores = new ScorePad(outbox, state, add, redraw);
    this.totals = totalsOf(state.options.dice).length ? new TotalsPad(state, add, redraw) : undefined;
    /** By tab. "Other" is the keypad that every game has. @type {Record<string, ScorePad | TotalsPad | undefined>} */
    this.pads = { ...(this.totals && { Dice: this.totals }), Scores: this.scores, Other: undefined };
    this.tab = this.totals ? "Dice" : "Scores";
  }

  /** The pad on show, or undefined for the ordinary keypad. A finished game always shows that, since it has the keys
   * to go on. */
  get pad() {
    return this.state.over ? undefined : this.pads[this.tab];
  }

  /** The grid, if it stands in for the table just now. */
  get board() {
    return this.tab === "Scores" || this.state.over ? this.scores.board : undefined;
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
    this.scores.show(state, entries);
    this.totals?.show(state, [
      ...entries.map((told) => told.entry),
      ...this.outbox.queue.taps.flatMap((tap) => tap.line ?? []),
    ]);
    const tabs = Object.keys(this.pads).map((tab) => {
      const open = () => {
        this.tab = tab;
        this.redraw();
      };
      return button(tab, open, { "aria-pressed": tab === this.tab });
    });
    for (const key of this.toolKeys) key.disabled = state.over;
    fill(this.tabs, !state.over && tabs);
  }
}
