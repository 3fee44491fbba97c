// Estimates in words, and what they rest on. No interval that is printed reaches past what is possible.

import { h, percent } from "../base/dom.js";

export const PAID_OFF = "It was a bad gamble that paid off.";

/** One short line, which opens to the rest. @param {{ method: string, basis: string }} found */
export function methodView({ method, basis }) {
  if (method === basis) return h("p", { class: "hint basis" }, basis);
  return h("details", { class: "hint basis" }, h("summary", {}, method), h("p", {}, basis));
}

/** The factor to show a value by: a chance is shown out of 100, and a score as it is. @param {Unit} unit */
export const timesOf = (unit) => (unit === "win" ? 100 : 1);

/** @param {number} value @param {Review} review */
export const worthText = (value, { unit, by_hand }) =>
  unit === "win" ? percent(value) : value.toFixed(by_hand ? 0 : 1);

/** An amount of luck, or a sum of costs. Luck can undo any number of mistakes, so it may be more than one win.
 * @param {number} value @param {Unit} unit */
export function totalText(value, unit) {
  const size = Math.abs(value);
  if (unit === "points") return size >= 0.05 ? `${size.toFixed(1)} points` : "nothing";
  if (size >= 0.995) return size < 1.05 ? "a whole win" : `${size.toFixed(1)} wins`;
  return size > 0.005 ? `${(100 * size).toFixed(0)}% of a win` : "nothing";
}

/** A chance with the ends of its interval, if it has one. @param {Estimate} estimate */
export function chanceText({ p, low, high }, digits = 1) {
  const [middle, least, most] = [p, low, high].map((share) => (100 * share).toFixed(digits));
  return low === high ? `${(100 * p).toFixed(1)}%` : `${middle}% (${least} to ${most})`;
}

/** How large a difference is. An interval that was cut short at what is possible is given by its ends.
 * @param {Estimate} estimate @param {Unit} unit */
export function sizeText(estimate, unit) {
  const times = estimate.p < 0 ? -timesOf(unit) : timesOf(unit);
  const [p, one, other] = [times * estimate.p, times * estimate.low, times * estimate.high];
  if (one === other) return p.toFixed(p < 1 ? 2 : 1);
  const [size, margin] = [p.toFixed(1), (Math.abs(one - other) / 2).toFixed(1)];
  const isEven = Math.abs(one + other - 2 * p) < 0.01;
  const fits = unit === "points" || Number(size) + Number(margin) <= 100;
  const ends = `(${Math.min(one, other).toFixed(1)} to ${Math.max(one, other).toFixed(1)})`;
  return `${size} ${isEven && fits ? `± ${margin}` : ends}`;
}

/** The same, with its unit. @param {Estimate} estimate @param {Unit} unit */
export function amountText(estimate, unit, isOfAHand = false) {
  const of = unit === "win" ? " of win chance" : isOfAHand ? " of that hand" : "";
  return `${sizeText(estimate, unit)} points${of}`;
}
