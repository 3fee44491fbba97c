// The lines of a what-if, side by side.

import { button, fill, h } from "../base/dom.js";
import { amountText, chanceText } from "./figures.js";

/** The played line and the best few fit a phone. A Yahtzee roll has dozens more. */
const LINES_AT_FIRST = 6;

/** @param {Alternative} line @param {Unit} unit @param {string} remark @param {Child} action */
function lineView({ entry, who, worth, win_chances, turn_points, exact }, unit, remark, action = null) {
  const [points, chance] = unit === "points" ? [worth[who], win_chances?.[who]] : [undefined, worth[who]];
  const exactly = exact && h("small", {}, "exact");
  const meter = chance && h("meter", { value: chance.p, "aria-hidden": true });
  const figures = [
    points && h("span", { class: "chance" }, `${who} expects ${points.p.toFixed(1)}`, exactly),
    chance && h("span", { class: "chance" }, meter, h("span", {}, `${who} ${chanceText(chance)}`), !points && exactly),
    turn_points !== null && h("span", { class: "chance" }, `${turn_points.toFixed(1)} points this turn`),
  ];
  return h("li", {}, h("div", {}, h("b", {}, entry), figures, h("small", {}, remark)), action);
}

/** @param {Alternative} line @param {Unit} unit */
function remarkOn({ gain, verdict, exact }, unit) {
  if (!gain) return "played";
  if (verdict === "better" || verdict === "worse") return `${verdict} by ${amountText(gain, unit)}`;
  return exact && gain.low === 0 && gain.high === 0 ? "just as good" : "too close to call";
}

/** @param {WhatIf} found @param {(line: Alternative, isAsStored: boolean) => Child} actionFor */
export function alternativesView({ lines, unit, basis }, actionFor) {
  const rows = lines.map((line) => [
    lineView(line, unit, remarkOn(line, unit), actionFor(line, line.played)),
    line.before_dice && lineView(line.before_dice, unit, "played, before the dice", actionFor(line.before_dice, false)),
  ]);
  const isLong = rows.length > LINES_AT_FIRST + 1;
  const list = h("ul", { class: "alternatives" }, isLong ? rows.slice(0, LINES_AT_FIRST) : rows);
  function showAll() {
    fill(list, rows);
    more.remove();
  }
  const more = button(`Show all ${rows.length} choices`, showAll, { class: "quiet" });
  const turnNote = "“This turn” is exact: what best play for points would bank in it, on average.";
  return [
    list,
    isLong && more,
    lines.length === 1 && h("p", {}, "There was no other choice here."),
    lines.some((line) => line.turn_points !== null) && h("p", { class: "hint" }, turnNote),
    h("p", { class: "hint basis" }, basis),
  ];
}
