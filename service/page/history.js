// The entries so far, newest first. Each opens its correction.

import { serverSource } from "./api.js";
import { correctSheet } from "./correct.js";
import { button, fill, h, sheet } from "./dom.js";
import { toldView } from "./table.js";

const ENTRIES_SHOWN = 200;

export class EntryList {
  /** @type {Told[]} */
  entries = [];
  head = "";
  node = h("ol", { class: "entries", "aria-label": "Entries, newest first. Choose one to correct it." });

  /** @param {string} game @param {string} branch @param {() => void} onCorrected */
  constructor(game, branch, onCorrected) {
    this.game = game;
    this.branch = branch;
    this.onCorrected = onCorrected;
  }

  /** Add the newest entry, or read the whole list again if more than that has changed. @param {State} state */
  async follow({ head, at, last }) {
    if (head === this.head) return;
    const rowsAdded = Number.parseInt(head, 10) - Number.parseInt(this.head, 10); // An entry and its head are two.
    this.head = head;
    try {
      const isOneMore = last && at === this.entries.length + 1 && rowsAdded === 2;
      const story = isOneMore ? null : await serverSource(this.game).story(this.branch);
      if (head !== this.head) return;
      this.entries = story?.turns.flatMap((turn) => turn.entries) ?? this.entries.concat(last ?? []);
      fill(this.node, this.items());
    } catch {
      this.head = "";
    }
  }

  items(onChosen = () => {}) {
    const { game, branch, head, onCorrected } = this;
    /** @param {Told} told */
    function item(told) {
      const correct = button(toldView(told), () => [onChosen(), correctSheet(game, branch, head, told, onCorrected)]);
      return h("li", {}, correct);
    }
    return this.entries.slice(-ENTRIES_SHOWN).reverse().map(item);
  }

  /** On a phone, a full table leaves little room for the list. */
  openSheet() {
    const { body, close } = sheet("Tap an entry to correct it");
    fill(body, h("ol", { class: "entries" }, this.items(close)));
  }
}
