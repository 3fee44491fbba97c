// One player's page: their wins by game, streaks, best scores, rivals and partners.

import { h, percent, section } from "../base/dom.js";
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
} from "./figures.js";

/** @param {PlayerSeason} season */
function headlines({ games, wins, streak, rating_points, money }) {
  /** @type {[Child, string][]} */
  const facts = [
    [wins, `won of ${counted(games, "game")}`],
    [streak.longest, `most wins in a row, ${streak.current} now`],
    [rating_points, "rating"],
    [moneyText(money), "money won"],
  ];
  const tiles = facts.map(
    ([value, label]) => value !== null && h("li", {}, h("b", {}, value), " ", h("small", {}, label)),
  );
  return h("ul", { class: "headlines" }, tiles);
}

/** @param {OwnGame[]} played @param {Place} place */
function gamesOf(played, place) {
  const rows = played.map(({ playing, games, wins, record }) => [
    gameLink(place, playing),
    `${wins} of ${games}`,
    record && recordCell(record, ""),
  ]);
  return section("By game", figures(["Game", "Won", "Best"], rows));
}

/** @param {OwnGame[]} played @param {Place} place */
function moneyOf(played, place) {
  const rows = played
    .filter(({ money }) => money !== null)
    .map(({ playing, money }) => [gameLink(place, playing), moneyText(money)]);
  return rows.length > 0 && section("Money", figures(["Game", "Won"], rows));
}

/** @param {PlayerSeason} season @param {Place} place */
function rivalsOf({ player, rivals }, place) {
  const rows = rivals.map((rival) => [playerLink(place, rival.player), rival.ahead, rival.behind, rival.level]);
  const meaning = hint(`How often ${player} finished ahead of, behind and level with each rival.`);
  return rows.length > 0 && section("Head to head", figures(["Rival", "Ahead", "Behind", "Level"], rows), meaning);
}

/** @param {PlayerSeason} season @param {Place} place */
function partnersOf({ partners }, place) {
  const rows = partners.map(({ player, games, wins }) => [
    playerLink(place, player),
    `${wins} of ${games}`,
    percent(wins / games),
  ]);
  return rows.length > 0 && section("Best partners", figures(["Partner", "Won", "Share"], rows));
}

/** @param {PlayerSeason} season @param {Place} place @param {AbortSignal} signal @returns {Child} */
export const playerPage = (season, place, signal) => [
  headlines(season),
  gamesOf(season.by_game, place),
  moneyOf(season.by_game, place),
  rivalsOf(season, place),
  partnersOf(season, place),
  season.ratings.length > 0 && ratingsOf([season], signal),
  playsOverTime(season.by_month),
];
