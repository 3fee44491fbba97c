// The lines of a what-if, side by side.

import { button, fill, h } from "../base/dom.js";
import { chanceText, methodView, PAID_OFF, sizeText } from "./figures.js";

/** The played line and the best few fit a phone. A Yahtzee roll has dozens more. */
const LINES_AT_FIRST = 6;
const TURN_NOTE = "“This turn” is exact: what best play for points would bank in it, on average.";

/** @param {Alternative} line @param {WhatIf} found */
function remarkOn({ gain, verdict, exact }, { unit, rough }) {
  if (!gain) return "played";
  if (rough) return "no verdict yet";
  if (verdict === "better" || verdict === "worse") return `${verdict} by ${sizeText(gain, unit)}`;
  return exact && gain.low === 0 && gain.high === 0 ? "just as good" : "too close to call";
}

/** @param {Alternative} line @param {Unit} unit */
function figuresOf({ who, worth, win_chances, turn_points, exact, luck, before_dice }, unit) {
  const [points, chance] = unit === "points" ? [worth[who], win_chances?.[who]] : [undefined, worth[who]];
  const exactly = exact && h("small", {}, "exact");
  const meter = chance && h("meter", { value: chance.p, "aria-hidden": true });
  const inTheTurn = before_dice ? before_dice.turn_points : turn_points;
  return [
    luck
      ? h("span", {}, `${who}${luck.startsWith("chose") ? "" : ","} ${luck}`)
      : points && [`${who} expects ${points.p.toFixed(1)}`, exactly],
    chance && (points || !luck) && [meter, h("span", {}, `${who} ${chanceText(chance)}`), !points && exactly],
    inTheTurn !== null && `${inTheTurn.toFixed(1)} points this turn`,
  ].map((figure) => figure && h("p", { class: "chance" }, figure));
}

/** All that can differ between a first look and the full answer keeps to one line, so the row keeps its height.
 * @param {Alternative} line @param {WhatIf} found @param {Child} keys */
function lineView(line, found, keys) {
  const remark = h("small", { class: !found.rough && line.verdict === "better" && "is-better" }, remarkOn(line, found));
  const heading = h("div", {}, h("b", {}, line.label), remark);
  return h(
    "li",
    {},
    heading,
    keys,
    figuresOf(line, found.unit),
    line.reason && h("p", { class: "reason" }, line.reason),
  );
}

/** Gives a function that draws a what-if. When it draws the full answer over a first look, each line stays where it
 * was, since a finger may be on its way to a key.
 * @param {(line: Alternative) => Child} keysFor */
export function alternativesViewer(keysFor) {
  /** @type {string[]} */
  let order = [];
  let showsAll = false;
  /** Lines that share a reason leave it to the first of them, so the reasons stay as long as the order does.
   * @type {Map<string, string | null>} */
  let reasons = new Map();

  /** @param {WhatIf} found @param {Child} status */
  return (found, status) => {
    const { lines, hand, advice, paid_off } = found;
    const bestFirst = lines.map(({ entry }) => entry);
    const list = h("ul", { class: "alternatives" });
    const more = button(`Show all ${lines.length} choices`, () => draw(order, true), { class: "quiet" });
    const sort = button("Best first", () => draw(bestFirst, showsAll), { class: "quiet" });

    /** @param {string[]} entries @param {boolean} all */
    function draw(entries, all) {
      if (entries !== order || hand) reasons = new Map(lines.map(({ entry, reason }) => [entry, reason]));
      [order, showsAll] = [entries, all || lines.length <= LINES_AT_FIRST + 1];
      const ordered = lines.toSorted((one, other) => order.indexOf(one.entry) - order.indexOf(other.entry));
      const shown = showsAll ? ordered : ordered.slice(0, LINES_AT_FIRST);
      fill(
        list,
        shown.map((line) => lineView({ ...line, reason: reasons.get(line.entry) ?? null }, found, keysFor(line))),
      );
      more.hidden = showsAll;
      sort.hidden = ordered.every((line, index) => line === lines[index]);
    }

    draw(bestFirst.every((entry) => order.includes(entry)) ? order : bestFirst, showsAll);
    const noChoice = lines.length === 1 && !hand && "There was no other choice here.";
    const words = [noChoice, advice && h("b", {}, advice), paid_off && ` ${PAID_OFF}`];
    return [
      h("div", { class: "headline" }, status || [h("p", { role: "status" }, words), sort]),
      hand && h("p", { class: "hint" }, hand),
      list,
      more,
      lines.some((line) => line.turn_points !== null) && h("p", { class: "hint" }, TURN_NOTE),
      methodView(found),
    ];
  };
}
