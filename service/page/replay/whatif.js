// "What if?": an entry's other choices, and branching with one of them.

import { freeName, gamePath, get, isFinal, newKey, PATIENCE, post } from "../base/api.js";
import { button, h, percent } from "../base/dom.js";
import { go } from "../base/places.js";
import { sheet } from "../base/sheet.js";
import { lineForm } from "../entry/forms.js";
import { askBots, plusOrMinus } from "./review.js";

/** @param {string} entry @param {string} who @param {Wins} win @param {string} verdict @param {Child} action */
function chanceRow(entry, who, win, verdict, action = null) {
  const { p = 0, low = 0, high = 0 } = win[who] ?? {};
  const chance = h(
    "span",
    { class: "chance" },
    h("meter", { value: p, "aria-hidden": true }),
    `${who} ${percent(p)} ±${Math.round((high - low) * 50)}`,
  );
  return h("li", {}, h("div", {}, h("b", {}, entry), chance, h("small", {}, verdict)), action);
}

/** @param {WhatIf} found @param {(entry: string) => Child} actionFor */
function alternativesView({ lines, games, bot }, actionFor) {
  const rows = lines.map(({ entry, who, win, gain, verdict, before_dice }) => {
    if (gain) {
      const words = verdict?.startsWith("too") ? verdict : `${verdict} by ${plusOrMinus(gain)}`;
      return chanceRow(entry, who, win, words, actionFor(entry));
    }
    return [
      chanceRow(entry, who, win, "played"),
      before_dice && chanceRow(before_dice.entry, who, before_dice.win, "played, before the dice"),
    ];
  });
  return [
    h("ul", { class: "alternatives" }, rows),
    h("p", { class: "hint" }, `From ${games} games a line by the ${bot} bot. Intervals are 95%.`),
  ];
}

/** Gives a function that branches with a line in place of entry `at`, and opens the branch.
 * @param {Source} source @param {string} branch @param {number} at @param {AbortSignal} signal */
function brancher(source, branch, at, signal) {
  const wait = { signal, patience: 3 * PATIENCE.quick };
  /** Each line's request that has had no answer. Sent again as it was, it cannot make a second branch.
   * @type {Map<string, object>} */
  const unanswered = new Map();
  return async (/** @type {string} */ instead) => {
    const name = freeName(`what-if ${at}`, await source.branches(wait));
    const request = unanswered.get(instead) ?? { name, branch, at, instead, key: newKey() };
    unanswered.set(instead, request);
    try {
      const made = await post(gamePath(source.game, "branches"), request, wait);
      go({ game: source.game, branch: made.branch, view: "replay" });
    } catch (error) {
      if (isFinal(error)) unanswered.delete(instead);
      throw error;
    }
  };
}

/** @param {Source} source @param {string} branch @param {Told} told @param {Powers} powers */
export function whatIfSheet(source, branch, { at, entry }, { mayRecord, hasBots }) {
  const { show, attempt, signal } = sheet(`What if, at @${at}?`);
  const makeBranch = brancher(source, branch, at, signal);
  /** @param {string} line */
  const branchWith = (line) => attempt(() => makeBranch(line));
  /** @param {string} line */
  const keyFor = (line) =>
    mayRecord && button("Branch", () => branchWith(line), { "aria-label": `Branch with ${line}` });
  const choices = h("div");
  const typed = mayRecord && lineForm("Branch with any line in its place", "Branch", branchWith, entry, !hasBots);
  show(hasBots && choices, typed);
  if (!hasBots) return;
  const ask = () => get(gamePath(source.game, "whatif"), { branch, at }, { signal });
  askBots(choices, "Bots are playing each choice out…", ask, (found) => alternativesView(found, keyFor), signal);
}
