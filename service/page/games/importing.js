// Bringing games in from a file: a preview first, then the import, which one tap takes back.

import { post, upload } from "../base/api.js";
import { openDialog } from "../base/dialog.js";
import { button, field, fill, h, leftOutText, problem } from "../base/dom.js";
import { host } from "../base/host.js";
import { linkTo } from "../base/places.js";
import { succession } from "../base/signals.js";
import { playsView, questionView, readingView } from "./reading.js";

const COMMENTS_SHOWN = 5;
const MOST_LISTED = 10;

/** @typedef {Imported | ImportedMany | (Imported & ImportedMany)} Answer A score sheet is both. */

/** @param {string} title @param {string[]} lines */
function listView(title, lines) {
  const shown =
    lines.length > MOST_LISTED ? [...lines.slice(0, MOST_LISTED), `And ${lines.length - MOST_LISTED} more.`] : lines;
  return (
    lines.length > 0 && [
      h("h3", {}, title),
      h(
        "ul",
        { class: "bullets" },
        shown.map((line) => h("li", {}, line)),
      ),
    ]
  );
}

/** @param {ImportedMany} imported */
const countsText = (imported) => `${imported.new} new, ${imported.updated} updated, ${imported.unchanged} unchanged.`;

/** @param {ImportedMany} imported */
const faultsOf = ({ problems }) => problems.map(({ where, why }) => (where ? `${where}: ${why}` : why));

/** @param {ImportedMany} imported */
const remarksView = ({ read_as, adapted }) => [h("p", { class: "hint" }, read_as), listView("Adapted", adapted)];

/** @param {Imported} imported */
const entriesText = ({ entries }) => (entries === 1 ? "1 entry" : `${entries} entries`);

/** @param {Imported} imported */
function gameNotes({ comments, left_out, stopped, simulated_on }) {
  return [
    stopped && problem(`Stopped at ${stopped}`),
    comments > 0 && h("p", { class: "hint" }, "Its comments are left out. Notes are kept."),
    left_out.length > 0 && problem(leftOutText(left_out.slice(0, COMMENTS_SHOWN))),
    simulated_on && h("p", { class: "hint" }, `The simulated entries are on the branch “${simulated_on}”.`),
  ];
}

/** @param {Imported} preview */
function gamePreviewText(preview) {
  return {
    new: `“${preview.game}” will be a new game, with ${entriesText(preview)}.`,
    extended: `“${preview.game}” is here already, and will be extended by ${entriesText(preview)}.`,
    updated: `“${preview.game}” is here already, and will be corrected to match the file.`,
    unchanged: `“${preview.game}” already has all of this file.`,
  }[preview.outcome];
}

/** @param {Imported} imported */
function gameImportedText(imported) {
  return {
    new: `“${imported.game}” is a new game, with ${entriesText(imported)}.`,
    extended: `“${imported.game}” was here already, and is extended by ${entriesText(imported)}.`,
    updated: `“${imported.game}” was here already, and is corrected to match the file.`,
    unchanged: `“${imported.game}” is unchanged: it already has all of this file.`,
  }[imported.outcome];
}

/** @param {Answer} done @param {() => void} takeBack */
function importedView(done, takeBack) {
  const isOneGame = "game" in done;
  const hasChanged = isOneGame ? done.outcome !== "unchanged" : done.new + done.updated > 0;
  const href = linkTo(isOneGame ? { game: done.game, view: "replay" } : { view: "season" });
  const onward = h("a", { class: "button primary", href }, isOneGame ? "Open it" : "See the season");
  return [
    h("p", { role: "status" }, isOneGame ? gameImportedText(done) : `Games: ${countsText(done)}`),
    h("div", { class: "row" }, hasChanged && button("Take it back", takeBack), onward),
    isOneGame && gameNotes(done),
    "plays" in done && [listView("Left out", faultsOf(done)), remarksView(done)],
  ];
}

/** @param {ImportUndone} undone */
function undoneView({ archived, restored, kept }) {
  return [
    h("p", { role: "status" }, `The import is taken back: ${archived.length} archived, ${restored.length} restored.`),
    listView("These were changed after the import, so they stay", kept),
  ];
}

export function importDialog() {
  const dialog = openDialog("Import");
  const { show, attempt, signal } = dialog;
  const nextSignal = succession(signal);
  const file = h("input", { type: "file", autofocus: true, onchange: () => readFile().catch(dialog.complain) });
  file.addEventListener("click", () => (file.value = "")); // Or choosing the same file, mended, would go unnoticed.
  const name = h("input", { maxlength: 100, onchange: preview });
  const playing = h("input", { maxlength: 100, onchange: preview });
  const partial = h("input", { type: "checkbox", onchange: preview });
  const nameField = field("Name", name);
  const playingField = field("What was played", playing);
  const partialField = h("label", { class: "check" }, partial, "Keep what can be read, if some cannot");
  const shown = h("div", { class: "import-preview" });
  const counts = h("span", { role: "status" });
  const importKey = button("Import", () => attempt(importIt), { class: "primary" });
  const foot = h("div", { class: "import-foot", hidden: true }, counts, importKey);
  /** What was previewed is what is imported, even if the file is saved again meanwhile. */
  let bytes = new ArrayBuffer(0);
  /** @type {import("./reading.js").Choices} */
  let choices = {};

  /** @param {boolean} isPreview @param {AbortSignal} asking @returns {Promise<Answer>} */
  function send(isPreview, asking) {
    const query = { name: name.value, partial: partial.checked, game: playing.value.trim(), preview: isPreview };
    return upload(bytes, { ...query, choices: JSON.stringify(choices) }, { signal: asking });
  }

  async function readFile() {
    const [chosen] = file.files ?? [];
    if (!chosen || (await host.parts?.takeFile(chosen, dialog))) return;
    name.defaultValue = chosen.name.replace(/\.[^.]*$/, ""); // A name that was typed stays.
    bytes = await chosen.arrayBuffer();
    choices = {};
    await preview();
  }

  /** @type {import("./reading.js").Choose} */
  function choose(more) {
    const columns = { ...choices.columns, ...more.columns };
    choices = {
      ...choices,
      ...more,
      columns: more.heading_row ? {} : columns,
      wins: { ...choices.wins, ...more.wins },
    };
    preview();
  }

  /** @param {Answer} found */
  function draw(found) {
    const many = "plays" in found ? found : null;
    const faults = many ? faultsOf(many) : [];
    const answered = Object.keys(choices).length > 0 && button("Start again", startAgain, { class: "quiet" });
    fill(
      shown,
      many?.question && questionView(many.question, choose),
      many && readingView(many, choose),
      many?.tables.some(({ columns }) => columns.every(({ role }) => role !== "game")) && playingField,
      listView("These cannot be read", faults),
      (faults.length > 0 || partial.checked) && partialField,
      many && !many.question && [playsView(many), remarksView(many)],
      "game" in found && [gameNotes(found), nameField],
      answered,
    );
    if (many?.question) fill(counts, "Answer the question first.");
    else fill(counts, many ? countsText(many) : gamePreviewText(/** @type {Imported} */ (found)));
    importKey.disabled = Boolean(many?.question) || (faults.length > 0 && !partial.checked);
  }

  function startAgain() {
    choices = {};
    preview();
  }

  async function preview() {
    const asking = nextSignal();
    foot.hidden = false;
    shown.ariaBusy = "true";
    fill(counts, "Reading the file…");
    try {
      const found = await send(true, asking);
      const scrolled = [...shown.querySelectorAll(".read-table")].map(({ scrollLeft }) => scrollLeft);
      const areWaysOpen = Boolean(shown.querySelector(".ways[open]"));
      draw(found);
      for (const [index, table] of shown.querySelectorAll(".read-table").entries())
        table.scrollLeft = scrolled[index] ?? 0;
      shown.querySelector(".ways")?.toggleAttribute("open", areWaysOpen);
    } catch (error) {
      if (asking.aborted) return;
      const again = button("Start again", startAgain, { class: "quiet" });
      fill(shown, problem(error), nameField, playing.value && playingField, partialField, again);
      fill(counts);
      importKey.disabled = true;
    }
    shown.ariaBusy = null;
  }

  async function importIt() {
    nextSignal();
    const takeBack = () => attempt(async () => show(undoneView(await post("import/undo", {}, { signal }))));
    const previewed = counts.textContent;
    fill(counts, "Importing…");
    show(importedView(await send(false, signal).finally(() => fill(counts, previewed)), takeBack));
  }

  const hint = "A spreadsheet, plays from BG Stats or BoardGameGeek, a game, or a backup.";
  show(field("File", file, hint), host.parts?.inImport(), shown, foot);
}
