// The latest entries, as they are told to someone in a seat.

import { fill, h } from "../base/dom.js";
import { die } from "../base/table.js";

const ENTRIES_SHOWN = 60;
const MOST_DICE_DRAWN = 12;

/** @param {Told} told */
export const actorOf = ({ entry }) => entry.slice(0, entry.indexOf(": "));

/** A roll of a few ordinary dice is drawn. @param {string} words */
function wordsView(words) {
  const faces = /^roll((?: [1-6])+)$/.exec(words)?.[1]?.trim().split(" ") ?? [];
  if (!faces.length || faces.length > MOST_DICE_DRAWN) return words.replaceAll("\\#", "#");
  return ["roll ", faces.map((face) => die(Number(face)))];
}

export class Feed {
  list = h("ol");
  node = h("div", { class: "feed", role: "log", "aria-label": "Entries", tabindex: 0 }, this.list);

  /** @param {string} seat whose entries stand out */
  constructor(seat) {
    this.seat = seat;
  }

  /** @param {Told} told */
  item(told) {
    const actor = actorOf(told);
    const entry = h(
      "span",
      { class: "entry" },
      h("b", {}, `${actor}:`),
      " ",
      wordsView(told.entry.slice(actor.length + 2)),
    );
    return h("li", { class: actor === this.seat && "own" }, entry, h("small", {}, told.says.join(" ")));
  }

  /** @param {Told[]} entries */
  show(entries) {
    fill(
      this.list,
      entries.slice(-ENTRIES_SHOWN).map((told) => this.item(told)),
    );
    this.showLatest();
  }

  /** @param {Told} told */
  add(told) {
    const item = this.item(told);
    item.classList.add("fresh");
    this.list.append(item);
    if (this.list.children.length > ENTRIES_SHOWN) this.list.firstElementChild?.remove();
    this.showLatest();
  }

  /** The feed scrolls up from its foot. An entry that is too long for it is shown from its start. */
  showLatest() {
    const height = this.list.lastElementChild?.clientHeight ?? 0;
    this.node.scrollTop = Math.min(0, this.node.clientHeight - height);
  }
}
