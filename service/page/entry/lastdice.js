// "Last dice only": a setting of this browser, for games in which a turn's last dice may stand for its rolls.

import { button, h } from "../base/dom.js";
import { die } from "../base/table.js";
import { keep, recall } from "./storage.js";

const LAST_DICE = "tablelog-last-dice";

/** @typedef {{ isOn: boolean }} Setting */

/** @type {Setting} */
export const lastDiceSetting = {
  get isOn() {
    return Boolean(recall(LAST_DICE));
  },
  set isOn(isOn) {
    keep(LAST_DICE, isOn ? { isOn } : null);
  },
};

/** The last group of dice at the end of the taps, where each group has `count` dice.
 * @param {Tap[]} taps @param {number} count */
export function lastDiceOf(taps, count) {
  const run = taps.slice(taps.findLastIndex((tap) => !tap.shows) + 1);
  return run.slice(-(run.length % count || count)).map((tap) => tap.die ?? 0);
}

/** The dice so far, beside the setting's key.
 * @param {Face[]} faces @param {number} count @param {boolean} isOn @param {boolean} disabled
 * @param {() => void} toggle */
export function lastDiceRow(faces, count, isOn, disabled, toggle) {
  const blanks = Array.from({ length: count - faces.length }, () => h("i", { class: "blank" }));
  const dice = h("div", { class: "draft", "aria-label": "Dice so far" }, faces.map(die), blanks);
  return h("div", { class: "last-dice" }, dice, button("Last dice only", toggle, { "aria-pressed": isOn, disabled }));
}
