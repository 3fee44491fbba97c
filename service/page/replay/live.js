// Live chances: a setting of this browser, which shows each player's prospects at the table on show.

import { gamePath, get, hasMoved, pause } from "../base/api.js";
import { openDialog } from "../base/dialog.js";
import { button, fill, h } from "../base/dom.js";
import { succession } from "../base/signals.js";
import { patiently, waitingView } from "../base/waiting.js";
import { keep, recall } from "../entry/storage.js";
import { chanceText } from "./figures.js";

const LIVE_CHANCES = "tablelog-live-chances";
/** Positions that pass faster than this, under quick taps or the slider, are not asked about. */
const SETTLE_MS = 200;
/** A position that stays for this long after its first look is worth the full answer. */
const LINGER_MS = 1000;

/** @typedef {{ branch: string, head: string, at: number }} Spot */

/** @param {string} name @param {Chances | null} found */
function prospectRow(name, found) {
  const [win, points] = [found?.win[name], found?.points?.[name]];
  const figures = [points !== undefined && `${points.toFixed(0)} points`, win && chanceText(win, 0)];
  return h(
    "li",
    {},
    h("b", {}, name),
    h("meter", { value: win?.p ?? 0, "aria-hidden": true }),
    h("span", {}, figures.filter(Boolean).join(", ") || "…"),
  );
}

/** Its height is the same with figures and without, so an answer moves nothing on the page. */
export class LiveChances {
  isOn = Boolean(recall(LIVE_CHANCES));
  /** @type {Spot | null} */
  spot = null;
  /** @type {string[]} */
  players = [];
  /** @type {Chances | null} */
  found = null;
  rows = h("ul");
  waiting = waitingView();
  key = button("Live chances", () => this.toggle(), { class: "live-key", "aria-pressed": this.isOn });
  why = button("Why?", () => this.explain(), { class: "quiet", "aria-label": "What stands behind these chances" });
  node = h("div", { class: "prospects", hidden: !this.isOn }, this.rows, h("footer", {}, this.waiting.node, this.why));

  /** @param {string} game @param {AbortSignal} signal */
  constructor(game, signal) {
    this.game = game;
    this.nextSignal = succession(signal);
  }

  toggle() {
    this.isOn = !this.isOn;
    keep(LIVE_CHANCES, this.isOn ? { isOn: true } : null);
    this.key.setAttribute("aria-pressed", String(this.isOn));
    this.node.hidden = !this.isOn;
    this.node.scrollIntoView({ block: "nearest" });
    this.ask();
  }

  explain() {
    openDialog("What stands behind these chances").show(h("p", {}, this.found?.basis));
  }

  /** @param {string[]} players @param {Spot | null} spot is null while the server may not know the table as it is */
  show(players, spot) {
    if (JSON.stringify([players, spot]) === JSON.stringify([this.players, this.spot])) return;
    this.players = players;
    this.spot = spot;
    this.ask();
  }

  /** @param {Chances | null} found @param {string} words */
  draw(found, words) {
    this.found = found;
    this.why.disabled = !found;
    this.waiting.tell(words);
    fill(
      this.rows,
      this.players.map((name) => prospectRow(name, found)),
    );
  }

  async ask() {
    const signal = this.nextSignal();
    const { spot } = this;
    this.draw(null, "");
    if (!(this.isOn && spot)) return;
    /** @param {number} delay @param {string} doing @param {1} [rough] */
    const look = async (delay, doing, rough) => {
      await pause(delay);
      signal.throwIfAborted();
      /** @param {Wait} wait @returns {Promise<Chances>} */
      const ask = (wait) => get(gamePath(this.game, "chances"), { ...spot, rough }, wait);
      const found = await patiently(doing, ask, this.waiting.tell, signal);
      if (!signal.aborted) this.draw(found, found.rough ? "A first look." : found.method);
    };
    try {
      await look(SETTLE_MS, "Working them out…", 1);
      if (this.found?.rough) await look(LINGER_MS, "A first look. Sharpening it…");
    } catch (error) {
      if (signal.aborted || hasMoved(error)) return;
      this.draw(this.found, this.found ? "A first look." : /** @type {Error} */ (error).message);
    }
  }
}
