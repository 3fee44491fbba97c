// What secret hands add to the recording view: the key for `holds`, and the warning of a broken rule. A game of tricks
// also gets the choice between recording its cards and only its results.

import { openDialog } from "../base/dialog.js";
import { button, fill, h, titled } from "../base/dom.js";
import { cardText, isCardOffer, isSuitOffer } from "../cards/deck.js";
import { holdsPicker } from "../cards/holds.js";
import { hasTricks, isByCard, ledText, trickView } from "../cards/trick.js";
import { sharedCard } from "../entry/secrets.js";
import { keep, recall } from "../entry/storage.js";
import { withoutNotes } from "../entry/taps.js";

const DEPTH_PREFIX = "tablelog-depth/";

/** @param {Offer} offer */
const isForCards = (offer) => isCardOffer(offer) || isSuitOffer(offer);

export class CardDesk {
  /** Whether the keys on show are those for cards, and not the pad for bids and results. */
  isAsking = false;
  /** The findings that the scribe has been told of, by `at` and `why`. @type {Set<string>} */
  dismissed = new Set();
  /** The position of the table when the view was opened. What had come to light before that is no news. */
  openedAt;
  board = h("div", { class: "felt" });
  warning = h("div", { class: "doubles" });

  /** `hands` is the pad for bids and results, if the game has one.
   * @param {import("../entry/outbox.js").Outbox} outbox @param {State} state @param {Keys} keys @param {Stock} stock
   * @param {import("./hands.js").HandPad | undefined} hands
   * @param {{ submit: import("../entry/forms.js").Submit, correct(told: { at: number }): void, draw(): void }} owner */
  constructor(outbox, state, keys, stock, hands, owner) {
    this.outbox = outbox;
    this.state = state;
    this.stock = stock;
    this.owner = owner;
    this.openedAt = state.at;
    /** The offer of a card at its widest. */
    this.anyCard = /** @type {Offer[]} */ (keys.cut_off).find(isCardOffer);
    this.hands = this.anyCard && hasTricks(state) ? hands : undefined;
    this.depthKey = `${DEPTH_PREFIX}${state.game}`;
    /** Whether this table records its cards. @type {boolean} */
    this.isByCard = Boolean(this.hands) && (recall(this.depthKey)?.isByCard ?? isByCard(state));
    this.holdsKey = button("Holds", () => this.askHolds());
    this.switchKey = button("", () => this.switchDepth());
  }

  get tools() {
    return [this.holdsKey, this.hands && this.switchKey];
  }

  switchDepth() {
    this.isByCard = !this.isByCard;
    keep(this.depthKey, { isByCard: this.isByCard });
    this.owner.draw();
  }

  askHolds() {
    const { show, close, attempt } = openDialog("Note a hand");
    show(holdsPicker(this.stock, this.state, (line) => attempt(() => this.owner.submit({ line }).then(close))));
  }

  /** The cards of the unsent taps. @param {CardOffer} any */
  unsentCards({ verb }) {
    const words = withoutNotes(this.outbox.queue.taps).map((tap) => tap.words?.split(" ") ?? []);
    return words.flatMap(([first, card]) => (first === verb && card) || []);
  }

  /** The offer of a card for whoever is next, before the server has said who that is. A card that comes a second
   * time must belong to a new deal.
   * @param {CardOffer} any @returns {CardOffer} */
  cardAhead(any) {
    const { state, stock } = this;
    let gone = state.decks[stock.deck ?? ""]?.drawn ?? [];
    for (const card of this.unsentCards(any)) gone = gone.includes(card) ? [card] : [...gone, card];
    const left = any.choices.filter((card) => !gone.includes(card));
    const claiming = this.outbox.queue.delay ? [] : state.offers.find(isCardOffer)?.claiming;
    return { ...any, actor: null, choices: left.length ? left : any.choices, claiming };
  }

  /** What the keypad shows. In a game of tricks that is the cards or trump, since the other pad has the numbers.
   * @param {Outlook} outlook @param {State} state @returns {Outlook} */
  narrow(outlook, state) {
    const { hands, anyCard } = this;
    const { sight, offers } = outlook;
    this.state = state;
    this.isAsking = false;
    if (!(hands && anyCard && this.isByCard)) return outlook;
    if (sight === "sure") {
      this.isAsking = offers.some(isForCards);
      return this.isAsking ? { ...outlook, offers: offers.filter(isForCards) } : outlook;
    }
    this.isAsking = hands.step?.offer.kind !== "choose" || this.unsentCards(anyCard).length > 0;
    const others = sight === "blind" ? offers.filter((offer) => !isCardOffer(offer) && offer.kind !== "figures") : [];
    return { ...outlook, offers: [...others, this.cardAhead(anyCard)], spread: anyCard.verb };
  }

  get prompt() {
    const { state } = this;
    const offers = state.offers.filter(isForCards);
    const [offer] = offers;
    const card = sharedCard(offers);
    if (!offer || this.outbox.queue.delay || this.outbox.queue.hold) return "Tap each card as it is played";
    if (card) return `Who leads ${cardText(card)}?`;
    if (!isCardOffer(offer)) return `${titled(offer.verb)}?`;
    const led = ledText(state);
    return [`${offer.actor} ${led ? "plays" : "leads"}`, led && h("span", { class: "aside" }, ` ${led}`)];
  }

  /** @param {Finding[]} findings */
  show(findings) {
    const { hands, isByCard: byCard, state } = this;
    if (this.isAsking) fill(this.board, trickView(state));
    const label = byCard ? "Results" : "Cards";
    if (this.switchKey.textContent !== label) fill(this.switchKey, label);
    this.holdsKey.hidden = Boolean(hands) && !byCard;
    this.holdsKey.disabled = this.switchKey.disabled = state.over;
    for (const key of hands?.otherKeys.values() ?? []) key.hidden = byCard;
    this.openedAt = Math.min(this.openedAt, state.at + 1);
    this.warn(findings.filter(({ shown_at }) => this.openedAt <= shown_at && shown_at <= state.at));
  }

  /** The warning stays until it is dismissed, since the scribe's eyes are on the cards. @param {Finding[]} findings */
  warn(findings) {
    const finding = findings.find(({ at, why }) => !this.dismissed.has(`${at} ${why}`));
    if (!finding) return fill(this.warning);
    const { at, why } = finding;
    const dismiss = () => {
      this.dismissed.add(`${at} ${why}`);
      this.owner.draw();
    };
    const keys = [
      button("Correct", () => this.owner.correct({ at }), { "aria-label": `Correct entry ${at}` }),
      button("×", dismiss, { class: "quiet", "aria-label": "It stands" }),
    ];
    return fill(this.warning, h("div", { class: "slip finding", role: "alert" }, h("span", {}, why), keys));
  }
}
