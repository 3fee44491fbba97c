// Keys for the cards of a deck, or the faces of a die. Each card keeps its place, whichever have been seen.

import { button, h, titled } from "../base/dom.js";
import { repeatsAfter } from "../base/doubletaps.js";
import { cardParts, die, suitSign } from "../base/table.js";

/** Black and red take turns. */
export const SUIT_NAMES = new Map([
  ["S", "spades"],
  ["H", "hearts"],
  ["C", "clubs"],
  ["D", "diamonds"],
]);
const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
/** A deck with more names than this has keys only for the cards that can be picked. */
const MOST_NAMES_IN_PLACE = 16;
const ALIKE_REPEATS = repeatsAfter(220);

/** `tone` is one of: `gone`, which cannot be in the hand; `claiming`, which is legal only if the hand lacks something
 * else; and `known`, which is surely in the hand.
 * @typedef {{ tone?: string, disabled?: boolean, picked?: number }} KeyLook */

/** @param {string[]} cards @param {string} card */
export const countOf = (cards, card) => cards.filter((other) => other === card).length;

/** As "Q♠". @param {string} card */
export function cardText(card) {
  const [rank, suit] = cardParts(card) ?? [];
  return suit ? `${rank}${suitSign(suit)}` : card;
}

/** By suit and then by rank, as the keys are. Cards with no suit keep their order. @param {string[]} cards */
export function sortedCards(cards) {
  /** @param {string} card */
  function place(card) {
    const [rank = "", suit = ""] = cardParts(card) ?? [];
    return [...SUIT_NAMES.keys()].indexOf(suit) * RANKS.length + RANKS.indexOf(rank);
  }
  return cards.toSorted((one, other) => place(one) - place(other));
}

/** @param {Stock} stock @param {string} card @param {KeyLook} look @param {(card: string) => void} onPick */
export function cardKey(stock, card, { tone = "", disabled, picked }, onPick) {
  const [rank, suit] = cardParts(card) ?? [];
  const [face, name] = suit
    ? [[h("b", {}, rank), suitSign(suit)], `${rank} of ${SUIT_NAMES.get(suit)}`]
    : [stock.deck ? titled(card) : die(Number(card)), card];
  return button([face, (picked ?? 0) > 1 && h("small", {}, `×${picked}`)], () => onPick(card), {
    class: `card-key suit-${suit ?? "none"} ${tone}`,
    "aria-label": name,
    "aria-pressed": picked === undefined ? undefined : picked > 0,
    disabled,
    ...(picked !== undefined && ALIKE_REPEATS),
  });
}

/** A row for each suit, and then the cards that have only names.
 * @param {Stock} stock @param {(card: string) => KeyLook} lookOf @param {(card: string) => void} onPick */
export function deckKeys(stock, lookOf, onPick) {
  const cards = [...new Set(stock.cards)];
  /** @param {string} card */
  const key = (card) => cardKey(stock, card, lookOf(card), onPick);
  const ranks = RANKS.filter((rank) => cards.some((card) => cardParts(card)?.[0] === rank));
  const rows = [...SUIT_NAMES].map(([suit, name]) => {
    const keys = ranks.map((rank) => (cards.includes(rank + suit) ? key(rank + suit) : h("span")));
    const hasAny = ranks.some((rank) => cards.includes(rank + suit));
    return hasAny && h("div", { class: "suit-row", role: "group", "aria-label": titled(name) }, keys);
  });
  const named = cards.filter((card) => !cardParts(card));
  const shown = named.filter((card) => named.length <= MOST_NAMES_IN_PLACE || !lookOf(card).disabled);
  const others = shown.length > 0 && h("div", { class: stock.deck ? "named-cards" : "secret-dice" }, shown.map(key));
  return h("div", { class: "deck-keys" }, rows, others);
}

/** Whether an offer is of one card from a secret hand. @param {Offer} offer @returns {offer is CardOffer} */
export const isCardOffer = (offer) => offer.kind === "choose" && Boolean(offer.stock && offer.legal);

/** Whether an offer is of a suit, as trump is. @param {Offer} offer */
export const isSuitOffer = (offer) =>
  offer.kind === "choose" && !offer.stock && [...SUIT_NAMES.keys()].every((suit) => offer.choices.includes(suit));
