// The list of games.

import { gamePath, get, post } from "../base/api.js";
import { button, fill, h, problem, resultText } from "../base/dom.js";
import { followByClock } from "../base/follow.js";
import { linkTo } from "../base/places.js";
import { working } from "../base/waiting.js";
import { importDialog } from "./importing.js";
import { newGameDialog, rematch } from "./starting.js";
import { welcomeView } from "./welcome.js";

const GAMES_A_PAGE = 200;
/** How old the list may get. A long one is costly to ask for. */
const LIST_AGE_MS = { short: 3000, long: 60_000 };

const TILE_TONES = 6;

/** A tile with the initial of what is played. The same game always gets the same colour. @param {string} playing */
function tile(playing) {
  const letters = [...playing.toUpperCase()];
  const tone = letters.reduce((sum, letter) => sum + (letter.codePointAt(0) ?? 0), 0) % TILE_TONES;
  return h("i", { class: `tile tone-${tone}`, "aria-hidden": true }, letters[0]);
}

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

/** What the game's name does not say already. @param {GameInfo} game */
function aboutText({ name, title, playing, date }) {
  const isInName = (/** @type {string} */ words) => ` ${name} `.toLowerCase().includes(` ${words} `.toLowerCase());
  return [...new Set([title, playing, date])].filter((words) => words && !isInName(words)).join(" · ");
}

/** A line would otherwise break at a date's hyphens. @param {string} text */
const withWholeDates = (text) =>
  text.split(/(\d{4}-\d\d-\d\d)/).map((part, index) => (index % 2 ? h("time", {}, part) : part));

/** @param {boolean} mayRecord @param {Child} notices @param {(why: string) => void} onStale
 * @param {AbortSignal} signal @returns {View} */
export function gamesView(mayRecord, notices, onStale, signal) {
  /** Newest first. @type {GameInfo[]} */
  let games = [];
  let mostShown = GAMES_A_PAGE;
  let isRead = false;
  const list = h("ul", { class: "games" }, h("li", {}, working("Reading the games…")));
  const start = () => newGameDialog(games.filter((game) => !game.archived && !game.simulated));
  const welcome = welcomeView(mayRecord, start, () => read(signal), signal);
  const asks = "Find a game, a player or a date";
  const search = h("input", { type: "search", "aria-label": asks, placeholder: asks, hidden: true, oninput: draw });
  const archived = h("input", { type: "checkbox", onchange: draw });
  const archivedField = h("label", { class: "check", hidden: true }, archived, "Show archived games");

  /** @param {GameInfo} game */
  function item(game) {
    const view = game.practice ? "play" : game.over ? "replay" : "record";
    const href = linkTo({ game: game.name, view: mayRecord ? view : "replay" });
    const about = game.problem ?? aboutText(game);
    const simulated = game.simulated && [h("span", { class: "tag" }, game.practice ? "Practice" : "Simulated"), " "];
    const result = h(
      "span",
      { class: `result ${game.over ? "" : "live"}` },
      game.archived ? "Archived" : resultText(game),
    );
    const link = h(
      "a",
      { href },
      tile(game.playing),
      h("b", {}, withWholeDates(game.name)),
      h("span", { class: "players" }, game.players.join(", ")),
      h("small", {}, result, " ", simulated, withWholeDates(about)),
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
    const none = words.length > 0 && h("li", { class: "empty" }, "No game matches.");
    const showMore = () => {
      mostShown += GAMES_A_PAGE;
      draw();
    };
    const rest = found.length - mostShown;
    const more = rest > 0 && h("li", { class: "row" }, button(`Show more: there are ${rest} older`, showMore));
    fill(list, found.length ? found.slice(0, mostShown).map(item) : none, more);
    search.hidden = games.length < 6 && !search.value;
    welcome.hidden = listed.length > 0;
    archivedField.hidden = !games.some((game) => game.archived);
  }

  /** @param {AbortSignal} reading */
  async function read(reading) {
    const found = (await get("games", { archived: true }, { signal: reading })).games.reverse();
    const isNew = !isRead || JSON.stringify(found) !== JSON.stringify(games);
    [games, isRead] = [found, true];
    if (isNew) draw();
  }

  followByClock(() => LIST_AGE_MS[games.length > GAMES_A_PAGE ? "long" : "short"], read, onStale, signal);
  const actions = [button("Import", importDialog), button("New game", start, { class: "primary" })];
  const bar = h(
    "header",
    { class: "bar" },
    h("h1", { class: "brand" }, h("img", { src: "icon.svg", alt: "" }), "tablelog"),
    mayRecord && actions,
  );
  return { node: h("div", {}, bar, notices, h("main", { class: "narrow" }, welcome, search, archivedField, list)) };
}
