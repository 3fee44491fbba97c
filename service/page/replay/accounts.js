// Luck against skill: how each player got from their start to their result.

import { h } from "../base/dom.js";
import { signedText, timesOf, unitText } from "./figures.js";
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

/** @param {Review} review */
export function accountsView({ players, choices, unit, exact, lowest_wins }) {
  const times = timesOf(unit);
  const largest = Math.max(...Object.values(players).flatMap(({ luck, cost }) => [luck, cost].map(Math.abs))) || 1;
  /** @param {number} value */
  const worth = (value) => `${(times * value).toFixed(1)}${unit === "win" ? "%" : ""}`;
  /** @param {string} label @param {number} value */
  const part = (label, value) => [
    h("small", {}, label),
    swingBar((lowest_wins ? -value : value) / largest),
    h("b", {}, signedText(times * value)),
  ];
  const rows = Object.entries(players).map(([name, { start, luck, cost, result }]) => {
    const own = choices.filter((choice) => choice.who === name);
    const journey = h("small", {}, `from ${worth(start)} to ${worth(result)}`);
    const heading = h("p", {}, h("b", {}, name), journey, gradeCount(own, "slip"), gradeCount(own, "blunder"));
    return h("li", {}, heading, part("Luck", luck), part("Choices", -cost));
  });
  return [
    h("h3", {}, `Luck against skill, ${exact ? "in" : "roughly, in"} ${unitText(unit)}`),
    h("ul", { class: "accounts" }, rows),
    h("p", { class: "hint" }, "Luck is all that was not the player's own choice: dice, rulings and rivals."),
  ];
}
