// The entries so far, newest first. Each opens its correction.

import { gamePath, get } from "../base/api.js";
import { openDialog } from "../base/dialog.js";
import { button, fill, h } from "../base/dom.js";
import { toldView } from "../base/table.js";

const ENTRIES_SHOWN = 200;

export class EntryList {
  /** @type {Told[]} */
  entries = [];
  /** @type {Finding[]} */
  findings = [];
  head = "";
  /** @type {Told[] | undefined} */
  drawn;
  node = h("ol", { class: "entries", "aria-label": "Entries, newest first. Choose one to correct it." });

  /** @param {(told: Told) => void} correct */
  constructor(correct) {
    this.correct = correct;
  }

  /** Add the newest entry, if that is all that has changed. @param {State} state */
  extend({ head, at, last, new_findings = [] }) {
    // One entry adds two rows: its step and a head.
    const rowsAdded = Number.parseInt(head, 10) - Number.parseInt(this.head, 10);
    if (!last || at !== this.entries.length + 1 || rowsAdded !== 2) return;
    this.entries = [...this.entries, last];
    this.findings = [...this.findings, ...new_findings];
    this.head = head;
  }

  /** @param {State} state @param {AbortSignal} signal */
  async catchUp(state, signal) {
    this.extend(state);
    if (state.head === this.head) return;
    /** @type {Story} */
    const story = await get(gamePath(state.game, "story"), { branch: state.branch }, { signal });
    this.entries = story.turns.flatMap((turn) => turn.entries);
    this.findings = story.findings;
    this.head = state.head;
  }

  draw() {
    if (this.drawn !== this.entries) fill(this.node, this.items(this.correct));
    this.drawn = this.entries;
  }

  /** @param {(told: Told) => void} onChosen */
  items(onChosen) {
    const newest = this.entries.slice(-ENTRIES_SHOWN).reverse();
    const keys = newest.map((told) => button(toldView(told, this.findings), () => onChosen(told)));
    const more = this.entries.length > ENTRIES_SHOWN && h("li", { class: "hint" }, "Earlier entries are in Replay.");
    return [keys.map((key) => h("li", {}, key)), more];
  }

  /** On a phone, a full table leaves little room for the list. */
  openList() {
    const { show, close } = openDialog("Tap an entry to correct it");
    const items = this.items((told) => {
      close();
      this.correct(told);
    });
    show(h("ol", { class: "entries" }, items));
  }
}
