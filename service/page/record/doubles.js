// Dice that were dropped as double taps. Each stays in sight, and can still be counted in its place.

import { openDialog } from "../base/dialog.js";
import { fill, h } from "../base/dom.js";
import { slipView } from "../base/doubletaps.js";
import { die } from "../base/table.js";

export class Doubles {
  /** Each repeats the tap `first`, and would have come before `next`. @type {{ first: Tap, next?: Tap }[]} */
  dropped = [];
  /** @type {Tap | undefined} */
  lastTap;
  node = h("div", { class: "doubles" });

  /** `tapDie` counts one at the end, and `correct` opens an entry.
   * @param {import("../entry/outbox.js").Outbox} outbox @param {(face: Face) => void} tapDie
   * @param {(told: Told) => void} correct */
  constructor(outbox, tapDie, correct) {
    this.outbox = outbox;
    this.tapDie = tapDie;
    this.correct = correct;
  }

  /** @param {Tap} tap */
  follow(tap) {
    for (const double of this.dropped) double.next ??= tap;
    this.lastTap = tap;
  }

  /** @param {number} face @returns {boolean} whether it repeats the last tap */
  keep(face) {
    if (this.lastTap?.die !== face) return false;
    this.dropped.push({ first: this.lastTap });
    this.draw();
    return true;
  }

  /** Count a dropped die. It joins the waiting taps only if the die that it repeats is still among them. Once that
   * is recorded, a new tap could be taken as another player's, so the die is added by a correction.
   * @param {{ first: Tap, next?: Tap }} double */
  count({ first: { id, die: face = 0, actor, loose, shows }, next }) {
    const { queue, landed } = this.outbox;
    const saved = landed.get(id);
    const isUnsent = queue.taps.some((tap) => tap.id === id);
    const isInPlace = isUnsent || saved?.footing === queue.base.footing;
    const isFirstsRoll = isUnsent && !queue.flight?.ids.includes(id);
    const press = isFirstsRoll ? { die: face, actor, loose, shows } : { die: face, shows };
    if (isInPlace && !next && !queue.taps.some((tap) => tap.undo)) return this.tapDie(face);
    if (isInPlace && next && this.outbox.insert(press, next.id)) return;
    if (saved?.last) return this.correct(saved.last);
    openDialog("Not counted").show(
      h("p", {}, `The ${face} that it repeats is not in the game. Tap it again if it was rolled.`),
    );
  }

  draw() {
    const double = this.dropped.at(-1);
    const dismiss = () => {
      this.dropped.pop();
      this.draw();
    };
    const count = () => {
      dismiss();
      if (double) this.count(double);
    };
    const more = this.dropped.length > 1 && ` (and ${this.dropped.length - 1} before)`;
    fill(this.node, double && slipView([die(double.first.die ?? 0), more], count, dismiss));
  }
}
