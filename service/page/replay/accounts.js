// Luck against skill: how each player got from their start to their result.

import { h } from "../base/dom.js";
import { totalText, worthText } from "./figures.js";
import { GRADE_SIGNS } from "./grades.js";

/** A bar that grows left or right from the middle. @param {number} share from -1 to 1 */
function swingBar(share) {
  const bar = h("span");
  bar.style.width = `${50 * Math.abs(share)}%`; // The security policy forbids a style attribute.
  return h("span", { class: share < 0 ? "swing down" : "swing", "aria-hidden": true }, bar);
}

/** @param {ReviewedChoice[]} choices @param {Grade} grade */
function gradeCount(choices, grade) {
  const count = choices.filter((choice) => choice.grade === grade).length;
  const words = `${GRADE_SIGNS[grade]} ${count} ${grade}${count === 1 ? "" : "s"}`;
  return count > 0 && h("span", { class: `grade is-${grade}` }, words);
}

/** Where choices are judged hand by hand, nothing says what score to expect, so there is no measure of luck.
 * @param {Review} review */
export function accountsView(review) {
  const { players, choices, unit, exact, lowest_wins, by_hand } = review;
  const amounts = Object.values(players).flatMap(({ luck, cost }) => (by_hand ? [cost] : [luck, cost]));
  const largest = Math.max(...amounts.map(Math.abs)) || 1;
  const [more, less] = lowest_wins ? ["added", "saved"] : ["gave", "took"];
  /** @param {string} words @param {number} value */
  const part = (words, value) => [h("span", {}, words), swingBar((lowest_wins ? -value : value) / largest)];
  const rows = Object.entries(players).map(([name, { start, luck, cost, result }]) => {
    const own = choices.filter((choice) => choice.who === name);
    const [from, to] = [start, result].map((value) => worthText(value, review));
    const journey = h("small", {}, by_hand ? `has ${to}` : `from ${from} to ${to}`);
    const isUnjudged = own.length > 0 && own.every(({ margin }) => margin === null);
    return h(
      "li",
      {},
      h("p", {}, h("b", {}, name), journey, gradeCount(own, "slip"), gradeCount(own, "blunder")),
      !by_hand && part(`Luck ${luck < 0 ? less : more} ${totalText(luck, unit)}`, luck),
      part(isUnjudged ? "Choices were not judged" : `Choices cost ${totalText(cost, unit)}`, -cost),
    );
  });
  return [
    h("h3", {}, by_hand ? "What choices cost" : "Luck against skill", !exact && ", roughly"),
    h("ul", { class: "accounts" }, rows),
    !by_hand &&
      h("p", { class: "hint" }, "Luck is all that was not the player's own choice: dice, rulings and rivals."),
  ];
}
