// What becomes of an entry's ruling when the entry is made again by keys.

import { rollOf } from "./taps.js";

const MISCOUNTED = "miscounted";
const OUT_OF_TURN = "out of turn";
/** How the server notes the dice that a roll had no use for. */
const SURPLUS = / ?\([\d ]+ not counted\)/;

/** `play` is all before the "!", and `ruling` all after it, if there is one. @param {string} line */
export function partsOf(line) {
  const [, play = "", ruling] = /^(.*?)(?: ! ?(.*))?$/.exec(line) ?? [];
  const [, actor = "", verb = "", words = ""] = /^([^:]*): (\S*) ?(.*)$/.exec(play) ?? [];
  return { play, ruling, actor, verb, words: words.split(" ") };
}

/** Whether a line is a ruled roll of more or fewer dice than are on offer. @param {string} line @param {Offer[]} offers */
export function isMiscounted(line, offers) {
  const { ruling, actor, verb, words } = partsOf(line);
  const { count, named } = rollOf(offers, actor) ?? {};
  if (verb !== "roll" || ruling === undefined || !count || named) return false;
  const faces = words.filter((word) => /^\d+$/.test(word)).length;
  return SURPLUS.test(ruling) || (words.includes("...") ? faces > count : faces !== count);
}

/** `line`, with the ruling of the entry that it replaces, as far as that still applies.
 * @param {string} line @param {string} old @param {Offer[]} offers @param {boolean} isOutOfTurn */
export function withRulingOf(line, old, offers, isOutOfTurn) {
  const [was, now] = [partsOf(old), partsOf(line)];
  if (was.ruling === undefined || !(isOutOfTurn || was.verb === now.verb)) return line;
  const reasons = was.ruling.replace(SURPLUS, "").split("; ");
  const isCountRight = Boolean(rollOf(offers, now.actor)?.count) && !isMiscounted(line, offers);
  // If only the number of dice needed a ruling, the scribe's reason must have been about that.
  const wasOnlyTheCount = isMiscounted(old, offers) && !isOutOfTurn && !reasons.includes(MISCOUNTED);
  /** @param {string} reason */
  function applies(reason) {
    if (reason === OUT_OF_TURN) return was.actor === now.actor;
    return !(isCountRight && (reason === MISCOUNTED || wasOnlyTheCount));
  }
  const kept = reasons.filter(applies);
  if (kept.length) return `${now.play} ! ${kept.join("; ")}`.trim();
  if (isOutOfTurn) return `${now.play} ! ${OUT_OF_TURN}`;
  return isCountRight ? now.play : line;
}
