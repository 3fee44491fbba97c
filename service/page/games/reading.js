// How a spreadsheet is read, with a control for each part of that, and the plays that follow from it.

import { button, field, h, resultText } from "../base/dom.js";

/** What the user has said about the file. The server proposes the rest.
 * @typedef {{ columns?: Record<string, string>, wins?: Record<string, string>, sheets?: string[], cells?: string,
 *   heading_row?: number }} Choices */
/** @typedef {(more: Choices) => void} Choose */

const ROLES = {
  scores: "Scores",
  player: "Player",
  score: "Score",
  stake: "Buy-in",
  total: "Total",
  date: "Date",
  game: "Game",
  play: "Play number",
  round: "Round",
  team: "Team",
  place: "Place",
  winner: "Winner",
  note: "Note",
  ignore: "Leave out",
};
const CELLS = { each: "Points won in that row", running: "Totals so far", places: "Finishing places" };
const WAYS = { highest: "Highest wins", lowest: "Lowest wins", together: "All win or lose", named: "No points" };
const OUTCOMES = { new: "New", updated: "Updated", unchanged: "Unchanged" };
const MOST_GAMES_IN_SIGHT = 3;

/** @param {string} name @param {Record<string, string>} labels @param {string} chosen
 * @param {(value: string) => void} onPick */
function menu(name, labels, chosen, onPick) {
  const options = Object.entries(labels).map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  const select = h("select", { "aria-label": name, onchange: () => onPick(select.value) }, options);
  return select;
}

/** @param {Question} question @param {Choose} choose */
export function questionView({ why, where, answers }, choose) {
  const keys = answers.map(({ meaning, result, choices }) =>
    button([meaning, h("small", {}, result)], () => choose(choices)),
  );
  return h("section", { class: "card question" }, h("h3", {}, where ? `In ${where}: ${why}` : why), keys);
}

/** The first rows, with each column's role above it. @param {TableShown} table @param {Choose} choose */
function tableView({ sheet, columns, rows }, choose) {
  const roles = columns.map(({ key, role }) =>
    h(
      "td",
      {},
      menu(`Role of ${key}`, ROLES, role, (picked) => choose({ columns: { [key]: picked } })),
    ),
  );
  /** @param {"th" | "td"} tag @param {string[]} texts */
  const line = (tag, texts) =>
    h(
      "tr",
      {},
      texts.map((text, index) => h(tag, { class: columns[index]?.role === "ignore" && "ignored" }, text)),
    );
  const head = h(
    "thead",
    {},
    h("tr", {}, roles),
    line(
      "th",
      columns.map(({ heading }) => heading),
    ),
  );
  const table = h(
    "table",
    {},
    head,
    h(
      "tbody",
      {},
      rows.map((row) => line("td", row)),
    ),
  );
  return [sheet && h("h3", {}, sheet), h("div", { class: "read-table", tabindex: 0 }, table)];
}

/** @param {ImportedMany["games"]} games @param {Choose} choose */
function waysView(games, choose) {
  const fields = games.map(({ playing, wins }) => {
    const name = playing || "Who wins";
    return field(
      name,
      menu(name, WAYS, wins, (way) => choose({ wins: { [playing]: way } })),
    );
  });
  if (games.length <= MOST_GAMES_IN_SIGHT) return fields;
  return h("details", { class: "ways" }, h("summary", {}, `How each of the ${games.length} games is won`), fields);
}

/** @param {ImportedMany} preview @param {Choose} choose */
function sheetsView({ sheets, tables }, choose) {
  const read = tables.map(({ sheet }) => sheet);
  return sheets.map((sheet) => {
    const checked = read.includes(sheet);
    const onchange = () => choose({ sheets: checked ? read.filter((each) => each !== sheet) : [...read, sheet] });
    const box = h("input", { type: "checkbox", checked, disabled: checked && read.length === 1, onchange });
    return h("label", { class: "check" }, box, `Read the sheet “${sheet}”`);
  });
}

/** @param {ImportedMany} preview @param {Choose} choose */
export function readingView(preview, choose) {
  const [first] = preview.tables;
  if (!first) return null;
  const row = h("input", { type: "number", min: 1, value: first.heading_row, inputmode: "numeric" });
  row.addEventListener(
    "change",
    () => row.valueAsNumber >= 1 && choose({ heading_row: Math.floor(row.valueAsNumber) }),
  );
  const figures = field(
    "The figures are",
    menu("The figures are", CELLS, first.cells, (cells) => choose({ cells })),
  );
  return [
    sheetsView(preview, choose),
    preview.tables.map((table) => tableView(table, choose)),
    h("div", { class: "read-choices" }, figures, waysView(preview.games, choose), field("Row of headings", row)),
  ];
}

/** @param {ImportedMany} imported */
export function playsView({ plays, ...counts }) {
  const items = plays.map(({ name, players, winners, outcome }) => {
    const scores = players.map(({ player, score }) => (score === null ? player : `${player} ${score}`));
    const about = h("span", {}, h("b", {}, resultText({ over: true, winners })), ` ${name}`);
    return h("li", {}, about, h("span", { class: "tag" }, OUTCOMES[outcome]), h("small", {}, scores.join(", ")));
  });
  const more = counts.new + counts.updated + counts.unchanged - plays.length;
  return plays.length > 0 && [h("ul", { class: "read-plays" }, items), more > 0 && h("small", {}, `And ${more} more.`)];
}
