// The keys for offers of secret hands: one card, a whole hand, and a suit.

import { button, h, titled } from "../base/dom.js";
import { cardParts, suitSign } from "../base/table.js";
import { cardText, countOf, deckKeys, isCardOffer, SUIT_NAMES } from "../cards/deck.js";
import { pickingKeys } from "../cards/holds.js";
import { askLine, nameKeys } from "./labels.js";

/** @import { Hand } from "./keys.js" */

const UNSEEN = "?";

/** An offer that is for whoever is next may be out of date, so then even a card that seems gone can be tapped.
 * @param {CardOffer} offer @param {Hand} hand */
export function oneCardKeys({ actor, verb, stock, choices, legal, known = [], claiming = [] }, { say }) {
  /** @param {string} card */
  const play = (card) => say(`${verb} ${card}`);
  const [only, ...others] = choices;
  if (verb === "yes" && only && !others.length) return button(`Yes ${cardText(only)}`, () => play(only));
  const isWhollyKnown = choices.every((card) => card === UNSEEN || known.includes(card));
  /** @param {string} card */
  function lookOf(card) {
    if (!choices.includes(card)) return { tone: "gone", disabled: actor !== null };
    const isOffSuit = claiming.includes(card) && cardParts(card); // Any other card is seldom barred, so it stays white.
    const isDoubtful = isWhollyKnown ? !legal.includes(card) : isOffSuit;
    return { tone: `${isDoubtful ? "claiming" : ""} ${known.includes(card) ? "known" : ""}` };
  }
  return [
    askLine(titled(verb), actor && `, by ${actor}`, ":"),
    deckKeys(stock, lookOf, play),
    choices.includes(UNSEEN) && button("Face down", () => play(UNSEEN)),
  ];
}

/** The last card makes the entry, if the size of the hand is known.
 * @param {OfferOf<"choose">} offer @param {Stock} stock @param {Hand} hand */
export function wholeHandKeys({ actor, verb, choices, count }, stock, { parts, setParts, say }) {
  /** @param {string[]} cards */
  const reveal = (cards) => say([verb, ...cards].join(" "));
  /** @param {string} card */
  function mostOf(card) {
    if (!choices.includes(card)) return 0;
    return stock.deck ? countOf(stock.cards, card) : Number.POSITIVE_INFINITY;
  }
  const toCome = count ? ` (${count - parts.length} to go)` : "";
  return [
    askLine(titled(verb), actor && `, by ${actor}`, `: ${parts.map(cardText).join(" ")}${toCome}`),
    !count && button("Done", () => reveal(parts), { class: "primary", disabled: !parts.length }),
    pickingKeys(stock, parts, mostOf, (cards) => (cards.length === count ? reveal(cards) : setParts(cards))),
  ];
}

/** The one card that these offers are all of, such as the first lead in Hearts. @param {Offer[]} offers */
export function sharedCard(offers) {
  const [card, ...others] = new Set(offers.flatMap((offer) => (isCardOffer(offer) ? offer.choices : [""])));
  return offers.length > 1 && !others.length ? card : undefined;
}

/** One tap on a name says who has the card.
 * @param {Offer[]} offers @param {string} card @param {(offer: Offer) => Hand} handFor */
export function holderKeys(offers, card, handFor) {
  const names = offers.map((offer) => offer.actor ?? "");
  /** @param {string} name */
  function onPick(name) {
    const offer = offers[names.indexOf(name)];
    if (offer) handFor(offer).say(`${offer.verb} ${card}`);
  }
  return [askLine(`Who has ${cardText(card)}?`), nameKeys(names, onPick)];
}

/** @param {OfferOf<"choose">} offer @param {Hand} hand */
export function suitKeys({ verb, choices }, { say }) {
  const keys = [...new Set([...SUIT_NAMES.keys(), ...choices])].map((choice) =>
    button(suitSign(choice) ?? titled(choice), () => say(`${verb} ${choice}`), {
      class: `card-key suit-${SUIT_NAMES.has(choice) ? choice : "none"}`,
      "aria-label": titled(SUIT_NAMES.get(choice) ?? choice),
    }),
  );
  return [askLine(`${titled(verb)}:`), h("div", { class: "trump-keys" }, keys)];
}
