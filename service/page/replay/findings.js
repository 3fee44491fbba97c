// A review, drawn: its chart, luck against skill, turning points and costliest choices. It asks the server nothing.

import { button, h } from "../base/dom.js";
import { accountsView } from "./accounts.js";
import { methodView, timesOf, worthText } from "./figures.js";
import { gameChart } from "./gamechart.js";
import { GRADE_SIGNS, gradeTag, judgement } from "./grades.js";

/** @import { Playhead } from "./playhead.js" */

/** What its chart shows. @param {Review} review */
export const reviewTitle = ({ unit, by_hand }) =>
  unit === "win" ? "Win chances" : by_hand ? "Scores so far" : "Expected final scores";

/** @param {Review} review @param {Playhead} playhead @param {AbortSignal} signal */
function reviewChart(review, playhead, signal) {
  const { points, choices, unit, rough } = review;
  const curve = points.map(({ at, worth }) => ({
    at,
    values: Object.fromEntries(Object.entries(worth).map(([name, { p }]) => [name, p * timesOf(unit)])),
  }));
  const markers = choices.flatMap(({ at, who, grade }) =>
    grade && !rough ? { at, name: who, kind: grade, sign: GRADE_SIGNS[grade] } : [],
  );
  const scale = unit === "win" ? { unit: "%" } : { isZoomed: true };
  return [
    gameChart(reviewTitle(review), curve, playhead, signal, { ...scale, markers }),
    markers.length > 0 && h("p", { class: "hint" }, gradeTag("slip"), gradeTag("blunder"), "Tap a mark."),
  ];
}

/** A first look has judged no choice, so it has only the chart. `extra` goes under the chart, which then never moves.
 * @param {Review} review @param {Playhead} playhead @param {AbortSignal} signal @param {Child} extra */
export function findings(review, playhead, signal, extra = null) {
  const chart = reviewChart(review, playhead, signal);
  if (review.rough) return [chart, extra, methodView(review)];
  /** @param {number} at @param {Child} words */
  function jump(at, words) {
    const key = button([h("span", { class: "at" }, at), h("span", {}, words)], () => playhead.visit(at));
    return h("li", {}, key);
  }
  /** @param {string} title @param {Child[]} items */
  const list = (title, items) => items.length > 0 && [h("h3", {}, title), h("ul", { class: "entries" }, items)];
  const turns = review.turning_points.map(({ last, who, before, after, reason, choices }) => {
    const own = review.choices.filter(({ at }) => choices.includes(at));
    const named = own.map(({ at, played, advice }) => h("span", { class: "reason" }, `@${at} ${played}. ${advice}`));
    const moved = `${who} from ${worthText(before, review)} to ${worthText(after, review)}. `;
    return jump(choices[0] ?? last, [moved, reason, named]);
  });
  const mistakes = review.costliest.map((choice) =>
    jump(choice.at, [h("span", { class: "entry" }, choice.played), " ", judgement(choice, review)]),
  );
  return [
    chart,
    extra,
    accountsView(review),
    list("Turning points", turns),
    list("Costliest choices", mistakes),
    methodView(review),
  ];
}
