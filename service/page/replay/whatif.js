// "What if?": an entry's other choices, and branching with one of them.

import { freeName, gamePath, get, hasMoved, isFinal, newKey, PATIENCE, post, Refused } from "../base/api.js";
import { openDialog } from "../base/dialog.js";
import { button, h } from "../base/dom.js";
import { go } from "../base/places.js";
import { succession } from "../base/signals.js";
import { showAndSharpen } from "../base/waiting.js";
import { lineForm } from "../entry/forms.js";
import { alternativesViewer } from "./alternatives.js";
import { readLine } from "./replay.js";

/** @typedef {(request: (head: string) => Promise<any>) => Promise<any>} AsSeen */

/** Return a function that makes a request with the branch's head. If play has only gone on since, the request is
 * repeated with the new head. If the entry or an earlier one has changed, it is refused.
 * @param {FollowedGame} source @param {Line} seen @param {{ at: number, entry: string }} told
 * @param {AbortSignal} signal @returns {AsSeen} */
export function asSeen(source, seen, { at, entry }, signal) {
  /** @param {Line} line */
  const past = ({ entries }) => JSON.stringify(entries.slice(0, at).map((told) => [told.entry, told.says]));
  const message = `The game has been changed at or before “${entry}”. Close this, and choose the entry again.`;
  let { head } = seen.end;
  return async (request) => {
    for (;;) {
      const named = head;
      try {
        return await request(named);
      } catch (error) {
        if (!hasMoved(error)) throw error;
        const now = await readLine(source, seen.branch, signal);
        if (now.end.head === named) throw error;
        if (past(now) !== past(seen)) throw new Refused(409, { code: "conflict", message });
        head = now.end.head;
      }
    }
  };
}

/** Gives a function that branches at `at`, with a line in place of that entry if it is given one, and opens the branch.
 * With a seat, the branch opens for play.
 * @param {FollowedGame} source @param {string} branch @param {number} at @param {AsSeen} withHead @param {AbortSignal} signal */
export function brancher(source, branch, at, withHead, signal) {
  const wait = { signal, patience: 3 * PATIENCE.quick };
  /** Each line's request that has had no answer. Sent again as it was, it cannot make a second branch.
   * @type {Map<string, object>} */
  const unanswered = new Map();
  return async (/** @type {string} */ instead, /** @type {string | undefined} */ seat = undefined) => {
    const name = freeName(`${seat ? "play" : "what-if"} ${at}`, await source.branches(wait));
    const request = unanswered.get(instead) ?? { name, branch, at, instead: instead || undefined, key: newKey() };
    unanswered.set(instead, request);
    try {
      const made = await withHead((head) => post(gamePath(source.game, "branches"), { ...request, head }, wait));
      go({ game: source.game, branch: made.branch, view: seat ? "play" : "replay", seat: seat ?? source.seat });
    } catch (error) {
      if (isFinal(error)) unanswered.delete(instead);
      throw error;
    }
  };
}

/** @param {FollowedGame} source @param {Line} seen @param {Told} told @param {Powers} powers */
export function whatIfDialog(source, seen, told, { mayRecord, hasBots }) {
  const [{ branch }, { at, entry }] = [seen, told];
  const { show, attempt, signal } = openDialog(`What if, at @${at}?`);
  const withHead = asSeen(source, seen, told, signal);
  const makeBranch = brancher(source, branch, at, withHead, signal);
  /** @param {string} line */
  const branchWith = (line) => attempt(() => makeBranch(line));
  /** @param {Alternative} line */
  function keysFor({ entry, label, who, played, before_dice }) {
    /** @param {string} words @param {string} name @param {string} instead */
    const playKey = (words, name, instead) =>
      button(words, () => attempt(() => makeBranch(instead, who)), { "aria-label": `Play from here: ${name}` });
    const again =
      before_dice &&
      playKey(before_dice.entry.endsWith("draw") ? "Draw again" : "Roll again", before_dice.entry, before_dice.entry);
    const first = played ? again : button("Branch", () => branchWith(entry), { "aria-label": `Branch with ${label}` });
    return mayRecord && h("span", { class: "line-keys" }, first, playKey("Play from here", label, played ? "" : entry));
  }
  const choices = h("div", { class: "findings" });
  const typed = mayRecord && lineForm("Branch with any line in its place", "Branch", branchWith, entry, !hasBots);
  show(hasBots && choices, typed);
  const nextSignal = succession(signal);

  /** @param {boolean} wins whether to add win chances, in a game that is played for points */
  function weigh(wins) {
    /** @param {Wait} wait @param {1} [rough] @returns {Promise<WhatIf>} */
    const ask = (wait, rough) =>
      withHead((head) =>
        get(gamePath(source.game, "whatif"), { branch, at, head, rough, wins: wins ? 1 : undefined }, wait),
      );
    const otherWay = button(wins ? "Show points only" : "Add win chances", () => weigh(!wins), { class: "quiet" });
    const alternatives = alternativesViewer(keysFor);
    /** @param {WhatIf} found @param {Child} status */
    const view = (found, status) => [alternatives(found, status), found.unit === "points" && otherWay];
    showAndSharpen(choices, "Weighing each choice…", ask, view, nextSignal());
  }

  if (hasBots) weigh(false);
}
