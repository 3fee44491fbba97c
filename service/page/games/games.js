// The list of games.

import { gamePath, get, post } from "../base/api.js";
import { button, fill, h, problem, resultText } from "../base/dom.js";
import { followByClock } from "../base/follow.js";
import { linkTo } from "../base/places.js";
import { die } from "../base/table.js";
import { importDialog } from "./importing.js";
import { newGameDialog, rematch } from "./starting.js";

const GAMES_A_PAGE = 200;
/** How old the list may get. A long one is costly to ask for. */
const LIST_AGE_MS = { short: 3000, long: 60_000 };

/** Case, accents and punctuation make no difference to a search. @param {string} text */
const searchable = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/[\s\p{P}]+/gu, " ");

/** A date in the ways that someone might look for it. @param {string} date */
function dateWords(date) {
  const day = new Date(`${date}T12:00`);
  return [date, day.toLocaleDateString(), day.toLocaleDateString(undefined, { dateStyle: "full" })];
}

/** Every word must be there. A number must be whole, or 2 would find every date.
 * @param {GameInfo} game @param {string[]} words */
function matches(game, words) {
  const text = ` ${searchable([game.name, game.title, game.rules, game.playing, ...game.players, ...dateWords(game.date)].join(" "))} `;
  return words.every((word) => text.includes(/^\d+$/.test(word) ? ` ${word} ` : word));
}

/** @param {boolean} mayRecord @param {Child} notices @param {(why: string) => void} onStale
 * @param {AbortSignal} signal @returns {View} */
export function gamesView(mayRecord, notices, onStale, signal) {
  /** Newest first. @type {GameInfo[]} */
  let games = [];
  let mostShown = GAMES_A_PAGE;
  const list = h("ul", { class: "games" });
  const asks = "Find a game, a player or a date";
  const search = h("input", { type: "search", "aria-label": asks, placeholder: asks, oninput: draw });
  const season = h(
    "a",
    { class: "button", href: linkTo({ view: "season" }), hidden: true },
    "The season: standings and ratings",
  );
  const archived = h("input", { type: "checkbox", onchange: draw });
  const archivedField = h("label", { class: "check", hidden: true }, archived, "Show archived games");

  /** @param {GameInfo} game */
  function item(game) {
    const href = linkTo({ game: game.name, view: mayRecord && !game.over ? "record" : "replay" });
    const about = game.problem ?? [...new Set([game.title, game.playing, game.date])].filter(Boolean).join(" · ");
    const simulated = game.simulated && [h("span", { class: "tag" }, "Simulated"), " "];
    const result = h(
      "span",
      { class: `result ${game.over ? "" : "live"}` },
      game.archived ? "Archived" : resultText(game),
    );
    const link = h(
      "a",
      { href },
      h("b", {}, game.name),
      result,
      h("span", {}, simulated, game.players.join(", ")),
      h("small", {}, about),
    );
    const trouble = h("div");
    /** @param {string} label @param {string} joint @param {() => Promise<unknown>} action */
    const key = (label, joint, action) =>
      button(label, () => action().catch((error) => fill(trouble, problem(error))), {
        "aria-label": `${label}${joint}${game.name}`,
      });
    const bringBack = () => post(gamePath(game.name, "archive"), { undo: true }, { signal }).then(() => read(signal));
    const action = game.archived
      ? key("Bring back", " ", bringBack)
      : game.over && !game.simulated && key("Rematch", " of ", () => rematch(game.name, { signal }));
    return h("li", { class: "card" }, link, mayRecord && [action, trouble]);
  }

  function draw() {
    const words = searchable(search.value).split(" ").filter(Boolean);
    const listed = games.filter((game) => archived.checked || !game.archived);
    const found = words.length ? listed.filter((game) => matches(game, words)) : listed;
    const why = words.length ? "No game matches." : "No games yet. Start one, or import a file.";
    const showMore = () => {
      mostShown += GAMES_A_PAGE;
      draw();
    };
    const rest = found.length - mostShown;
    const more = rest > 0 && h("li", { class: "row" }, button(`Show more: there are ${rest} older`, showMore));
    fill(list, found.length ? found.slice(0, mostShown).map(item) : h("li", { class: "empty" }, why), more);
    search.hidden = games.length < 6 && !search.value;
    season.hidden = !games.some((game) => game.over && !game.simulated);
    archivedField.hidden = !games.some((game) => game.archived);
  }

  /** @param {AbortSignal} reading */
  async function read(reading) {
    const found = (await get("games", { archived: true }, { signal: reading })).games.reverse();
    const isNew = !list.childElementCount || JSON.stringify(found) !== JSON.stringify(games);
    games = found;
    if (isNew) draw();
  }

  followByClock(() => LIST_AGE_MS[games.length > GAMES_A_PAGE ? "long" : "short"], read, onStale, signal);
  const actions = [
    button("Import", importDialog),
    button("New game", () => newGameDialog(games.filter((game) => !game.archived)), { class: "primary" }),
  ];
  const bar = h(
    "header",
    { class: "bar" },
    h("h1", { class: "brand" }, h("span", { "aria-hidden": true }, die(5)), "tablelog"),
    mayRecord && actions,
  );
  const lab = h("a", { class: "button", href: linkTo({ view: "lab" }) }, "Lab");
  const elsewhere = h("nav", { class: "elsewhere" }, season, lab);
  return { node: h("div", {}, bar, notices, h("main", { class: "narrow" }, elsewhere, search, archivedField, list)) };
}
