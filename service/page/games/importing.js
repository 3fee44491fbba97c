// Bringing games in from a file.

import { upload } from "../base/api.js";
import { field, form, h, leftOutText, problem } from "../base/dom.js";
import { linkTo } from "../base/places.js";
import { sheet } from "../base/sheet.js";

const COMMENTS_SHOWN = 5;

/** How the file was read, and what had to change on the way in. @param {Partial<Reading>} reading */
function readingView({ read_as, adapted = [], problems = [] }) {
  const faults = problems.map(({ where, why }) => `${where}: ${why}`);
  /** @param {string} title @param {string[]} lines */
  const list = (title, lines) =>
    lines.length > 0 && [
      h("h3", {}, title),
      h(
        "ul",
        { class: "bullets" },
        lines.map((line) => h("li", {}, line)),
      ),
    ];
  return [read_as && h("p", { class: "hint" }, read_as), list("Left out", faults), list("Adapted", adapted)];
}

/** @param {ImportedMany} imported */
function manyView(imported) {
  const { updated, unchanged } = imported;
  return [
    h("p", { role: "status" }, `Games: ${imported.new} new, ${updated} updated, ${unchanged} unchanged.`),
    readingView(imported),
    h("a", { class: "button primary", href: linkTo({ view: "season" }) }, "See the season"),
  ];
}

/** @param {Imported} imported */
function importedView({ game, outcome, entries, comments, left_out, stopped, simulated_on, ...reading }) {
  const some = entries === 1 ? "1 entry" : `${entries} entries`;
  const outcomes = {
    new: `“${game}” is a new game, with ${some}.`,
    extended: `“${game}” was here already, and is extended by ${some}.`,
    updated: `“${game}” was here already, and is corrected to match the file.`,
    unchanged: `“${game}” is unchanged: it already has all of this file.`,
  };
  return [
    h("p", { role: "status" }, outcomes[outcome]),
    stopped && problem(`Stopped at ${stopped}`),
    readingView(reading),
    comments > 0 && h("p", { class: "hint" }, "Its comments were left out. Notes are kept."),
    left_out.length > 0 && problem(leftOutText(left_out.slice(0, COMMENTS_SHOWN))),
    simulated_on && h("p", { class: "hint" }, `The simulated entries are on the branch “${simulated_on}”.`),
    h("a", { class: "button primary", href: linkTo({ game, view: "replay" }) }, "Open it"),
  ];
}

export function importSheet() {
  const { show, attempt, signal } = sheet("Import");
  const name = h("input", { required: true, maxlength: 100 });
  const file = h("input", { type: "file", required: true, autofocus: true, onchange: suggestName });
  const partial = h("input", { type: "checkbox" });

  const playing = h("input", { maxlength: 100 });
  const wins = h(
    "select",
    {},
    h("option", { value: "" }, "The highest score"),
    h("option", { value: "lowest" }, "The lowest score"),
  );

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
    const option = wins.value ? `wins=${wins.value}` : undefined;
    const query = { name: name.value, partial: partial.checked, game: playing.value.trim() || undefined, option };
    const imported = await upload(await chosenBytes(), query, { signal });
    show(imported.game ? importedView(imported) : manyView(imported));
  }

  const fields = [
    field("File", file, "A game, a spreadsheet, a BG Stats export, or another tablelog log."),
    field("Name", name),
    h("details", {}, h("summary", {}, "For a spreadsheet"), field("What was played", playing), field("Who wins", wins)),
    h("label", { class: "check" }, partial, "Keep what can be read, if some cannot"),
  ];
  show(form(() => attempt(submit), fields, h("button", { class: "primary" }, "Import")));
}
