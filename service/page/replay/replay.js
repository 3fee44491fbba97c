// Stepping through a game: the table, the entries, charts and the tree of branches.

import { insist, isFinal } from "../base/api.js";
import { fill, h, problem, section } from "../base/dom.js";
import { keepPosition } from "../base/places.js";
import { succession } from "../base/signals.js";
import { controlsView } from "./controls.js";
import { gameChart } from "./gamechart.js";
import { movesView } from "./moves.js";
import { endOfTurn, Playhead } from "./playhead.js";
import { stageView } from "./stage.js";
import { treeView } from "./tree.js";

/** What a server or a file adds: keys beside the entry, a strip over the table, and a card beside the chart.
 * @typedef {(playhead: Playhead) => { actions?: Child, strip?: Child, card?: Child }} Extras */

/** The end is read first: if the game moves on meanwhile, the next reading has another head and is drawn afresh.
 * @param {FollowedGame} source @param {string} branch @param {AbortSignal} signal @returns {Promise<Line>} */
export async function readLine(source, branch, signal) {
  const end = await source.frame(branch, undefined, { signal });
  const [{ turns, findings, shows_hands }, branches] = await Promise.all([
    source.story(branch, { signal }),
    source.branches({ signal }),
  ]);
  const entries = turns.flatMap((turn) => turn.entries);
  return { branch, end, turns, entries, findings, branches, showsHands: Boolean(shows_hands) };
}

/** @param {Playhead} playhead @param {AbortSignal} signal */
function standingView(playhead, signal) {
  const node = h("div");
  playhead.watchLine(({ turns, end }, untilChanged) => {
    const points = turns.map((turn) => ({ at: endOfTurn(turn), values: turn.standing }));
    const isScored = end.seats.some((seat) => seat.score !== null);
    const title = isScored ? "Scores" : "Pools";
    const first = { at: 0, values: isScored ? {} : (points[0]?.values ?? {}) };
    fill(node, points.length > 0 && section(title, gameChart(title, [first, ...points], playhead, untilChanged)));
  }, signal);
  return node;
}

/** @param {FollowedGame} source @param {Place} place @param {AbortSignal} signal @param {Extras} extras @returns {View} */
export function replayView(source, place, signal, extras = () => ({})) {
  const { branch = "main" } = place;
  const node = h("main", { class: "replay" });
  const tree = h("div");
  const misplaced = h("div", { class: "misplaced" });
  const nextMove = succession(signal);
  /** What the URL asked for last. */
  let asked = place.at;
  /** @type {Playhead | undefined} */
  let playhead;

  /** The position that a URL names: a number, `r3` or `r3t2`. Without one, or with one that the line lacks, its end.
   * @param {Wait} wait @returns {Promise<{ at: number, refusal?: Error }>} */
  async function locate(wait) {
    if (asked === undefined) return { at: Number.POSITIVE_INFINITY };
    if (/^\d+$/.test(asked)) return { at: Number(asked) };
    try {
      return await source.frame(branch, asked, wait);
    } catch (error) {
      if (!isFinal(error)) throw error;
      return { at: Number.POSITIVE_INFINITY, refusal: error };
    }
  }

  /** @param {Awaited<ReturnType<typeof locate>>} found */
  function arrive({ at, refusal }) {
    playhead?.go(at);
    fill(misplaced, refusal && problem(refusal));
  }

  /** @param {Playhead} playhead */
  function draw(playhead) {
    const { card, ...onStage } = extras(playhead);
    const stage = [misplaced, stageView(source, playhead, onStage, signal), controlsView(playhead, signal)];
    fill(
      node,
      h("div", { class: "stage" }, stage),
      h("div", { class: "side" }, movesView(playhead, signal), tree),
      h("div", { class: "charts" }, standingView(playhead, signal), card),
    );
    function onMove() {
      fill(misplaced);
      if (playhead.at < playhead.last) asked = String(playhead.at);
      // A URL that names no position goes on meaning the end, wherever that gets to.
      if (asked !== undefined) keepPosition(playhead.at);
    }
    playhead.addEventListener("move", onMove, { signal });
  }

  source.follow(async (reading) => {
    const line = await readLine(source, branch, reading);
    fill(tree, treeView(source, line.branches, branch));
    if (playhead) return playhead.see(line);
    const found = await locate({ signal: reading });
    playhead = new Playhead(line);
    playhead.go(found.at);
    draw(playhead);
    fill(misplaced, found.refusal && problem(found.refusal));
  });

  /** @param {Place} to */
  function move(to) {
    const moving = nextMove();
    asked = to.at;
    insist((patience) => locate({ signal: moving, patience }), moving).then(arrive, () => {});
  }

  return { node, move };
}
