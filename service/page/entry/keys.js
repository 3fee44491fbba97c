// The keys for one offer, by its kind.

import { button, h, titled } from "../base/dom.js";
import { repeatsAfter } from "../base/doubletaps.js";
import { cardParts, die, suitSign } from "../base/table.js";
import { isCardOffer, isSuitOffer } from "../cards/deck.js";
import { choiceKeys } from "./choices.js";
import { figuresKeys } from "./figures.js";
import { askLine, nameKeys } from "./labels.js";
import { oneCardKeys, suitKeys, wholeHandKeys } from "./secrets.js";

/**
 * `parts` are what has been picked so far, `typed` is a number that is not whole yet, and `say` makes the entry.
 * @typedef {{ parts: string[], setParts(parts: string[]): void, say(words: string): void,
 *   typed: string, setTyped(typed: string): void, players: string[] }} Hand
 */

export const FACES = [1, 2, 3, 4, 5, 6];
/** A real double is tapped in about 300 ms, and a finger bounces in half that. */
export const DIE_REPEATS = repeatsAfter(220);
const MOST_COUNTED = 7;

/** @param {string | null} actor */
const forWhom = (actor) => (actor ? ` for ${actor}` : "");

/** @param {OfferOf<"roll">} offer @param {Hand} hand */
function countKeys({ actor, count, only }, { say }) {
  const keys = Array.from({ length: Math.min(count ?? MOST_COUNTED, MOST_COUNTED) + 1 }, (_, number) =>
    button(number, () => say(`roll ${`${only} `.repeat(number)}...`), {
      "aria-label": `${number} ${only}s${forWhom(actor)}`,
    }),
  );
  return [askLine(`How many ${only}s${forWhom(actor)}?`), h("div", { class: "counts" }, keys)];
}

/** A rank and then a suit. A card with no suit, such as the joker, is one key.
 * @param {OfferOf<"draw">} offer @param {Hand} hand */
function cardKeys({ actor, verb, cards }, { parts: [rank], setParts, say }) {
  const asked = askLine(`Card${forWhom(actor)}:`);
  if (rank) {
    const suits = [..."SHDC"].map((suit) =>
      button(`${rank}${suitSign(suit)}`, () => say(`${verb} ${rank}${suit}`), {
        class: `suit-${suit}`,
        disabled: !cards.includes(rank + suit),
      }),
    );
    return [asked, suits];
  }
  const ranks = [...new Set(cards.flatMap((card) => cardParts(card)?.[0] ?? []))];
  const rankKeys = ranks.map((each) => button(each, () => setParts([each])));
  const others = cards.filter((card) => !cardParts(card));
  if (!ranks.length && !others.includes("?")) return [asked, nameKeys(others, (card) => say(`${verb} ${card}`))];
  return [
    asked,
    others.map((card) => button(card === "?" ? "Any other card" : titled(card), () => say(`${verb} ${card}`))),
    h("div", { class: "ranks" }, rankKeys),
  ];
}

/** Keys to put the players in order. The last name is added without a tap.
 * @param {OfferOf<"order">} offer @param {Hand} hand */
function orderKeys({ verb, players }, { parts, setParts, say }) {
  /** @param {string} name */
  function onPick(name) {
    const picked = parts.includes(name) ? parts.slice(0, parts.indexOf(name)) : [...parts, name];
    if (picked.length < players.length - 1) setParts(picked);
    else say(`${verb} ${[...new Set([...picked, ...players])].join(", ")}`);
  }
  const keys = nameKeys(
    players,
    onPick,
    (name) => ({ "aria-pressed": parts.includes(name) }),
    (name) => (parts.includes(name) ? `${parts.indexOf(name) + 1}. ` : ""),
  );
  return [askLine("Tap the names in order:"), keys];
}

/** Some of the dice that show, or of any faces if the page cannot know them. Each part is the place of a key.
 * @param {OfferOf<"take">} offer @param {Hand} hand */
function takeKeys({ verb, faces, names }, { parts, setParts, say }) {
  const shown = faces ?? names ?? FACES;
  const keys = shown.map((face, index) => {
    const part = String(index);
    const add = () => setParts([...parts, part]);
    if (!faces) return button(die(face), add, { "aria-label": `One more ${face}`, ...DIE_REPEATS });
    const isPicked = parts.includes(part);
    const label = { "aria-pressed": isPicked, "aria-label": `Die ${index + 1}, showing ${face}` };
    return button(die(face), isPicked ? () => setParts(parts.filter((other) => other !== part)) : add, label);
  });
  const words = `${verb} ${parts.map((part) => shown[Number(part)]).join(" ") || "none"}`;
  return [
    askLine(`${titled(verb)} which?`),
    h("div", { class: "counts" }, keys),
    button(titled(words), () => say(words), { class: "primary" }),
  ];
}

/** All of an offer's keys, spread out. @param {Offer} offer @param {Hand} hand @returns {Child} */
export function keysOf(offer, hand) {
  switch (offer.kind) {
    case "roll":
      return countKeys(offer, hand);
    case "draw":
      return cardKeys(offer, hand);
    case "order":
      return orderKeys(offer, hand);
    case "figures":
      return figuresKeys(offer, hand);
    case "take":
      return takeKeys(offer, hand);
    case "show":
      return null; // It has the die keys.
    default:
      if (offer.stock && !offer.legal) return wholeHandKeys(offer, offer.stock, hand);
      if (isSuitOffer(offer)) return suitKeys(offer, hand);
      if (isCardOffer(offer)) return oneCardKeys(offer, hand);
      return choiceKeys(offer, hand);
  }
}

/** A verb's key in the menu, which either makes the entry or opens the verb's own keys.
 * @param {Offer} offer @param {boolean} isAlone whether nobody else has this verb @param {Hand} hand
 * @param {() => void} open @returns {Child} */
export function menuKey(offer, isAlone, { say }, open) {
  const name = titled(offer.verb);
  if (offer.kind === "roll") return button(`How many ${offer.only}s…`, open);
  if (offer.kind === "draw") return button("Cards…", open, { class: "quiet" });
  if (offer.kind === "take" && isAlone) {
    if (offer.faces?.length === 0) return button(`${name} none`, () => say(`${offer.verb} none`));
    return [button(`${name} all`, () => say(`${offer.verb} all`)), button(`${name} some…`, open)];
  }
  if (offer.kind !== "choose" || offer.choices.length > 1 || offer.count || !isAlone) return button(`${name}…`, open);
  const words = [offer.verb, ...offer.choices].join(" ");
  return button(offer.optional ? `${offer.actor}: ${words}` : [name, ...offer.choices].join(" "), () => say(words));
}
