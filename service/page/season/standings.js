// The standings of all games, or of one: the table, records, ratings, head to head and scores.

import { withQuery } from "../base/api.js";
import { h, listed, percent, section } from "../base/dom.js";
import { own } from "../base/grid.js";
import { shortNames } from "../base/names.js";
import {
  counted,
  figures,
  gameLink,
  hint,
  moneyText,
  playerLink,
  playsOverTime,
  ratingsOf,
  recordCell,
  scoreText,
} from "./figures.js";
import { queryOf } from "./filters.js";

const MOST_COMPARED = 8;

/** @param {Standings} season @param {Place} place */
function tableOf({ standings, games, unfinished, left_out }, place) {
  const rows = standings.map((row) => [
    playerLink(place, row.player),
    row.games,
    row.wins,
    percent(row.win_share / row.games),
    row.rating_points,
  ]);
  const notes = [
    `From ${counted(games, "game")}.`,
    unfinished && `Unfinished: ${unfinished}.`,
    left_out && `Unplayed or not counted: ${left_out}.`,
  ];
  const table = rows.length > 0 && figures(["Player", "Games", "Wins", "Share", "Rating"], rows);
  return section("Standings", table, hint(notes.filter(Boolean).join(" ")));
}

/** @param {Standing[]} standings @param {Place} place */
function moneyOf(standings, place) {
  const rows = standings
    .filter((row) => row.money !== null)
    .sort((a, b) => (b.money ?? 0) - (a.money ?? 0))
    .map((row) => [playerLink(place, row.player), moneyText(row.money)]);
  return rows.length > 0 && section("Money", figures(["Player", "Won"], rows));
}

/** @param {GamePlayed[]} played @param {Place} place */
function recordsOf(played, place) {
  const rows = played.map(({ playing, games, record }) => [
    gameLink(place, playing),
    games,
    record && recordCell(record, ` by ${listed(record.players)}`),
  ]);
  return section("Games and records", figures(["Game", "Plays", "Record"], rows));
}

/** @param {Standing[]} standings @param {Place} place */
function streaksOf(standings, place) {
  const rows = standings
    .filter(({ streak }) => streak.longest > 1)
    .sort((a, b) => b.streak.longest - a.streak.longest)
    .map(({ player, streak }) => [playerLink(place, player), streak.longest, streak.current]);
  return rows.length > 0 && section("Wins in a row", figures(["Player", "Longest", "Now"], rows));
}

/** @param {Standing[]} regulars */
function meetingsOf(regulars) {
  const names = regulars.map((row) => row.player);
  const labels = shortNames(names, 8);
  const rows = regulars.map(({ player, against }) => {
    const cells = names
      .map((other) => own(against, other))
      .map((met) => met && `${met.ahead}–${met.behind}–${met.level}`);
    return [labels.get(player), ...cells];
  });
  const meaning = hint("How often each row's player finished ahead, behind and level.");
  return section("Head to head", figures(["", ...labels.values()], rows), meaning);
}

/** @param {Standing[]} standings @param {Place} place */
function scoresOf(standings, place) {
  const rows = standings.flatMap(({ player, scores }) =>
    scores.map(({ games, mean, best }) => [playerLink(place, player), games, mean.toFixed(1), scoreText(best)]),
  );
  return rows.length > 0 && section("Scores", figures(["Player", "Games", "Mean", "Best"], rows));
}

/** @param {Place} place */
function downloads(place) {
  /** @param {string} label @param {object} form */
  const link = (label, form) =>
    h(
      "a",
      { class: "button", download: true, href: `api/${withQuery("results", { ...queryOf(place), ...form })}` },
      label,
    );
  return [
    link("The season in one file (.html)", { format: "html" }),
    link("Results for a spreadsheet (.csv)", { bom: true }),
  ];
}

/** @param {Standings} season @param {Place} place @param {AbortSignal} signal @returns {Child} */
export function standingsPage(season, place, signal) {
  const { standings, by_game, by_month } = season;
  if (!season.games) return tableOf(season, place);
  const rated = standings.filter((row) => row.ratings.length);
  const regulars = rated.toSorted((a, b) => b.games - a.games).slice(0, MOST_COMPARED);
  const more = rated.length > regulars.length && hint(`These are the ${MOST_COMPARED} who played most.`);
  return [
    tableOf(season, place),
    moneyOf(standings, place),
    recordsOf(by_game, place),
    by_game.length === 1 && scoresOf(standings, place),
    streaksOf(standings, place),
    regulars.length > 0 && [ratingsOf(regulars, signal), meetingsOf(regulars), more],
    playsOverTime(by_month),
    downloads(place),
  ];
}
