// Bringing a game in from a file.

import { upload } from "../base/api.js";
import { field, form, h, leftOutText, problem } from "../base/dom.js";
import { linkTo } from "../base/places.js";
import { sheet } from "../base/sheet.js";

const COMMENTS_SHOWN = 5;

/** @param {Imported} imported */
function importedView({ game, outcome, entries, comments, left_out, stopped, simulated_on }) {
  const some = entries === 1 ? "1 entry" : `${entries} entries`;
  const outcomes = {
    new: `“${game}” is a new game, with ${some}.`,
    extended: `“${game}” was here already, and is extended by ${some}.`,
    unchanged: `“${game}” is unchanged: it already has all of this file.`,
  };
  return [
    h("p", { role: "status" }, outcomes[outcome]),
    stopped && problem(`Stopped at ${stopped}`),
    comments > 0 && h("p", { class: "hint" }, "Its comments were left out. Notes are kept."),
    left_out.length > 0 && problem(leftOutText(left_out.slice(0, COMMENTS_SHOWN))),
    simulated_on && h("p", { class: "hint" }, `The simulated entries are on the branch “${simulated_on}”.`),
    h("a", { class: "button primary", href: linkTo({ game, view: "replay" }) }, "Open it"),
  ];
}

export function importSheet() {
  const { show, attempt, signal } = sheet("Import a game");
  const name = h("input", { required: true, maxlength: 100 });
  const file = h("input", { type: "file", required: true, autofocus: true, onchange: suggestName });
  const partial = h("input", { type: "checkbox" });

  function suggestName() {
    name.defaultValue = file.files?.[0]?.name.replace(/\.[^.]*$/, "") ?? ""; // A name that was typed stays.
  }

  /** A browser will not read a file that was saved again after it was chosen. */
  async function chosenBytes() {
    try {
      return await (file.files?.[0] ?? new Blob()).arrayBuffer();
    } catch {
      file.value = "";
      throw new Error("The file has changed since you chose it. Choose it again.");
    }
  }

  async function submit() {
    show(importedView(await upload(name.value, await chosenBytes(), partial.checked, { signal })));
  }

  const fields = [
    field("A .tlog or .jsonl file", file),
    field("Name", name),
    h("label", { class: "check" }, partial, "Keep what comes before a bad line"),
  ];
  show(form(() => attempt(submit), fields, h("button", { class: "primary" }, "Import")));
}
