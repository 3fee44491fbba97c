// Taps wait here, and in the browser's storage, until the server has them.
//
// One request is out at a time. It carries the head that the taps were made on and a key that stays the
// same through every retry and reload, so it can be neither recorded twice nor recorded on another table.
// Taps that turn out not to fit are held aside, with the reason, until the scribe says what becomes of them.

import { gamePath, get, newKey, post, Refused } from "./api.js";
import { compose } from "./taps.js";

/** @typedef {Tap & { id: string }} Waiting */
/** @typedef {{ ids: string[], line?: string }} Flight */
/** @typedef {{ taps: Waiting[], why: string, refused: number, ruling: string | null }} Held `refused` counts taps */

/** A refusal is an answer. Anything that may pass, such as a lost connection or token, is tried again.
 * @param {unknown} error */
function keepIfFinal(error) {
  if (error instanceof Refused && error.status !== 401 && error.status < 500) return error;
  throw error;
}

export class Outbox {
  /** @type {Waiting[]} */
  taps = [];
  /** @type {Flight | null} */
  flight = null;
  /** @type {Held | null} */
  held = null;
  /** Why the server is out of reach, if it is. */
  outage = "";
  /** What the last undo took back. */
  undone = "";
  isSending = false;
  isClosed = false;

  /** @param {State} state @param {() => void} onChange */
  constructor(state, onChange) {
    this.state = state;
    this.head = state.head;
    this.onChange = onChange;
    this.storageKey = `tablelog/${state.game}/${state.branch}`;
    try {
      const { taps, flight, held, head } = JSON.parse(localStorage.getItem(this.storageKey) ?? "");
      Object.assign(this, { taps, flight, held, head });
    } catch {
      // Nothing was left over, or this browser keeps nothing.
    }
  }

  /** The dice at the end of the queue that no request has taken yet. */
  get draft() {
    const last = this.taps.findLastIndex((tap) => tap.die === undefined || this.flight?.ids.includes(tap.id));
    return this.taps.slice(last + 1);
  }

  save() {
    const { taps, flight, held, head, storageKey } = this;
    try {
      if (taps.length || held) localStorage.setItem(storageKey, JSON.stringify({ taps, flight, held, head }));
      else localStorage.removeItem(storageKey);
    } catch {
      // Without storage the taps last only as long as the page.
    }
    this.onChange();
  }

  /** @param {Waiting[]} taps */
  queue(taps) {
    if (!this.taps.length) this.head = this.state.head;
    this.taps.push(...taps);
    this.undone = "";
    this.save();
    this.send();
  }

  /** @param {Tap} tap */
  add(tap) {
    if (this.held && this.held.refused === this.held.taps.length) this.held = null; // It was seen, and passed by.
    const last = this.taps.at(-1);
    const isTakenBack = tap.undo && last && !last.undo && !this.flight?.ids.includes(last.id);
    if (isTakenBack) this.taps.pop();
    this.queue(isTakenBack ? [] : [{ ...tap, id: newKey() }]);
  }

  /** Set the queue aside from this tap on. @param {number} from @param {string} why */
  hold(from, why, refused = 0, ruling = /** @type {string | null} */ (null)) {
    this.held = { taps: [...this.taps.splice(from), ...(this.held?.taps ?? [])], why, refused, ruling };
  }

  holdForConflict() {
    this.hold(0, `Someone else recorded first. The last entry is now “${this.state.last?.entry ?? "none"}”.`);
  }

  /** Send the held taps on, less the first few, and perhaps after a line of the scribe's own.
   * @param {number} skipped @param {string | null} line */
  release(skipped, line = null) {
    const taps = [...(line ? [{ line }] : []), ...(this.held?.taps.slice(skipped) ?? [])];
    this.held = null;
    this.queue(taps.map((tap) => ({ ...tap, id: newKey() })));
  }

  /** Take in the table as the server has it now. @param {State} state */
  see(state) {
    if (Number.parseInt(state.head, 10) >= Number.parseInt(this.state.head, 10)) this.state = state;
    if (!this.taps.length || this.flight || this.head === this.state.head) return this.onChange();
    this.holdForConflict();
    return this.save();
  }

  async send() {
    while (!this.isSending && !this.isClosed) {
      if (!this.flight) {
        const next = compose(this.taps, this.state.offers);
        if (!next) return;
        if (next.isShort) {
          this.hold(next.used.length, "This roll needs more dice than were tapped. Finish it, then send the rest.");
          return this.save();
        }
        this.flight = { ids: next.used.map((tap) => tap.id), line: next.line };
      }
      this.isSending = true;
      this.save();
      const isAnswered = await this.deliver(this.flight);
      this.isSending = false;
      if (this.isClosed) return; // What is stored is sent again, under the same key, when the page comes back.
      this.save();
      if (!isAnswered) return;
    }
  }

  /** @param {Flight} flight */
  async deliver({ ids, line }) {
    const { game, branch } = this.state;
    const body = { branch, head: this.head, key: ids.at(-1), line };
    try {
      const answer = await post(gamePath(game, line === undefined ? "undo" : "entries"), body).catch(keepIfFinal);
      if (answer.code === "conflict") this.state = await get(gamePath(game, "state"), { branch });
      if (!this.isClosed) this.settle(ids, answer);
    } catch (error) {
      this.outage = error instanceof Error ? error.message : String(error);
      return false;
    }
    return true;
  }

  /** @param {string[]} ids @param {Refused | (State & { changes?: Change[] })} answer */
  settle(ids, answer) {
    const from = this.taps.findIndex((tap) => tap.id === ids[0]);
    Object.assign(this, { flight: null, outage: "" });
    if (answer instanceof Refused) {
      if (answer.code === "conflict") this.holdForConflict();
      else this.hold(from, answer.message, ids.length, answer.ruling);
      return;
    }
    // Dice that a ruling came ahead of are dropped if it ended their turn.
    const isTurnOver = answer.turn !== this.state.turn;
    this.taps.splice(isTurnOver ? 0 : from, ids.length + (isTurnOver ? from : 0));
    Object.assign(this, { head: answer.head, undone: answer.changes?.[0]?.removed.join(" / ") ?? "" });
    this.see(answer);
  }
}
