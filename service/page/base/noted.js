// A cell of the score sheet that has the rule set's note, such as a bid and the tricks taken, beside its points.

import { button, h } from "./dom.js";

/**
 * What only the scribe's grid has. `unsent` gives a cell's figures that are not recorded yet.
 * @typedef {{ isNext(name: string, row: SheetRow): boolean, unsent(name: string, row: SheetRow): string,
 *   onCell(name: string, row: SheetRow): void }} HandPen
 */

/** @param {string} name @param {SheetRow} row @param {string} note @param {string} points @param {HandPen} [pen] */
export function notedCell(name, row, note, points, pen) {
  const parts = note.split(", ").map((part) => h("span", {}, part));
  const unsent = pen?.unsent(name, row);
  const content = [h("small", {}, parts, unsent && h("i", { class: "unsent" }, unsent)), h("b", {}, points)];
  const label = { "aria-label": `${name}, ${row.label}: ${[note, points].filter(Boolean).join(", ")}` };
  const cell = pen && row.entries?.length ? button(content, () => pen.onCell(name, row), label) : h("div", {}, content);
  return h("td", { class: "noted", "aria-current": pen?.isNext(name, row) || undefined }, cell);
}
