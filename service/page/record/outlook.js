// What the keypad can offer, given the taps that the server has not answered yet.

import { MOST_CHOICE_KEYS } from "../entry/choices.js";
import { lastDiceOf } from "../entry/lastdice.js";
import { draftOf, isSettled } from "../entry/queue.js";
import { showOf, withActors, withoutNotes } from "../entry/taps.js";

/** The offers to show with no connection: every offer that the game ever makes, for whoever is next or once for each
 * player who might make it.
 * @param {Keys} keys @param {string[]} gone players who have left @returns {Offer[]} */
export function blindOffers(keys, gone) {
  /** @param {string[]} names */
  const present = (names) => names.filter((name) => !gone.includes(name));
  return keys.cut_off.flatMap(({ actors, ...any }) => {
    const offer = { ...any };
    if (offer.kind === "order") offer.players = present(offer.players);
    if (offer.kind === "choose") offer.choices = present(offer.choices);
    return actors.length ? present(actors).map((actor) => ({ ...offer, actor })) : offer;
  });
}

/** The keys that stay in place all game. Where a turn may be entered as its last dice and a choice, that choice
 * always has its keys.
 * @param {Keys} keys */
export function fixedKeys({ cut_off: offers, refereed }) {
  const anyShow = showOf(offers, undefined);
  const boxes = offers
    .filter((offer) => offer.kind === "choose")
    .filter(({ actors, parts }) => anyShow && !actors.length && !parts)
    .filter(({ choices }) => choices.length > 1 && choices.length <= MOST_CHOICE_KEYS);
  const sides = offers.flatMap((offer) => (offer.kind === "roll" ? offer.sides : []));
  const hasNoDice = refereed && !anyShow && offers.length > 0 && !sides.length;
  const namedDice = offers.filter((offer) => offer.kind === "roll").find((offer) => offer.named)?.named;
  return { anyShow, boxes, namedDice, largestDie: sides.length || hasNoDice ? Math.max(0, ...sides) : undefined };
}

/** @param {import("../entry/outbox.js").Outbox} outbox @param {State} state @param {Keys} keys @returns {Outlook} */
export function outlookOf({ queue }, state, keys) {
  const fixed = fixedKeys(keys);
  const lastDice = fixed.anyShow && lastDiceOf(withoutNotes(queue.taps), fixed.anyShow.count);
  return { ...sightOf(queue, state, keys), ...fixed, lastDice };
}

/** @param {Queue} queue @param {State} state @param {Keys} keys @returns {Outlook} */
function sightOf(queue, state, keys) {
  const { players } = state;
  const draft = draftOf(queue);
  const counters = keys.cut_off.find((offer) => offer.kind === "roll" && offer.only)?.actors;
  if (!keys.refereed)
    return { sight: "sure", offers: withActors(state.offers, players), draft, players, keepsName: true };
  if (isSettled(queue)) return { sight: "sure", offers: queue.base.offers, draft, players, counters };

  /** Whether a verb is only ever open to one actor at a time. @param {string} verb */
  const isInTurn = (verb) => keys.cut_off.every((offer) => offer.verb !== verb || !offer.actors.length);
  if (queue.flight && !queue.delay && !queue.hold) {
    const offers = queue.base.offers.map((offer) => (isInTurn(offer.verb) ? { ...offer, actor: null } : offer));
    return { sight: "waiting", offers, draft: draft[0]?.loose ? draft : [], players, counters };
  }
  const leaving = queue.taps.flatMap((tap) => /^([^:]+): leave\b/.exec(tap.line ?? "")?.[1] ?? []);
  const offers = blindOffers(keys, [...state.left, ...leaving]);
  return { sight: "blind", offers, draft: isInTurn("roll") && !draft[0]?.loose ? [] : draft, players };
}
