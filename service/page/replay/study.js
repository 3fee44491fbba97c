// The replay with what the server adds to it: the review, live chances, "What if?", corrections, and going on with a branch.

import { gamePath, get, nullIfUntrusted } from "../base/api.js";
import { button, h } from "../base/dom.js";
import { go, linkTo } from "../base/places.js";
import { viewpointKeys } from "../cards/viewpoint.js";
import { correctDialog } from "../entry/correct.js";
import { LiveChances } from "./live.js";
import { carryView, finishView, playDialog } from "./onward.js";
import { replayView } from "./replay.js";
import { reviewView } from "./review.js";
import { whatIfDialog } from "./whatif.js";

/** @import { Playhead } from "./playhead.js" */

/** @param {Told} told */
const isNote = ({ entry }) => /^[^:]*: note( |$)/.test(entry);

/** The keys are made once, so none is replaced under a finger while the position moves.
 * @param {FollowedGame} source @param {Playhead} playhead @param {Powers} powers @param {Child} more
 * @param {AbortSignal} signal */
function entryKeys(source, playhead, powers, more, signal) {
  const { game } = source;
  const { branch } = playhead.line;
  const whatIf = button("What if?", () => playhead.told && whatIfDialog(source, playhead.line, playhead.told, powers));
  const correct = button("Correct", () => playhead.told && correctDialog(game, branch, playhead.told, () => {}));
  const compare = h("a", { class: "button", href: linkTo({ game, branch, view: "compare" }) }, "Compare");
  playhead.watch(() => {
    const { told } = playhead;
    whatIf.hidden = !told || isNote(told) || !(powers.hasBots || powers.mayRecord);
    correct.hidden = !told;
  }, signal);
  return h(
    "div",
    { class: "actions entry-keys" },
    whatIf,
    powers.mayRecord && correct,
    branch !== "main" && compare,
    more,
  );
}

/** @param {FollowedGame} source @param {Playhead} playhead @param {string | undefined} seat @param {AbortSignal} signal */
function playKey(source, playhead, seat, signal) {
  const key = button("Play from here", () => playDialog(source, playhead, seat));
  playhead.watch(
    () => key.toggleAttribute("disabled", playhead.line.end.over && playhead.at === playhead.last),
    signal,
  );
  return key;
}

/** @param {string} game @param {Playhead} playhead @param {AbortSignal} signal */
function chancesAtPlayhead(game, playhead, signal) {
  const live = new LiveChances(game, signal);
  playhead.watch(() => {
    const { branch, end } = playhead.line;
    live.show(end.players, { branch, head: end.head, at: playhead.at });
  }, signal);
  return live;
}

/** @param {Playhead} playhead @param {Place} place */
function viewpoint(playhead, place) {
  return viewpointKeys(playhead.line.end.players, place.seen ?? place.seat ?? "", (seen) =>
    go({ ...place, seen, at: playhead.at < playhead.last ? String(playhead.at) : undefined }),
  );
}

/** @param {FollowedGame} source @param {Place} place @param {boolean} mayRecord @param {AbortSignal} signal */
export function studyView(source, place, mayRecord, signal) {
  const { game } = source;
  /** @type {Keys | null | undefined} */
  let keys;

  /** @type {FollowedGame["follow"]} */
  const follow = (read) =>
    source.follow(async (reading) => {
      const askKeys = () => get(gamePath(game, "keys"), { branch: place.branch }, { signal: reading });
      keys ??= await askKeys().catch(nullIfUntrusted);
      await read(reading);
    });

  return replayView({ ...source, follow }, place, signal, (playhead) => {
    const hasBots = Boolean(keys?.has_bots);
    const onward = mayRecord && [finishView(game, playhead, hasBots, signal), carryView(game, playhead, signal)];
    const live = hasBots ? chancesAtPlayhead(game, playhead, signal) : undefined;
    const more = [mayRecord && hasBots && playKey(source, playhead, place.seat, signal), live?.key];
    return {
      actions: [entryKeys(source, playhead, { mayRecord, hasBots }, more, signal), onward],
      strip: [keys?.stock && viewpoint(playhead, place), live?.node],
      card: hasBots && reviewView(game, playhead, place.seat, signal),
    };
  });
}
