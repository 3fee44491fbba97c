// What a correction changed: in the entries, and at the table.

import { h } from "./dom.js";

const CHANGES_SHOWN = 24;

/** @param {Change[]} changes */
export function changesView(changes) {
  const lines = changes.flatMap(({ at, removed, added }) => [
    ...removed.map((line, index) => h("del", {}, `− @${at && at + index} ${line}`)),
    ...added.map((line, index) => h("ins", {}, `+ @${at && at + index} ${line}`)),
  ]);
  const rest = lines.length - CHANGES_SHOWN;
  return [lines.slice(0, CHANGES_SHOWN), rest > 0 && h("small", {}, `And ${rest} more.`)];
}

/** Keep only the differences that have words for people to read. @param {Difference[]} differences */
export const inWords = (differences) => differences.flatMap(({ words }) => (words ? [words] : []));
