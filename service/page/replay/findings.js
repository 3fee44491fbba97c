// A review, drawn: its chart, luck against skill, turning points and costliest choices. It asks the server nothing.

import { button, h, percent } from "../base/dom.js";
import { accountsView } from "./accounts.js";
import { amountText, timesOf } from "./figures.js";
import { gameChart } from "./gamechart.js";
import { GRADE_SIGNS, gradeTag } from "./grades.js";

/** @import { Playhead } from "./playhead.js" */

/** @type {Record<string, string>} */
const CAUSES = { luck: "luck", choice: "a choice", ruling: "a ruling" };

export const REVIEW_TITLES = { win: "Win chances", points: "Expected final scores" };

/** @param {Review} review @param {Playhead} playhead @param {AbortSignal} signal */
function reviewChart({ points, choices, unit }, playhead, signal) {
  const curve = points.map(({ at, worth }) => ({
    at,
    values: Object.fromEntries(Object.entries(worth).map(([name, { p }]) => [name, p * timesOf(unit)])),
  }));
  const markers = choices.flatMap(({ at, who, grade }) =>
    grade ? { at, name: who, kind: grade, sign: GRADE_SIGNS[grade] } : [],
  );
  const scale = unit === "win" ? { unit: "%" } : { isZoomed: true };
  return [
    gameChart(REVIEW_TITLES[unit], curve, playhead, signal, { ...scale, markers }),
    markers.length > 0 && h("p", { class: "hint" }, gradeTag("slip"), gradeTag("blunder"), "Tap a mark."),
  ];
}

/** @param {Review} review @param {Playhead} playhead @param {AbortSignal} signal */
export function findings(review, playhead, signal) {
  const { unit } = review;
  /** @param {number} at @param {Child} words */
  function jump(at, words) {
    const key = button([h("span", { class: "at" }, at), h("span", {}, words)], () => playhead.visit(at));
    return h("li", {}, key);
  }
  /** @param {string} title @param {Child[]} items */
  const list = (title, items) => items.length > 0 && [h("h3", {}, title), h("ul", { class: "entries" }, items)];
  /** @param {number} value */
  const worth = (value) => (unit === "win" ? percent(value) : value.toFixed(1));
  const turns = review.turning_points.map(({ last, who, before, after, cause }) =>
    jump(last, `${who} from ${worth(before)} to ${worth(after)}, by ${CAUSES[cause]}`),
  );
  const mistakes = review.costliest.map(
    ({ at, played, better, gain, grade }) =>
      gain && jump(at, [gradeTag(grade), `“${better}” beat “${played}” by ${amountText(gain, unit)}`]),
  );
  return [
    reviewChart(review, playhead, signal),
    accountsView(review),
    list("Turning points", turns),
    list("Costliest choices", mistakes),
    h("p", { class: "hint basis" }, review.basis),
  ];
}
