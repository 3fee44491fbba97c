// Asking the server for a line's review.

import { gamePath, get } from "../base/api.js";
import { button, fill, h } from "../base/dom.js";
import { linkTo } from "../base/places.js";
import { succession } from "../base/signals.js";
import { showAndSharpen } from "../base/waiting.js";
import { findings, reviewTitle } from "./findings.js";

/** @import { Playhead } from "./playhead.js" */

/** @param {FollowedGame} source @param {Playhead} playhead @param {boolean} startsAtOnce
 * @param {string | undefined} player whose choices alone are judged @param {AbortSignal} signal which ends when the line changes */
function reviewCard({ game, seat }, playhead, startsAtOnce, player, signal) {
  const { branch, end } = playhead.line;
  const nextSignal = succession(signal);
  const title = h("h2", {}, "Review");
  const body = h("div", { class: "findings" });
  const otherUnit = button("", () => start(!wins), { class: "quiet", hidden: true });
  let wins = false;

  /** @param {boolean} asksForWins in a game that is played for points */
  function start(asksForWins) {
    const asking = nextSignal();
    wins = asksForWins;
    playhead.judge(null);
    fill(title, "Review");
    fill(otherUnit, wins ? "Show points" : "Show win chances");
    /** @param {Wait} wait @param {1} [rough] @returns {Promise<Review>} */
    const ask = (wait, rough) =>
      get(gamePath(game, "review"), { branch, head: end.head, rough, player, wins: wins ? 1 : undefined }, wait);
    const nextDrawing = succession(asking);
    /** @param {Review} review @param {Child} status */
    function view(review, status) {
      playhead.judge(review.rough ? null : review);
      fill(title, reviewTitle(review));
      if (review.unit === "points") otherUnit.hidden = false;
      const [one, ...others] = new Set(review.choices.flatMap(({ who, grade }) => (grade ? who : [])));
      const href = linkTo({ game, branch, view: "retry", seat, player: seat ?? (others.length ? undefined : one) });
      const retry = one && !wins && h("a", { class: "button primary", href }, "Retry my mistakes");
      return findings(review, playhead, nextDrawing(), status || retry);
    }
    showAndSharpen(body, "Weighing every turn and choice…", ask, view, asking);
  }

  const askKey = button(end.over ? "Review the game" : "Review the game so far", () => start(false));
  if (startsAtOnce) start(false);
  else fill(body, askKey);
  return h("section", { class: "card" }, h("header", {}, title, otherUnit), body);
}

/** A finished branch is reviewed at once. One in play waits to be asked, since each entry would restart the review.
 * So does a card game with no card recorded, in which no choice can be judged. A rival's verdict would name their cards,
 * so while only one hand may be shown, only its holder is judged.
 * @param {FollowedGame} source @param {Playhead} playhead @param {boolean} hasSecrets
 * @param {() => string | undefined} onlyHand @param {AbortSignal} signal */
export function reviewView(source, playhead, hasSecrets, onlyHand, signal) {
  const node = h("div", { class: "study" });
  playhead.watchLine(({ end, showsHands }, untilChanged) => {
    const startsAtOnce = end.over && (showsHands || !hasSecrets);
    const own = onlyHand();
    const player = own === "table" ? source.seat : own;
    fill(node, end.length > 0 && reviewCard(source, playhead, startsAtOnce, player, untilChanged));
  }, signal);
  return node;
}
