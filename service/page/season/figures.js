// The tables, links and charts that the season's pages have in common.

import { lineChart } from "../base/chart.js";
import { h, section } from "../base/dom.js";
import { linkTo } from "../base/places.js";

const FIRST_RATING = 1000;
const MOST_MONTHS = 24;

/** @param {Child[]} headings @param {Child[][]} rows */
export function figures(headings, rows) {
  const head = headings.map((text) => h("th", { scope: "col" }, text));
  const body = rows.map(([first, ...cells]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, first),
      cells.map((cell) => h("td", {}, cell)),
    ),
  );
  return h("div", { class: "figures" }, h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body)));
}

/** @param {Child[]} words */
export const hint = (...words) => h("p", { class: "hint" }, words);

/** @param {number} number @param {string} noun */
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number | null} amount */
export const moneyText = (amount) => amount && `${amount > 0 ? "+" : ""}${amount.toFixed(2).replace(/\.00$/, "")}`;

/** @param {number} score */
export const scoreText = (score) => String(Number(score.toFixed(6)));

/** A link to a player's page, with the same filters. @param {Place} place @param {string} player */
export const playerLink = (place, player) => h("a", { href: linkTo({ ...place, player }) }, player);

/** A link to a game's page, for the same dates. @param {Place} place @param {string} playing */
export const gameLink = (place, playing) => h("a", { href: linkTo({ ...place, player: undefined, playing }) }, playing);

/** A best score, with a date that leads to its game. @param {BestScore} record @param {Child} holders */
export function recordCell({ score, date, game, is_lowest }, holders) {
  const day = h("a", { href: linkTo({ game, view: "replay" }) }, date);
  return h(
    "div",
    { class: "best" },
    h("b", {}, scoreText(score)),
    is_lowest && " (lowest)",
    holders,
    h("small", {}, day),
  );
}

/** A rating stays as it is between a player's games. @param {Standing[]} rated @param {AbortSignal} signal */
export function ratingsOf(rated, signal) {
  const moments = rated.flatMap((row) => row.ratings).sort((a, b) => a.game - b.game);
  /** @param {Standing} row @param {number} at */
  const ratingAt = (row, at) => row.ratings.findLast(({ game }) => game <= at)?.rating_points ?? FIRST_RATING;
  const points = [...new Set([0, ...moments.map(({ game }) => game)])].map((at) => ({
    at,
    values: Object.fromEntries(rated.map((row) => [row.player, ratingAt(row, at)])),
  }));
  const days = moments.filter(({ date }, index) => date !== moments[index - 1]?.date);
  const ticks = days.map(({ game, date }) => ({ at: game - 1, label: date }));
  const { node } = lineChart(
    "Ratings",
    points,
    { names: rated.map((row) => row.player), ticks, isZoomed: true },
    signal,
  );
  const scale = `A rating starts at ${FIRST_RATING}. Between regulars, 100 points more means finishing ahead about 3 times in 5.`;
  return section("Ratings", node, hint(scale, " Co-operative games and anonymous players move no rating."));
}

/** A bar for each month with a play, or for each year if the months are too many. @param {Month[]} months */
export function playsOverTime(months) {
  /** @type {Map<string, number>} */
  const plays = new Map();
  for (const { month, games } of months) {
    const period = months.length > MOST_MONTHS ? month.slice(0, 4) : month;
    plays.set(period, (plays.get(period) ?? 0) + games);
  }
  const max = Math.max(...plays.values());
  const rows = [...plays].map(([period, value]) =>
    h("li", {}, h("span", {}, period), h("progress", { max, value, "aria-hidden": true }), h("b", {}, value)),
  );
  return section("Plays over time", h("ul", { class: "plays" }, rows));
}
