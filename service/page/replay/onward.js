// Going on with a branch: by hand, by bots, against bots, or with a correction that its origin has had since.

import { gamePath, newKey, post } from "../base/api.js";
import { openDialog } from "../base/dialog.js";
import { button, fill, h, problem } from "../base/dom.js";
import { go, linkTo } from "../base/places.js";
import { patiently, waitingView } from "../base/waiting.js";
import { carryDialog } from "../entry/correct.js";
import { nameKeys } from "../entry/labels.js";
import { branchNamed, originText } from "./tree.js";
import { asSeen, brancher } from "./whatif.js";

/** @import { Playhead } from "./playhead.js" */

/** Take a seat at the playhead. That makes a branch, except at the end of a line that is not a real game's main.
 * @param {FollowedGame} source @param {Playhead} playhead @param {string | undefined} seat if one is taken already */
export function playDialog(source, { line, at, last, told }, seat) {
  const { branch, branches, end } = line;
  const goesOn = at === last && (branch !== "main" || branchNamed(branches, branch)?.simulated);
  const { show, attempt, signal } = openDialog(`Play from @${at}`);
  const withHead = asSeen(source, line, told ?? { at, entry: "the start" }, signal);
  const makeBranch = brancher(source, branch, at, withHead, signal);
  /** @param {string} seat */
  const take = (seat) =>
    goesOn ? go({ game: source.game, branch, view: "play", seat }) : attempt(() => makeBranch("", seat));
  const about = `Bots take the other seats, and dice are rolled and cards are dealt for you.${goesOn ? "" : " It goes on a new branch."}`;
  show(h("h3", {}, "Whose seat do you take?"), nameKeys(end.players, take), h("p", { class: "hint" }, about));
  const known = end.players.length === 1 ? end.players[0] : seat;
  if (known) take(known);
}

/** Keys at the end of a branch that is not over.
 * @param {string} game @param {Playhead} playhead @param {boolean} hasBots @param {AbortSignal} signal */
export function finishView(game, playhead, hasBots, signal) {
  const node = h("div", { class: "actions onward" });
  playhead.watchLine(({ branch, end, branches }, untilChanged) => {
    const origin = branchNamed(branches, branch)?.origin;
    if (!origin || end.over) return fill(node);

    /** Have bots finish the branch. The keys are replaced by a progress view until the branch is next read.
     * @param {string} [follow] */
    function finish(follow) {
      const request = { branch, follow, head: end.head, key: newKey() };
      const waiting = waitingView();
      /** @param {Wait} wait */
      const ask = (wait) => post(gamePath(game, "play"), request, wait);
      fill(node, waiting.node);
      patiently("Bots are finishing the game…", ask, waiting.tell, untilChanged).catch(
        (error) => untilChanged.aborted || fill(node, problem(error), keys),
      );
    }

    const keys = [
      h("a", { class: "button", href: linkTo({ game, branch, view: "record" }) }, "Go on by hand"),
      hasBots && button("Let bots finish", () => finish(), { class: "primary" }),
      hasBots && button(`Finish with the dice of ${origin}`, () => finish(origin)),
    ];
    return fill(node, keys);
  }, signal);
  playhead.watch(() => node.toggleAttribute("hidden", playhead.at < playhead.last), signal);
  return node;
}

/** The offer to carry over what was corrected in the origin.
 * @param {string} game @param {Playhead} playhead @param {AbortSignal} signal */
export function carryView(game, playhead, signal) {
  const own = () => branchNamed(playhead.line.branches, playhead.line.branch);
  const words = h("small");
  const carry = button("Carry it over", () => carryDialog(game, playhead.line.branch, own()?.origin ?? "", () => {}));
  const node = h("div", { class: "carry" }, words, carry);
  playhead.watch(() => {
    const branch = own();
    node.hidden = !branch || branch.corrected_at === null;
    fill(words, branch && !node.hidden && `This branch is ${originText(branch)}.`);
  }, signal);
  return node;
}
