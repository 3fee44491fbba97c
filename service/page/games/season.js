// The season: standings, ratings over time, scores, and head to head.

import { get, withQuery } from "../base/api.js";
import { lineChart } from "../base/chart.js";
import { field, fill, h, percent, section } from "../base/dom.js";
import { followByClock } from "../base/follow.js";
import { own } from "../base/grid.js";
import { shortNames } from "../base/names.js";
import { go } from "../base/places.js";
import { succession } from "../base/signals.js";

const MOST_COMPARED = 8;
const AGE_MS = 10_000;

/** @param {Child[]} headings @param {Child[][]} rows */
function figures(headings, rows) {
  const head = h(
    "tr",
    {},
    headings.map((text) => h("th", { scope: "col" }, text)),
  );
  const body = rows.map(([first, ...cells]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, first),
      cells.map((cell) => h("td", {}, cell)),
    ),
  );
  return h("div", { class: "figures" }, h("table", {}, h("thead", {}, head), h("tbody", {}, body)));
}

/** @param {Standings} season */
function tableOf({ standings, games, unfinished, left_out }) {
  const rows = standings.map((row) => [
    row.player,
    row.games,
    row.wins,
    percent(row.win_share / row.games),
    row.rating?.toFixed(1),
  ]);
  const notes = [
    `From ${games === 1 ? "1 game" : `${games} games`}.`,
    unfinished && `Unfinished: ${unfinished}.`,
    left_out && `Unplayed or not counted: ${left_out}.`,
  ];
  const hint = h("p", { class: "hint" }, notes.filter(Boolean).join(" "));
  return section("Standings", rows.length > 0 && figures(["Player", "Games", "Wins", "Share", "Rating"], rows), hint);
}

/** A rating stays as it is between a player's games. @param {Standing[]} rated @param {AbortSignal} signal */
function ratingsOf(rated, signal) {
  const moments = rated.flatMap((row) => row.ratings).sort((a, b) => a.game - b.game);
  const points = [...new Set([0, ...moments.map(({ game }) => game)])].map((at) => {
    const values = rated.map((row) => [row.player, row.ratings.findLast(({ game }) => game <= at)?.rating ?? 0]);
    return { at, values: Object.fromEntries(values) };
  });
  const days = moments.filter(({ date }, index) => date !== moments[index - 1]?.date);
  const ticks = days.map(({ game, date }) => ({ at: game - 1, label: date }));
  const { node } = lineChart("Ratings", points, { names: rated.map((row) => row.player), ticks }, signal);
  const hint = "Everyone starts at 0. Co-operative games and anonymous players move no rating.";
  return section("Ratings", node, h("p", { class: "hint" }, hint));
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
  const hint = h("p", { class: "hint" }, "How often each row's player finished ahead, behind and level.");
  return section("Head to head", figures(["", ...labels.values()], rows), hint);
}

/** @param {Standing[]} standings */
function scoresOf(standings) {
  const played = [...new Set(standings.flatMap((row) => row.scores.map(({ playing }) => playing)))].sort();
  return played.map((playing) => {
    const rows = standings.flatMap(({ player, scores }) =>
      scores
        .filter((each) => each.playing === playing)
        .map(({ games, mean, best }) => [player, games, mean.toFixed(1), best]),
    );
    const table = figures(["Player", "Games", "Mean", "Best"], rows);
    return h("details", { class: "card", open: played.length < 4 }, h("summary", {}, `Scores in ${playing}`), table);
  });
}

/** The season's filters. They are not redrawn when the URL changes, since each typed digit of a date can change it.
 * @param {Place} place @param {GameInfo[]} games */
function filtersOf(place, games) {
  const played = [...new Set([...games.map((game) => game.playing), place.playing ?? ""])].filter(Boolean).sort();
  const options = played.map((name) => h("option", { value: name }, name));
  const playing = h("select", { onchange }, h("option", { value: "" }, "All games"), options);
  const day = () => h("input", { type: "date", min: "1000-01-01", max: "9999-12-31", onchange });
  const controls = { playing, since: day(), until: day() };
  const named = /** @type {[keyof SeasonFilters, HTMLInputElement][]} */ (Object.entries(controls));

  function onchange() {
    if (!named.every(([, control]) => control.validity.valid)) return; // A date is half typed.
    go({ view: "season", ...Object.fromEntries(named.map(([key, control]) => [key, control.value || undefined])) });
  }

  /** @param {Place} to */
  function show(to) {
    for (const [key, control] of named) if (control.value !== (to[key] ?? "")) control.value = to[key] ?? "";
  }

  show(place);
  const dates = h("div", { class: "row" }, field("From", controls.since), field("To", controls.until));
  return { node: [field("Game", playing), dates], show };
}

/** @param {Place} place @param {Child} notices @param {(why: string) => void} onStale @param {AbortSignal} signal
 * @returns {View} */
export function seasonView(place, notices, onStale, signal) {
  const [filters, body] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  const [nextSignal, nextPlace] = [succession(signal), succession(signal)];
  /** @type {ReturnType<typeof filtersOf> | undefined} */
  let fields;
  let shown = "";

  /** @param {Place} to @param {AbortSignal} reading */
  async function read(to, reading) {
    if (!fields) {
      fields = filtersOf(to, (await get("games", {}, { signal: reading })).games);
      fill(filters, fields.node);
    }
    const wanted = { game: to.playing, since: to.since, until: to.until };
    /** @type {Standings} */
    const season = await get("standings", wanted, { signal: reading });
    if (JSON.stringify(season) === shown) return;
    shown = JSON.stringify(season);
    const rated = season.standings.filter((row) => row.ratings.length);
    const regulars = rated.toSorted((a, b) => b.games - a.games).slice(0, MOST_COMPARED);
    const more =
      rated.length > regulars.length && h("p", { class: "hint" }, `These are the ${MOST_COMPARED} who played most.`);
    const href = `api/${withQuery("results", { ...wanted, bom: true })}`;
    fill(
      body,
      tableOf(season),
      regulars.length > 0 && [ratingsOf(regulars, nextSignal()), meetingsOf(regulars), more],
      scoresOf(season.standings),
      season.games > 0 && h("a", { class: "button", download: true, href }, "Results for a spreadsheet (.csv)"),
    );
  }

  /** @param {Place} to */
  function move(to) {
    shown = "";
    onStale("");
    fields?.show(to);
    followByClock(
      () => AGE_MS,
      (reading) => read(to, reading),
      onStale,
      nextPlace(),
    );
  }

  move(place);
  const home = h("a", { href: "#", class: "home", "aria-label": "All games" }, "‹");
  const bar = h("header", { class: "bar" }, home, h("h1", {}, "The season"));
  return { node: h("div", {}, bar, notices, h("main", { class: "narrow" }, filters, body)), move };
}
