// For a game whose dice count only by their total: one tap a roll, with the roller going round the table.

import { button, fill, h } from "../base/dom.js";
import { nameKeys } from "../entry/labels.js";

const MOST_KEYS = 40;

/** The totals that dice such as 2d6 can make, if they are few enough for a key each. @param {unknown} dice */
export function totalsOf(dice) {
  const [, count = "1", sides] = /^(\d+)?d(\d+)$/.exec(String(dice)) ?? [];
  const length = Number(count) * (Number(sides) - 1) + 1;
  return length <= MOST_KEYS ? Array.from({ length }, (_, index) => Number(count) + index) : [];
}

export class TotalsPad {
  picked = "";
  lastRoller = "";
  node = h("div", { class: "totals-pad" });

  /** @param {State} state @param {(press: Press) => void} add @param {() => void} redraw */
  constructor(state, add, redraw) {
    this.state = state;
    this.add = add;
    this.redraw = redraw;
  }

  get players() {
    return this.state.players.filter((name) => !this.state.left.includes(name));
  }

  get next() {
    const { players, picked, lastRoller } = this;
    return players.includes(picked) ? picked : (players[(players.indexOf(lastRoller) + 1) % players.length] ?? "");
  }

  get prompt() {
    return `${this.next} rolls ${this.state.options.dice}`;
  }

  stepBack() {
    this.picked = "";
    return false;
  }

  onKey() {
    return false;
  }

  /** @param {State} state @param {string[]} lines every entry so far, sent or not */
  show(state, lines) {
    this.state = state;
    this.lastRoller = lines.findLast((line) => /^[^:]*: roll /.test(line))?.split(":")[0] ?? "";
    const { next } = this;
    /** @param {string} name */
    const pick = (name) => {
      this.picked = name;
      this.redraw();
    };
    /** @param {number} total */
    const roll = (total) => {
      this.picked = "";
      this.add({ line: `${next}: roll ${state.options.dice}=${total}` });
    };
    const keys = totalsOf(state.options.dice).map((total) =>
      button(total, () => roll(total), { "aria-label": `Total ${total}` }),
    );
    fill(
      this.node,
      nameKeys(this.players, pick, (name) => ({ "aria-pressed": name === next })),
      h("div", { class: "totals" }, keys),
    );
  }
}
