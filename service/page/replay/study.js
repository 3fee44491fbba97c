// The replay with what the server adds to it: the review, live chances, "What if?", corrections, and going on with a branch.

import { gamePath, get, nullIfUntrusted } from "../base/api.js";
import { openDialog } from "../base/dialog.js";
import { button, h } from "../base/dom.js";
import { go, linkTo } from "../base/places.js";
import { botsArePlaying, keepsSecrets, viewpointKeys } from "../cards/viewpoint.js";
import { correctDialog } from "../entry/correct.js";
import { LiveChances } from "./live.js";
import { carryView, finishView, playDialog } from "./onward.js";
import { replayView } from "./replay.js";
import { reviewView } from "./review.js";
import { whatIfDialog } from "./whatif.js";

/** @import { Playhead } from "./playhead.js" */

/** @param {Told} told */
const isNote = ({ entry }) => /^[^:]*: note( |$)/.test(entry);

/** @param {string} title @param {string} why */
function spoilerDialog(title, why) {
  openDialog(title).show(h("p", {}, `${why} Wait until the game is over, or tap All hands to look anyway.`));
}

/** The keys are made once, so none is replaced under a finger while the position moves.
 * @param {FollowedGame} source @param {Playhead} playhead @param {Powers} powers @param {Child} more
 * @param {() => string | undefined} onlyHand whose hand may be shown, while the others may not @param {AbortSignal} signal */
function entryKeys(source, playhead, powers, more, onlyHand, signal) {
  const { game, seat } = source;
  const { branch } = playhead.line;
  const whatIf = button("What if?", () => {
    const [{ told, line }, own] = [playhead, onlyHand()];
    if (!told) return;
    const who = line.end.players.find((player) => told.entry.startsWith(`${player}: `));
    if (own && who && who !== own) spoilerDialog("What if?", `That would show ${who}'s hand.`);
    else whatIfDialog(source, line, told, powers);
  });
  const correct = button("Correct", () => {
    if (onlyHand()) spoilerDialog("Correct", "A correction can show the other hands.");
    else if (playhead.told) correctDialog(game, branch, playhead.told, () => {});
  });
  const compare = h("a", { class: "button", href: linkTo({ game, branch, view: "compare", seat }) }, "Compare");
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

/** A screen on which the hands are out of sight until the page is scrolled. */
const SMALL_SCREEN = "(height < 800px) and (width < 900px)";
/** A choice of view draws the page afresh, so this outlasts the view in which it was made. */
let isViewJustPicked = false;

/** A game that is recorded by its results alone has no hands to look at.
 * @param {Playhead} playhead @param {Place} place @param {AbortSignal} signal */
function viewpoint(playhead, place, signal) {
  const node = viewpointKeys(playhead.line.end.players, place.seen ?? place.seat ?? "", (seen) => {
    isViewJustPicked = seen !== place.seen;
    go({ ...place, seen, at: playhead.at < playhead.last ? String(playhead.at) : undefined });
  });
  if (isViewJustPicked && matchMedia(SMALL_SCREEN).matches) requestAnimationFrame(() => node.scrollIntoView());
  isViewJustPicked = false;
  playhead.watchLine(({ showsHands }) => node.toggleAttribute("hidden", !showsHands), signal);
  return node;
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
      const isViewOpen = keys?.stock && (place.seen ?? place.seat) === undefined;
      if (isViewOpen && botsArePlaying(await source.frame(place.branch ?? "main", undefined, { signal: reading })))
        return location.replace(linkTo({ ...place, seen: "table" }));
      await read(reading);
    });

  return replayView({ ...source, follow }, place, signal, (playhead) => {
    const hasBots = Boolean(keys?.has_bots);
    const onlyHand = () =>
      (keepsSecrets(place.seat, keys, playhead.line.end) && (place.seen ?? place.seat)) || undefined;
    const onward = mayRecord && [finishView(game, playhead, hasBots, signal), carryView(game, playhead, signal)];
    const live = hasBots ? chancesAtPlayhead(game, playhead, signal) : undefined;
    const more = [mayRecord && hasBots && playKey(source, playhead, place.seat, signal), live?.key];
    return {
      actions: [entryKeys(source, playhead, { mayRecord, hasBots }, more, onlyHand, signal), onward],
      strip: [keys?.stock && viewpoint(playhead, place, signal), live?.node],
      card: hasBots && reviewView(source, playhead, Boolean(keys?.stock), onlyHand, signal),
    };
  });
}
