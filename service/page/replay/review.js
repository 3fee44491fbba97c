// Win chances over a game, its turning points, and its costliest choices.

import { gamePath, get, insist } from "../base/api.js";
import { button, fill, h, percent, problem, section } from "../base/dom.js";
import { chart } from "./chart.js";

/** @import { Playhead } from "./playhead.js" */

/** @type {Record<string, string>} */
const CAUSES = { luck: "luck", choice: "a choice", ruling: "a ruling" };

/** @param {Estimate} estimate */
export const plusOrMinus = ({ p, low, high }) =>
  `${(Math.abs(p) * 100).toFixed(1)} ± ${((high - low) * 50).toFixed(1)} points`;

/** Fill `node` with the bots' answer to a question, which is asked again if the server goes away meanwhile.
 * @template T @param {HTMLElement} node @param {string} doing
 * @param {() => Promise<T>} ask @param {(answer: T) => Child} view @param {AbortSignal} signal */
export async function askBots(node, doing, ask, view, signal) {
  /** @param {string} text */
  const wait = (text) => fill(node, h("p", { class: "hint working", role: "status" }, text));
  wait(doing);
  const answer = await insist(ask, signal, (error) => wait(`${error.message} Asking again…`)).then(view, problem);
  if (!signal.aborted) fill(node, answer);
}

/** @param {Review} review @param {Playhead} playhead @param {AbortSignal} signal */
function findings(review, playhead, signal) {
  const points = review.points.map(({ at, win }) => ({
    at,
    values: Object.fromEntries(Object.entries(win).map(([name, { p }]) => [name, p * 100])),
  }));
  /** @param {number} at @param {string} text */
  function jump(at, text) {
    const key = button([h("span", { class: "at" }, at), text], () => playhead.visit(at));
    return h("li", {}, key);
  }
  /** @param {string} title @param {Child[]} items */
  const list = (title, items) => items.length > 0 && [h("h3", {}, title), h("ul", { class: "entries" }, items)];
  const turns = review.turning_points.map(({ last, who, before, after, cause }) =>
    jump(last, `${who} from ${percent(before)} to ${percent(after)}, by ${CAUSES[cause]}`),
  );
  const mistakes = review.costliest.map(({ at, played, better, cost }) =>
    jump(at, `“${better}” beat “${played}” by ${plusOrMinus(cost)}`),
  );
  return [
    chart("Win chances", points, playhead, signal, "%"),
    list("Turning points", turns),
    list("Costliest choices", mistakes),
    h("p", { class: "hint" }, `From ${review.games} games a point by the ${review.bot} bot.`),
  ];
}

/** A finished line is reviewed at once. One in play waits to be asked, since each entry would start it again.
 * @param {string} game @param {Playhead} playhead @param {AbortSignal} signal */
export function reviewView(game, playhead, signal) {
  const node = h("div", { class: "study" });
  playhead.watchLine(({ branch, end }, untilChanged) => {
    const body = h("div", { class: "findings" });
    const ask = () => get(gamePath(game, "review"), { branch }, { signal: untilChanged });
    /** @param {Review} review */
    const view = (review) => findings(review, playhead, untilChanged);
    const start = () => askBots(body, "Bots are playing the game out from each turn…", ask, view, untilChanged);
    if (end.over) start();
    else fill(body, button("Work them out", start));
    fill(node, end.length > 0 && section("Win chances", body));
  }, signal);
  return node;
}
