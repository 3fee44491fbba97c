// Estimates in words. No interval that is printed reaches past what is possible.

/** The factor to show a value by: a chance is shown out of 100, and a score as it is. @param {Unit} unit */
export const timesOf = (unit) => (unit === "win" ? 100 : 1);

/** @param {Unit} unit */
export const unitText = (unit) => (unit === "win" ? "points of win chance" : "points");

/** @param {number} value */
export function signedText(value) {
  const size = Math.abs(value).toFixed(1);
  return Number(size) === 0 ? size : `${value < 0 ? "−" : "+"}${size}`;
}

/** A chance with the ends of its interval, if it has one. @param {Estimate} estimate */
export function chanceText({ p, low, high }, digits = 1) {
  const [middle, least, most] = [p, low, high].map((share) => (100 * share).toFixed(digits));
  return low === high ? `${(100 * p).toFixed(1)}%` : `${middle}% (${least} to ${most})`;
}

/** How large a difference is. An interval that was cut short at what is possible is given by its ends.
 * @param {Estimate} estimate @param {Unit} unit */
export function amountText(estimate, unit) {
  const times = estimate.p < 0 ? -timesOf(unit) : timesOf(unit);
  const [p, one, other] = [times * estimate.p, times * estimate.low, times * estimate.high];
  if (one === other) return `${p.toFixed(p < 1 ? 2 : 1)} ${unitText(unit)}`;
  const [size, margin] = [p.toFixed(1), (Math.abs(one - other) / 2).toFixed(1)];
  const isEven = Math.abs(one + other - 2 * p) < 0.01;
  const fits = unit === "points" || Number(size) + Number(margin) <= 100;
  const ends = `(${Math.min(one, other).toFixed(1)} to ${Math.max(one, other).toFixed(1)})`;
  return `${size} ${isEven && fits ? `± ${margin}` : ends} ${unitText(unit)}`;
}
