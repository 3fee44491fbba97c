// What every kind of key is laid out with: a question, and a grid of names.

import { button, h } from "../base/dom.js";
import { shortNames } from "../base/names.js";

const KEY_LETTERS = 14;

/** @param {Child[]} words */
export const askLine = (...words) => h("p", { class: "ask" }, words);

/** A key for each name, in a grid that keeps each in its place.
 * @param {string[]} names @param {(name: string) => void} onPick
 * @param {(name: string) => Record<string, unknown>} more @param {(name: string) => string} prefix */
export function nameKeys(names, onPick, more = () => ({}), prefix = () => "") {
  const labels = shortNames(names, KEY_LETTERS);
  const keys = names.map((name) =>
    button(prefix(name) + labels.get(name), () => onPick(name), { "aria-label": prefix(name) + name, ...more(name) }),
  );
  const columns = names.length === 5 || names.length === 6 ? 3 : Math.min(4, names.length);
  return h("div", { class: `names columns-${columns}` }, keys);
}
