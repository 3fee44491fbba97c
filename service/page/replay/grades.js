// Slips and blunders: their signs, and the better choice for the entry on show.

import { fill, h } from "../base/dom.js";
import { amountText } from "./figures.js";

/** @import { Playhead } from "./playhead.js" */

/** As in chess notation. */
export const GRADE_SIGNS = { slip: "?", blunder: "??" };

/** @param {Grade | null | undefined} grade */
export const gradeTag = (grade) => grade && h("span", { class: `grade is-${grade}` }, `${GRADE_SIGNS[grade]} ${grade}`);

/** @param {ReviewedChoice} choice @param {Review} review @returns {Child} */
function judgement({ grade, best, better, gain, exact }, review) {
  if (!gain) return exact && "✓ No choice was better.";
  if (!better) return `Too close to call between this and “${best}”.`;
  const words = [h("b", {}, `“${best}”`), ` was better, by ${amountText(gain, review.unit)}.`];
  return [gradeTag(grade), words, exact && " Exact."];
}

/** @param {Playhead} playhead @param {AbortSignal} signal */
export function betterView(playhead, signal) {
  const node = h("p", { class: "better", "aria-live": "polite" });
  function draw() {
    const { review, at } = playhead;
    const choice = review?.choices.find((other) => other.at === at);
    node.dataset.grade = choice?.grade ?? "";
    fill(node, review && choice && judgement(choice, review));
  }
  playhead.addEventListener("review", draw, { signal });
  playhead.watch(draw, signal);
  return node;
}
