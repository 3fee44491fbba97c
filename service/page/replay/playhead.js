// Where the viewer is in a line. Each part of the viewer watches this, and none knows of another.

import { succession } from "../base/signals.js";

/** @param {Turn} turn */
export const endOfTurn = (turn) => turn.entries.at(-1)?.at ?? 0;

/** Where each round begins. What comes before the first is in no round. @param {Line} line */
export function roundsOf({ turns }) {
  const firsts = turns.filter((turn, index) => turn.round > 0 && turn.round !== turns[index - 1]?.round);
  return firsts.map((turn) => ({ round: turn.round, at: (turn.entries[0]?.at ?? 1) - 1 }));
}

export class Playhead extends EventTarget {
  at = 0;
  /** The review of the branch as it now is, if there is one. @type {Review | null} */
  review = null;

  /** @param {Line} line */
  constructor(line) {
    super();
    this.line = line;
  }

  get last() {
    return this.line.entries.length;
  }

  /** The entry that led here. There is none at the start. */
  get told() {
    return this.line.entries[this.at - 1];
  }

  /** @param {number} at */
  go(at) {
    this.at = Math.max(0, Math.min(this.last, at));
    this.dispatchEvent(new Event("move"));
  }

  /** Go to a place that was picked from a list or a chart. @param {number} at */
  visit(at) {
    this.go(at);
    this.dispatchEvent(new Event("visit"));
  }

  /** @param {1 | -1} way @param {"entry" | "turn" | "round" | "game"} size */
  step(way, size) {
    const between = {
      entry: [this.at - 1, this.at + 1],
      turn: this.line.turns.map(endOfTurn),
      round: roundsOf(this.line).map(({ at }) => at),
      game: [],
    };
    const stops = [0, ...between[size], this.last];
    this.go((way > 0 ? stops.find((stop) => stop > this.at) : stops.findLast((stop) => stop < this.at)) ?? this.at);
  }

  /** Take in the branch as it now is. A viewer who is at its end stays at its end. @param {Line} line */
  see(line) {
    const at = this.at === this.last ? line.entries.length : this.at;
    if (line.end.head !== this.line.end.head) this.review = null;
    this.line = line;
    this.go(at);
  }

  /** @param {Review | null} review */
  judge(review) {
    this.review = review;
    this.dispatchEvent(new Event("review"));
  }

  /** Call `draw` now, and whenever the position or the line changes. @param {() => unknown} draw @param {AbortSignal} signal */
  watch(draw, signal) {
    this.addEventListener("move", draw, { signal });
    draw();
  }

  /** Call `draw` now, and whenever the line has other entries. Its signal lasts until the next call.
   * @param {(line: Line, signal: AbortSignal) => unknown} draw @param {AbortSignal} signal */
  watchLine(draw, signal) {
    const nextSignal = succession(signal);
    let head = "";
    this.watch(() => {
      if (head === this.line.end.head) return;
      head = this.line.end.head;
      draw(this.line, nextSignal());
    }, signal);
  }
}
