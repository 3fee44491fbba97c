// The list of games: starting one, a rematch, and import.

import { freeName, gamePath, get, insist, PATIENCE, post, Refused, upload } from "./api.js";
import { button, field, fill, form, h, problem, resultText } from "./dom.js";
import { followVersion } from "./follow.js";
import { go, linkTo } from "./places.js";
import { sheet } from "./sheet.js";
import { die } from "./table.js";

const GAMES_SHOWN = 200;
/** How old the list may get. A long one is costly to ask for. */
const LIST_AGE_MS = { short: 3000, long: 60_000 };

/** @param {Wait} wait @returns {Promise<GameInfo[]>} newest first */
const listGames = async (wait) => (await get("games", {}, wait)).games.reverse();

/** Start a game under the first free name like `stem`.
 * @param {string} stem @param {object} header @param {AbortSignal} [signal] */
async function start(stem, header, signal) {
  const wait = { signal, patience: 3 * PATIENCE.quick };
  const taken = await listGames(wait);
  for (;;) {
    const name = freeName(stem, taken);
    try {
      await post("games", { ...header, name }, wait);
      return go({ game: name, view: "record" });
    } catch (error) {
      if (!(error instanceof Refused && error.code === "exists")) throw error;
      taken.push(/** @type {GameInfo} */ ({ name })); // An archived game has it.
    }
  }
}

let isRematching = false;

/** The same players and rules again. @param {string} game @param {AbortSignal} [signal] */
export async function rematch(game, signal) {
  if (isRematching) return;
  isRematching = true;
  try {
    const { rules, players, options } = await get(gamePath(game, "state"), {}, { signal, patience: PATIENCE.quick });
    await start(game.replace(/ \d{1,3}$/, "").slice(0, 90), { rules, players, options }, signal);
  } finally {
    isRematching = false;
  }
}

/** @param {RuleOption} option */
function optionControl(option) {
  const { name, least, most } = option;
  if (typeof option.default !== "boolean") {
    return field(
      name,
      h("input", { name, type: "number", min: least, max: most, value: option.default, required: true }),
      option.meaning,
    );
  }
  const box = h("input", { name, type: "checkbox", checked: option.default });
  return h("label", { class: "check" }, box, h("span", {}, h("b", {}, name), h("small", {}, option.meaning)));
}

/** @param {RuleSet[]} sets @param {GameInfo | undefined} latest @param {(stem: string, header: object) => unknown} onStart */
function newGameForm(sets, latest, onStart) {
  const options = h("div");
  const about = h("small");
  const choices = sets.map(({ name, title }) => h("option", { value: name, selected: name === latest?.rules }, title));
  const rules = h("select", { onchange: showRules, autofocus: true }, choices);
  const players = h("input", { required: true, value: latest?.players.join(", ") ?? "", placeholder: "Ann, Bob, Cy" });
  const name = h("input", { maxlength: 90, placeholder: "Today's date" });

  function showRules() {
    const chosen = sets[rules.selectedIndex];
    if (!chosen) return;
    const controls = chosen.options.map(optionControl);
    fill(about, `${chosen.about} For ${chosen.players} players.`);
    fill(options, controls.length > 0 && h("details", {}, h("summary", {}, "House rules"), controls));
  }

  function submit() {
    const boxes = [...options.querySelectorAll("input")];
    const values = boxes.map((box) => [box.name, box.type === "checkbox" ? box.checked : box.value]);
    const date = new Date().toLocaleDateString("sv"); // Sweden writes dates as 2026-03-06.
    const names = players.value.split(",").filter((player) => player.trim());
    const header = { rules: rules.value, players: names, options: Object.fromEntries(values), date };
    onStart(name.value.trim() || date, header);
  }

  showRules();
  const fields = [
    field("Game", rules),
    about,
    field("Players", players, "In seat order, with commas between."),
    field("Name", name),
  ];
  return form(submit, fields, options, h("button", { class: "primary" }, "Start"));
}

/** @param {GameInfo | undefined} latest */
function newGameSheet(latest) {
  const { show, attempt, complain, signal } = sheet("New game");
  attempt(async () => {
    const sets = await insist((patience) => get("rules", {}, { signal, patience }), signal, complain);
    show(newGameForm(sets, latest, (stem, header) => attempt(() => start(stem, header, signal))));
  });
}

function importSheet() {
  const { show, attempt, signal } = sheet("Import a game");
  const name = h("input", { required: true, maxlength: 100 });
  const file = h("input", { type: "file", required: true, autofocus: true });
  const partial = h("input", { type: "checkbox" });
  file.addEventListener("change", () =>
    Object.assign(name, { value: file.files?.[0]?.name.replace(/\.[^.]*$/, "") ?? "" }),
  );
  async function submit() {
    const done = await upload(name.value, file.files?.[0] ?? new Blob(), partial.checked, { signal });
    const place = { game: done.game, view: "replay" };
    if (!done.stopped) return go(place);
    const open = h(
      "a",
      { class: "button primary", href: linkTo(place) },
      `Open the ${done.entries} entries that were read`,
    );
    return show(problem(`Stopped at ${done.stopped}`), open);
  }
  const fields = [
    field("A .tlog or .jsonl file", file),
    field("Name", name),
    h("label", { class: "check" }, partial, "Keep what comes before a bad line"),
  ];
  show(form(() => attempt(submit), fields, h("button", { class: "primary" }, "Import")));
}

/** @param {boolean} mayRecord @param {Child} notices @param {(why: string) => void} onStale
 * @param {AbortSignal} signal @returns {View} */
export function gamesView(mayRecord, notices, onStale, signal) {
  /** @type {GameInfo[]} */
  let games = [];
  const list = h("ul", { class: "games" });
  const search = h("input", {
    type: "search",
    "aria-label": "Find a game or a player",
    placeholder: "Find a game or a player",
    oninput: draw,
  });

  /** @param {GameInfo} game */
  function item(game) {
    const href = linkTo({ game: game.name, view: mayRecord && !game.over ? "record" : "replay" });
    const about = game.problem ?? [game.title, game.rules, game.date].filter(Boolean).join(" · ");
    const result = h("span", { class: `result ${game.over ? "" : "live"}` }, resultText(game));
    const link = h(
      "a",
      { href },
      h("b", {}, game.name),
      result,
      h("span", {}, game.players.join(", ")),
      h("small", {}, about),
    );
    const trouble = h("div");
    const playAgain = () => rematch(game.name, signal).catch((error) => fill(trouble, problem(error)));
    const again = button("Rematch", playAgain, { "aria-label": `Rematch of ${game.name}` });
    return h("li", { class: "card" }, link, mayRecord && game.over && [again, trouble]);
  }

  function draw() {
    const wanted = search.value.toLowerCase();
    const found = games.filter((game) =>
      [game.name, game.title, game.rules, ...game.players].join("\n").toLowerCase().includes(wanted),
    );
    const none = h(
      "li",
      { class: "empty" },
      games.length ? "No game matches." : "No games yet. Start one, or import a file.",
    );
    const rest = found.length - GAMES_SHOWN;
    const more = rest > 0 && h("li", { class: "empty" }, `And ${rest} older. Find them by name or player.`);
    fill(list, found.length ? found.slice(0, GAMES_SHOWN).map(item) : none, more);
    search.hidden = games.length < 6;
  }

  /** @param {AbortSignal} reading */
  async function read(reading) {
    const found = await listGames({ signal: reading });
    const isNew = !list.childElementCount || JSON.stringify(found) !== JSON.stringify(games);
    games = found;
    if (isNew) draw();
  }

  /** The list has no seal, so it goes out of date by the clock. Asking for the session shows an outage meanwhile. */
  async function askPeriod() {
    await get("session", {}, { signal, patience: PATIENCE.quick });
    return String(Math.floor(Date.now() / LIST_AGE_MS[games.length > GAMES_SHOWN ? "long" : "short"]));
  }

  followVersion(askPeriod, read, onStale, signal);
  const actions = [
    button("Import", importSheet),
    button("New game", () => newGameSheet(games[0]), { class: "primary" }),
  ];
  const bar = h(
    "header",
    { class: "bar" },
    h("h1", { class: "brand" }, h("span", { "aria-hidden": true }, die(5)), "tablelog"),
    mayRecord && actions,
  );
  return { node: h("div", {}, bar, notices, h("main", { class: "narrow" }, search, list)) };
}
