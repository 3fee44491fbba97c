// The keys for figures that the table reports, one for each player. If they have a total, those that it
// settles are worked out.

import { button, h, titled } from "../base/dom.js";
import { repeatsAfter } from "../base/doubletaps.js";
import { numberKeys } from "./choices.js";
import { askLine } from "./labels.js";

export const MOST_FIGURE_KEYS = 35;
/** Two players often have the same figure. */
const FIGURE_REPEATS = repeatsAfter(220);

/** @param {number} least @param {number} most */
export const numbersFrom = (least, most) => Array.from({ length: most - least + 1 }, (_, index) => least + index);

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** The least figure for each player who is still to come, which is what the cards so far have given them.
 * @param {OfferOf<"figures">} offer @param {number[]} given */
const leastToCome = ({ players, least, taken }, given) =>
  players.map((_, seat) => Math.max(least, taken?.[seat] ?? least)).slice(given.length);

/** The figures that can follow those `given`, and still let the rest add up.
 * @param {OfferOf<"figures">} offer @param {number[]} given */
export function nextFigures(offer, given) {
  const { most, total } = offer;
  const [least = offer.least, ...later] = leastToCome(offer, given);
  const left = (total ?? 0) - sum(given);
  if (total === null) return numbersFrom(least, most);
  return numbersFrom(Math.max(least, left - later.length * most), Math.min(most, left - sum(later)));
}

/** The words of the entry, once enough is `given`: with a total, when only one figure is to come, or nothing is left
 * to share out.
 * @param {OfferOf<"figures">} offer @param {number[]} given */
export function figuresEntry(offer, given) {
  const { verb, total } = offer;
  const toCome = leastToCome(offer, given);
  const left = (total ?? 0) - sum(given);
  const isSettled = total !== null && (toCome.length === 1 || left === sum(toCome));
  if (toCome.length > 0 && !isSettled) return undefined;
  return [verb, ...given, ...(toCome.length === 1 ? [left] : toCome)].join(" ");
}

/** A key for each of `all`. Those that are not `open` are disabled and not removed, so that no key moves.
 * @param {number[]} all @param {number[]} open @param {(figure: number) => void} onPick */
export function figureKeys(all, open, onPick) {
  const keys = all.map((figure) =>
    button(figure, () => onPick(figure), { disabled: !open.includes(figure), ...FIGURE_REPEATS }),
  );
  return h("div", { class: "figure-keys" }, keys);
}

/** @param {OfferOf<"figures">} offer @param {import("./keys.js").Hand} hand */
export function figuresKeys(offer, hand) {
  const given = hand.parts.map(Number);
  /** @param {number | string} figure */
  function onPick(figure) {
    const words = figuresEntry(offer, [...given, Number(figure)]);
    if (words) hand.say(words);
    else hand.setParts([...hand.parts, String(figure)]);
  }
  const [all, open] = [numbersFrom(offer.least, offer.most), nextFigures(offer, given)];
  const sofar = given.map((figure, seat) => `${offer.players[seat]} ${figure}, `).join("");
  return [
    askLine(`${titled(offer.verb)}: ${sofar}${offer.players[given.length]}?`),
    all.length > MOST_FIGURE_KEYS ? numberKeys(open.map(String), hand, onPick) : figureKeys(all, open, onPick),
  ];
}
