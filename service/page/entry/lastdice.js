// "Last dice only": a setting of this browser, for games in which a turn's last dice may stand for its rolls.

import { button, h } from "../base/dom.js";
import { die } from "../base/table.js";
import { keep, recall } from "./storage.js";

const LAST_DICE = "tablelog-last-dice";

export const wantsLastDice = () => Boolean(recall(LAST_DICE));

/** The latest dice of those that end the taps, in lots of `count`. @param {Tap[]} taps @param {number} count */
export function lastDiceOf(taps, count) {
  const run = taps.slice(taps.findLastIndex((tap) => !tap.shows) + 1);
  return run.slice(-(run.length % count || count)).map((tap) => tap.die ?? 0);
}

/** The dice so far, beside the setting's key.
 * @param {number[]} faces @param {number} count @param {boolean} disabled @param {(isOn: boolean) => void} onChange */
export function lastDiceRow(faces, count, disabled, onChange) {
  const isOn = wantsLastDice();
  function toggle() {
    keep(LAST_DICE, isOn ? null : { isOn: true });
    onChange(!isOn);
  }
  const blanks = Array.from({ length: count - faces.length }, () => h("i", { class: "blank" }));
  const dice = h("div", { class: "draft", "aria-label": "Dice so far" }, faces.map(die), blanks);
  return h("div", { class: "last-dice" }, dice, button("Last dice only", toggle, { "aria-pressed": isOn, disabled }));
}
