// A review's verdicts on choices: their tags, and the verdict on the entry on show.

import { fill, h } from "../base/dom.js";
import { amountText, PAID_OFF } from "./figures.js";

/** @import { Playhead } from "./playhead.js" */

/** As in chess notation. */
export const GRADE_SIGNS = { slip: "?", blunder: "??" };

/** @param {Grade | null | undefined} grade */
export const gradeTag = (grade) => grade && h("span", { class: `grade is-${grade}` }, `${GRADE_SIGNS[grade]} ${grade}`);

/** @param {ReviewedChoice} choice */
export const verdictTag = ({ grade, verdict }) =>
  gradeTag(grade) ||
  h("span", { class: verdict === "best" ? "verdict is-best" : "verdict" }, verdict === "best" && "✓ ", verdict);

/** @type {Record<string, string>} */
const WITHOUT_ADVICE = {
  best: "No choice was better.",
  "too close to call": "No choice was clearly better.",
  "not judged": "The bot is too weak to judge it.",
  "hand unknown": "Too little is known of the hand to judge it.",
};

/** As in "?? blunder Roll was best, by 9.2 points", and then why.
 * @param {ReviewedChoice} choice @param {Review} review @returns {Child} */
export function judgement(choice, { unit, by_hand }) {
  const { verdict, better, gain, advice, reason, paid_off } = choice;
  if (!(better && gain && advice)) return [verdictTag(choice), advice ?? WITHOUT_ADVICE[verdict]];
  const why = [reason, paid_off && PAID_OFF].filter(Boolean).join(" ");
  const words = [h("b", {}, advice.replace(/\.$/, "")), `, by ${amountText(gain, unit, by_hand)}. `];
  return [verdictTag(choice), words, why && h("span", { class: "reason" }, why)];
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
