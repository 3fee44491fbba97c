// The screen of someone in a seat: the table, the latest entries, and keys for their own choices and nothing else.

import { button, fill, h, titled } from "../base/dom.js";
import { panelsView, roundText, seatsView } from "../base/table.js";
import { cardKey, isCardOffer, sortedCards } from "../cards/deck.js";
import { hasTricks, trickView } from "../cards/trick.js";
import { Keypad } from "../entry/keypad.js";
import { ScoreCard } from "../record/card.js";
import { fixedKeys } from "../record/outlook.js";
import { Feed } from "./feed.js";

const LONG_PROMPT = 40;

/** Dice and cards are left to luck, so an offer of them has one key. @param {Offer} offer */
const isLuck = ({ kind }) => kind === "roll" || kind === "draw";

/** @param {Offer} offer */
const luckLabel = (offer) =>
  offer.kind === "roll" && offer.count && offer.count > 1 ? `Roll ${offer.count} dice` : titled(offer.verb);

/** A person in a seat has keys only for the cards that they may play. @param {Offer} offer @returns {Offer} */
const onlyLegal = (offer) => (isCardOffer(offer) ? { ...offer, choices: offer.legal } : offer);

export class SeatScreen {
  /** @type {Choice | null} */
  choice = null;
  standing = h("div", { class: "felt" });
  panels = h("div", { class: "felt" });
  trouble = h("div", { class: "trouble", role: "alert" });
  prompt = h("p", { class: "prompt", "aria-live": "polite" });
  /** What stands in the place of the keys while there is nothing to choose. */
  instead = h("div", { class: "instead" });
  hand = h("div", { class: "own-hand", role: "group", "aria-label": "Your hand" });

  /** @param {State} state @param {Keys} keys @param {string} seat
   * @param {(line: string) => void} onLine @param {Child} tools keys beside the prompt */
  constructor(state, keys, seat, onLine, tools) {
    this.state = state;
    this.onLine = onLine;
    this.seat = seat;
    this.stock = keys.stock;
    this.boxes = fixedKeys(keys).boxes;
    this.card = ScoreCard.of(state, this.boxes);
    this.feed = new Feed(seat);
    const owner = {
      add: (/** @type {Press} */ { words }) => words && onLine(words),
      mark() {},
      extras: () => this.ownKeys(),
      placeBoxes: (/** @type {Boxes[]} */ boxes) => this.card?.place(boxes) ?? boxes,
    };
    this.pad = new Keypad(owner, { isOn: false });
    this.slot = h("div", { class: "pad-slot" }, this.card?.rest, this.pad.node);
    this.node = h(
      "main",
      { class: `record seated ${this.card ? "with-card" : ""}` },
      h("div", { class: "board" }, this.standing, h("div", { class: "scroll" }, this.card?.node ?? this.panels)),
      h("div", { class: "news" }, this.feed.node, this.trouble),
      h(
        "div",
        { class: "desk" },
        h("div", { class: "asking" }, this.prompt, tools),
        h("div", { class: "keys" }, this.slot, this.instead),
        this.hand,
      ),
    );
    this.showTable(state);
  }

  ownKeys() {
    const { offers = [], pass_line: passing } = this.choice ?? {};
    const luckKey = (/** @type {Offer} */ offer) =>
      button(luckLabel(offer), () => this.onLine(offer.verb), { class: offer.optional ? "quiet" : "primary" });
    return [offers.filter(isLuck).map(luckKey), passing && button("Let it go by", () => this.onLine(passing))];
  }

  /** @param {State} state */
  showTable(state) {
    this.state = state;
    const isTricks = hasTricks(state);
    fill(this.standing, isTricks ? trickView(state) : seatsView(state, true));
    if (this.card) this.card.show(state);
    else fill(this.panels, !isTricks && state.panels.length > 0 && panelsView(state));
    this.drawHand();
  }

  /** The offer that a tap on a card of the hand takes up. Where a card could go several ways, the keypad asks. */
  get cardOffer() {
    const [offer, ...others] = this.choice?.offers.filter(isCardOffer) ?? [];
    return others.length ? undefined : offer;
  }

  drawHand() {
    const { stock, cardOffer: offer } = this;
    if (!stock) return;
    const cards = offer?.known ?? this.state.hands?.[this.seat]?.cards ?? [];
    const keys = sortedCards(cards).map((card) => {
      const disabled = !offer?.legal.includes(card);
      const look = { disabled, tone: offer && disabled ? "barred" : "" };
      return cardKey(stock, card, look, () => this.onLine(`${offer?.verb} ${card}`));
    });
    fill(this.hand, keys);
  }

  /** @param {string} words @param {string} lead */
  say(words, lead = roundText(this.state)) {
    fill(this.prompt, lead && h("small", {}, lead), words);
    this.prompt.classList.toggle("long", words.length > LONG_PROMPT);
  }

  /** Give the keys for a choice. Without one, show `instead` in their place.
   * @param {Choice | null} choice @param {Child} instead */
  offer(choice, instead = null) {
    this.choice = choice;
    this.drawHand();
    const offers = choice?.offers.filter((offer) => !isLuck(offer) && offer !== this.cardOffer).map(onlyLegal) ?? [];
    this.pad.show({ sight: "sure", offers, draft: [], players: [], boxes: this.boxes, largestDie: 0 });
    this.pad.reset();
    fill(this.instead, instead);
    this.node.classList.toggle("choosing", Boolean(choice));
    this.feed.showLatest();
  }

  /** @param {unknown} [error] */
  complain(error) {
    fill(this.trouble, error instanceof Error ? error.message : null);
  }
}
