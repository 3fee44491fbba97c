// Taps wait here, and in the browser's storage, until the server has them.
//
// One request is out at a time. It carries the head that the taps were made on and a key that stays the
// same through every retry and reload, so it can be neither recorded twice nor recorded on another table.

import { gamePath, get, newKey, post, Refused } from "./api.js";
import { compose } from "./taps.js";

/** @typedef {Tap & { id: string }} Waiting */
/** @typedef {{ ids: string[], line?: string }} Flight */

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
  /** Why sending has stopped until the scribe decides. @type {Refused | null} */
  halt = null;
  /** Why the server is out of reach, if it is. */
  outage = "";
  isSending = false;
  isClosed = false;

  /** @param {State} state @param {() => void} onChange */
  constructor(state, onChange) {
    this.state = state;
    this.head = state.head;
    this.onChange = onChange;
    this.storageKey = `tablelog/${state.game}/${state.branch}`;
    try {
      const { taps, flight, head } = JSON.parse(localStorage.getItem(this.storageKey) ?? "");
      Object.assign(this, { taps, flight, head });
    } catch {
      // Nothing was left over, or this browser keeps nothing.
    }
  }

  /** The dice of a roll that is still being tapped in. */
  get draft() {
    return this.flight || this.halt ? [] : this.taps;
  }

  save() {
    const { taps, flight, head, storageKey } = this;
    try {
      if (taps.length) localStorage.setItem(storageKey, JSON.stringify({ taps, flight, head }));
      else localStorage.removeItem(storageKey);
    } catch {
      // Without storage the taps last only as long as the page.
    }
    this.onChange();
  }

  /** @param {Tap} tap */
  add(tap) {
    if (!this.taps.length) Object.assign(this, { head: this.state.head, halt: null });
    const last = this.taps.at(-1);
    if (tap.undo && last && !last.undo && !this.flight?.ids.includes(last.id)) this.taps.pop();
    else this.taps.push({ ...tap, id: newKey() });
    if (!this.taps.length) this.halt = null;
    this.save();
    this.send();
  }

  /** Take in the table as the server has it now. @param {State} state */
  see(state) {
    if (Number.parseInt(state.head, 10) >= Number.parseInt(this.state.head, 10)) this.state = state;
    if (this.taps.length && !this.flight && this.head !== this.state.head) {
      this.halt = new Refused(409, { code: "conflict", message: "", ruling: null });
    }
    this.onChange();
  }

  /** End a halt. @param {boolean} keep whether the waiting taps go on, on the table as it is now */
  resolve(keep) {
    Object.assign(this, { taps: keep ? this.taps : [], halt: null, head: this.state.head });
    this.save();
    this.send();
  }

  /** Put a line before the waiting taps, and go on. @param {string} line */
  insist(line) {
    this.taps.unshift({ line, id: newKey() });
    this.resolve(true);
  }

  async send() {
    while (!this.isSending && !this.halt && !this.isClosed) {
      if (!this.flight) {
        const next = compose(this.taps, this.state.offers);
        if (!next) return;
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
    const rest = () => this.taps.filter((tap) => !ids.includes(tap.id));
    try {
      const answer = await post(gamePath(game, line === undefined ? "undo" : "entries"), body).catch(keepIfFinal);
      if (!(answer instanceof Refused)) {
        Object.assign(this, { taps: rest(), flight: null, head: answer.head, outage: "" });
        this.see(answer);
      } else if (answer.code === "conflict") {
        this.state = await get(gamePath(game, "state"), { branch }); // The scribe decides on the table as it is.
        Object.assign(this, { flight: null, halt: answer, outage: "" });
      } else {
        Object.assign(this, { taps: rest(), flight: null, halt: answer, outage: "" });
      }
    } catch (error) {
      this.outage = error instanceof Error ? error.message : String(error);
      return false;
    }
    return true;
  }
}
