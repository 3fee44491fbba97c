// The season's view. It shows everyone's standings, one game's or one player's.

import { get, isFinal } from "../base/api.js";
import { button, fill, h, problem } from "../base/dom.js";
import { followByClock } from "../base/follow.js";
import { linkTo } from "../base/places.js";
import { succession } from "../base/signals.js";
import { working } from "../base/waiting.js";
import { queryOf, seasonFilters } from "./filters.js";
import { playerPage } from "./player.js";
import { renameDialog } from "./renaming.js";
import { standingsPage } from "./standings.js";

const AGE_MS = 10_000;

/** @param {Place} place */
function barOf(place) {
  const { player, playing } = place;
  const href = linkTo({ ...place, player: undefined, playing: undefined });
  return [
    (player || playing) && h("a", { href, class: "home", "aria-label": "The season" }, "‹"),
    h("h1", {}, player && playing ? `${player} in ${playing}` : player || playing || "The season"),
    h("a", { class: "button", href: linkTo({ view: "recap" }) }, "Recap"),
  ];
}

/** @param {Place} place @param {boolean} mayRecord @param {Child} notices @param {(why: string) => void} onStale
 * @param {AbortSignal} signal @returns {View} */
export function seasonView(place, mayRecord, notices, onStale, signal) {
  const [bar, body] = [h("header", { class: "bar" }), h("div", { class: "stack" })];
  const [nextSignal, nextPlace] = [succession(signal), succession(signal)];
  const filters = seasonFilters(place);
  let [shown, subject] = ["", ""];

  /** @param {Standings | PlayerSeason} season @param {Place} to */
  function draw(season, to) {
    if (JSON.stringify(season) === shown) return;
    shown = JSON.stringify(season);
    filters.offer(season.by_game.map(({ playing }) => playing));
    const isEmpty = "standings" in season && !season.games && !(to.playing || to.since || to.until);
    filters.node.hidden = isEmpty;
    if (isEmpty) return fill(body, h("p", { class: "empty" }, "Finish a game, and the standings and ratings begin."));
    if ("standings" in season) return fill(body, standingsPage(season, to, nextSignal()));
    const rename = mayRecord && button("Merge or rename…", () => renameDialog(season.player));
    fill(body, playerPage(season, to, nextSignal()), rename);
  }

  /** @param {Place} to @param {AbortSignal} reading */
  async function read(to, reading) {
    try {
      draw(await get("standings", { ...queryOf(to), player: to.player }, { signal: reading }), to);
    } catch (error) {
      if (!isFinal(error)) throw error;
      shown = "";
      fill(body, problem(error));
    }
  }

  /** @param {Place} to */
  function move(to) {
    const next = linkTo({ player: to.player, playing: to.playing });
    // One player's figures must not stand under another's name.
    if (next !== subject) fill(body, working("Adding up the season…"));
    [shown, subject] = ["", next];
    onStale("");
    fill(bar, barOf(to));
    filters.show(to);
    followByClock(
      () => AGE_MS,
      (reading) => read(to, reading),
      onStale,
      nextPlace(),
    );
  }

  move(place);
  return {
    node: h("div", { class: "season" }, bar, notices, h("main", { class: "narrow" }, filters.node, body)),
    move,
  };
}
