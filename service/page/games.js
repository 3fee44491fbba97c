// The list of games: starting one, a rematch, and import.

import { freeName, gamePath, get, post, Refused, upload } from "./api.js";
import { button, field, fill, form, h, problem, resultText, sheet } from "./dom.js";
import { go, linkTo } from "./places.js";
import { die } from "./table.js";

const GAMES_SHOWN = 200;
const LIST_POLL_MS = 3000;

/** @returns {Promise<GameInfo[]>} newest first */
const listGames = async () => (await get("games")).games.reverse();

/** Start a game under the first free name like `stem`. @param {string} stem @param {object} header */
async function start(stem, header) {
  const taken = await listGames();
  for (;;) {
    const name = freeName(stem, taken);
    try {
      await post("games", { ...header, name });
      return go({ game: name, view: "record" });
    } catch (error) {
      if (!(error instanceof Refused && error.code === "exists")) throw error;
      taken.push(/** @type {GameInfo} */ ({ name })); // An archived game has it.
    }
  }
}

let isRematching = false;

/** The same players and rules again. @param {string} game */
export async function rematch(game) {
  if (isRematching) return;
  isRematching = true;
  try {
    const { rules, players, options } = await get(gamePath(game, "state"));
    await start(game.replace(/ \d{1,3}$/, "").slice(0, 90), { rules, players, options });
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

/** @param {GameInfo | undefined} latest */
function newGameSheet(latest) {
  const { body, attempt } = sheet("New game");
  attempt(async () => {
    /** @type {RuleSet[]} */
    const sets = await get("rules");
    const options = h("div");
    const about = h("small");
    const choices = sets.map(({ name, title }) =>
      h("option", { value: name, selected: name === latest?.rules }, title),
    );
    const rules = h("select", { onchange: showRules }, choices);
    const players = h("input", {
      required: true,
      value: latest?.players.join(", ") ?? "",
      placeholder: "Ann, Bob, Cy",
    });
    const name = h("input", { maxlength: 90, placeholder: "Today's date" });
    function showRules() {
      const chosen = sets[rules.selectedIndex];
      if (!chosen) return;
      fill(about, `${chosen.about} For ${chosen.players} players.`);
      fill(
        options,
        chosen.options.length > 0 &&
          h("details", {}, h("summary", {}, "House rules"), chosen.options.map(optionControl)),
      );
    }
    function submit() {
      const values = [...options.querySelectorAll("input")].map((box) => [
        box.name,
        box.type === "checkbox" ? box.checked : box.value,
      ]);
      const date = new Date().toLocaleDateString("sv"); // Sweden writes dates as 2026-03-06.
      const names = players.value.split(",").filter((player) => player.trim());
      attempt(() =>
        start(name.value.trim() || date, {
          rules: rules.value,
          players: names,
          options: Object.fromEntries(values),
          date,
        }),
      );
    }
    showRules();
    const fields = [
      field("Game", rules),
      about,
      field("Players", players, "In seat order, with commas between."),
      field("Name", name),
    ];
    fill(body, form(submit, fields, options, h("button", { class: "primary" }, "Start")));
  });
}

function importSheet() {
  const { body, attempt } = sheet("Import a game");
  const name = h("input", { required: true, maxlength: 100 });
  const file = h("input", { type: "file", required: true });
  const partial = h("input", { type: "checkbox" });
  file.addEventListener("change", () =>
    Object.assign(name, { value: file.files?.[0]?.name.replace(/\.[^.]*$/, "") ?? "" }),
  );
  async function submit() {
    const done = await upload(name.value, file.files?.[0] ?? new Blob(), partial.checked);
    const place = { game: done.game, view: "replay" };
    if (!done.stopped) return go(place);
    const open = h(
      "a",
      { class: "button primary", href: linkTo(place) },
      `Open the ${done.entries} entries that were read`,
    );
    return fill(body, problem(`Stopped at ${done.stopped}`), open);
  }
  const fields = [
    field("A .tlog or .jsonl file", file),
    field("Name", name),
    h("label", { class: "check" }, partial, "Keep what comes before a bad line"),
  ];
  fill(
    body,
    form(() => attempt(submit), fields, h("button", { class: "primary" }, "Import")),
  );
}

/** @param {boolean} mayRecord @returns {View} */
export function gamesView(mayRecord) {
  /** @type {GameInfo[]} */
  let games = [];
  const list = h("ul", { class: "games" });
  const trouble = h("div");
  const search = h("input", {
    type: "search",
    "aria-label": "Find a game or a player",
    placeholder: "Find a game or a player",
    oninput: draw,
  });
  /** @param {unknown} error */
  const fail = (error) => fill(trouble, problem(error));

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
    const again = button("Rematch", () => rematch(game.name).catch(fail), { "aria-label": `Rematch of ${game.name}` });
    return h("li", { class: "card" }, link, mayRecord && game.over && again);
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
    fill(list, found.length ? found.slice(0, GAMES_SHOWN).map(item) : none);
    search.hidden = games.length < 6;
  }

  /** @param {GameInfo[]} found */
  function show(found) {
    const isNew = !list.childElementCount || JSON.stringify(found) !== JSON.stringify(games);
    games = found;
    fill(trouble);
    if (isNew) draw();
  }

  // So that a game started on another phone appears. A long list is too costly to keep asking for.
  const isWorthAsking = () => !document.hidden && games.length <= GAMES_SHOWN;
  const polls = setInterval(() => isWorthAsking() && listGames().then(show, fail), LIST_POLL_MS);
  listGames().then(show, fail);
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
  return {
    node: h("div", {}, bar, h("main", { class: "narrow" }, trouble, search, list)),
    close: () => clearInterval(polls),
  };
}
