// The keys for whatever is on offer. Six die keys stay in place below the rest.

import { button, fill, h, titled } from "./dom.js";
import { cardParts, die, suitSign } from "./table.js";
import { rollFor } from "./taps.js";

const MOST_COUNTED = 7;

export class Keypad {
  /** @type {Offer[]} */
  offers = [];
  /** @type {Tap[]} */
  draft = [];
  /** Who the keys are for, where several may go. @type {string[]} */
  actors = [];
  actor = "";
  /** The verb whose target, card or dice are being picked, and what has been picked so far. */
  open = "";
  /** @type {string[]} */
  picked = [];
  /** Set while a roll with the wrong number of dice is being tapped in. */
  isMiscounted = false;
  /** More keys from the view that holds this pad. @type {(actor: string) => Child} */
  extras = () => null;
  /** Set while an answer is awaited, so that any die may be next. */
  isWaiting = false;
  /** Set when the offers are all that the game ever has, and not those of this moment. */
  isBlind = false;

  /** @param {(tap: Tap) => void} onTap */
  constructor(onTap) {
    this.onTap = onTap;
    this.choices = h("div", { class: "choices", role: "group", "aria-label": "Choices" });
    this.dieKeys = [1, 2, 3, 4, 5, 6].map((face) =>
      button(die(face), () => this.tapDie(face), { class: "die-key", "aria-label": `Die ${face}` }),
    );
    this.node = h("div", { class: "keypad" }, this.choices, h("div", { class: "die-keys" }, this.dieKeys));
  }

  /** @param {Event} event */
  isDieKey(event) {
    return this.dieKeys.some((key) => event.composedPath().includes(key));
  }

  /** Take back the last step of a half-made choice, if there is one. */
  stepBack() {
    if (this.picked.length) this.set({ picked: this.picked.slice(0, -1) });
    else if (this.open || (this.isMiscounted && !this.draft.length)) this.set({ open: "", isMiscounted: false });
    else return false;
    return true;
  }

  /** @param {Offer[]} offers @param {Tap[]} draft @param {string[]} anyone who may act if an offer names nobody */
  show(offers, draft, anyone = []) {
    if (JSON.stringify(offers) !== JSON.stringify(this.offers))
      Object.assign(this, { open: "", picked: [], actor: "" });
    const needed = offers.filter((offer) => !offer.optional).flatMap((offer) => offer.actor ?? anyone);
    Object.assign(this, { offers, draft, actors: [...new Set(needed)] });
    this.actor =
      [draft[0]?.actor, this.actor].find((name) => name && this.actors.includes(name)) ?? this.actors[0] ?? "";
    this.draw();
  }

  get roll() {
    const offer = rollFor(this.offers, this.actor);
    return offer && (offer.actor ?? this.actor) === this.actor ? offer : undefined;
  }

  get sides() {
    return this.isWaiting ? this.dieKeys.length : (this.roll?.sides ?? 0);
  }

  /** @param {number} face */
  tapDie(face) {
    if (face > this.sides) return;
    const actor = this.isWaiting ? undefined : this.actor || undefined;
    this.onTap({ die: face, actor, loose: this.isMiscounted || this.draft[0]?.loose });
  }

  /** @param {string | null} actor @param {string} words */
  say(actor, words) {
    Object.assign(this, { open: "", picked: [] });
    this.onTap({ line: actor ? `${actor}: ${words}` : words });
  }

  /** @param {Partial<Keypad>} change */
  set(change) {
    Object.assign(this, change);
    this.draw();
  }

  draw() {
    for (const [index, key] of this.dieKeys.entries()) key.disabled = index >= this.sides;
    this.choices.classList.toggle("blind", this.isBlind);
    const shown = this.offers.filter(({ actor }) => !actor || actor === this.actor || !this.actors.includes(actor));
    const opened = shown.find((offer) => offer.verb === this.open);
    const back = button("‹ Back", () => this.set({ open: "", picked: [] }), { class: "quiet" });
    if (opened) return fill(this.choices, this.keysOf(opened), back);
    if (this.isBlind)
      return fill(
        this.choices,
        shown.map((offer) => this.keyFor(offer)),
      );
    const order = shown.find((offer) => offer.kind === "order");
    const main = shown.filter((offer) => !offer.optional);
    const spread = order ?? (main.length === 1 ? main[0] : undefined);
    const keys = shown.map((offer) =>
      offer === spread || offer.kind === "roll" ? this.keysOf(offer) : this.keyFor(offer),
    );
    return fill(this.choices, !order && this.actorKeys(), order ? keys.reverse() : keys, this.extras(this.actor));
  }

  actorKeys() {
    if (this.actors.length < 2 || this.draft.length) return null;
    const keys = this.actors.map((actor) =>
      button(actor, () => this.set({ actor }), { "aria-pressed": actor === this.actor }),
    );
    return h("div", { class: "who", role: "group", "aria-label": "Who" }, keys);
  }

  /** One key for an offer, which opens its choices if it has several. @param {Offer} offer */
  keyFor(offer) {
    const { actor, verb } = offer;
    const name = actor && actor !== this.actor ? `${actor}: ${verb}` : titled(verb);
    const open = () => this.set({ open: verb });
    if (offer.kind === "take") {
      const some = offer.faces.length > 0 && button(`${name} some…`, open);
      return [
        button(offer.faces.length ? `${name} all` : `${name} none`, () =>
          this.say(actor, `${verb} ${offer.faces.join(" ") || "none"}`),
        ),
        some,
      ];
    }
    if (offer.kind === "roll") return offer.only && button(`How many ${offer.only}s…`, open);
    if (offer.kind === "draw") return button("Cards…", open, { class: "quiet" });
    if (offer.kind !== "choose" || offer.choices.length > 1) return button(`${name}…`, open);
    return button([name, ...offer.choices].join(" "), () => this.say(actor, [verb, ...offer.choices].join(" ")));
  }

  /** All of an offer's keys, spread out. @param {Offer} offer @returns {Child} */
  keysOf(offer) {
    const { actor, verb } = offer;
    if (offer.kind === "roll") return this.rollKeys(offer);
    if (offer.kind === "draw") return this.cardKeys(offer);
    if (offer.kind === "order") return this.orderKeys(offer);
    if (offer.kind === "take") return this.open ? this.takeKeys(offer) : this.keyFor(offer);
    if (!offer.choices.length) return this.keyFor(offer);
    const keys = offer.choices.map((choice) => button(choice, () => this.say(actor, `${verb} ${choice}`)));
    return [h("p", { class: "ask" }, `${titled(verb)}:`), keys];
  }

  /** @param {OfferOf<"roll">} offer */
  rollKeys({ actor, count, pool, only }) {
    const isLoose = this.isMiscounted || this.draft[0]?.loose || count === null;
    /** @param {string} end */
    const finish = (end) => {
      this.isMiscounted = false;
      this.onTap({ end, actor: this.actor });
    };
    if (only && count && !this.draft.length && !isLoose) {
      const keys = Array.from({ length: Math.min(count, MOST_COUNTED) + 1 }, (_, number) =>
        button(number, () => this.say(actor, `roll ${`${only} `.repeat(number)}...`), {
          "aria-label": `${number} ${only}s`,
        }),
      );
      return [
        h("p", { class: "ask" }, `How many ${only}s?`, !this.isBlind && ` Or tap all ${count} dice.`),
        h("div", { class: "counts" }, keys),
      ];
    }
    if (!this.draft.length && !this.isMiscounted) return null;
    const blanks = Array.from({ length: isLoose ? 1 : (count ?? 0) - this.draft.length }, () =>
      h("i", { class: "blank" }),
    );
    const dice = h(
      "div",
      { class: "draft", "aria-label": "Dice so far" },
      this.draft.map((tap) => die(tap.die ?? 0)),
      blanks,
    );
    if (isLoose)
      return [dice, button("Done", () => finish(pool ? "! miscounted" : ""), { disabled: !this.draft.length })];
    return [dice, pool && button("The rest are low", () => finish("..."), { class: "quiet" })];
  }

  /** A rank and then a suit. A card with no suit, such as the joker, is one key. @param {OfferOf<"draw">} offer */
  cardKeys({ actor, verb, cards }) {
    /** @param {string} card */
    const draw = (card) => this.say(actor, `${verb} ${card}`);
    const [rank] = this.picked;
    if (rank) {
      const suits = [..."SHDC"].map((suit) =>
        button(`${rank}${suitSign(suit)}`, () => draw(rank + suit), {
          class: `suit-${suit}`,
          disabled: !cards.includes(rank + suit),
        }),
      );
      return [suits, !this.open && button("‹ Back", () => this.set({ picked: [] }), { class: "quiet" })];
    }
    const ranks = [...new Set(cards.flatMap((card) => cardParts(card)?.[0] ?? []))];
    const others = cards.filter((card) => !cardParts(card));
    return [
      h("p", { class: "ask" }, actor ? `Card for ${actor}:` : "Card:"),
      others.map((card) => button(card === "?" ? "Any other card" : titled(card), () => draw(card))),
      h(
        "div",
        { class: "ranks" },
        ranks.map((each) => button(each, () => this.set({ picked: [each] }))),
      ),
    ];
  }

  /** Names in order. The last goes without saying. @param {OfferOf<"order">} offer */
  orderKeys({ actor, verb, players }) {
    const keys = players.map((name) => {
      const place = this.picked.indexOf(name);
      const picked = place < 0 ? [...this.picked, name] : this.picked.slice(0, place);
      const order = [...new Set([...picked, ...players])].join(", ");
      const pick = () =>
        picked.length >= players.length - 1 ? this.say(actor, `${verb} ${order}`) : this.set({ picked });
      return button(place < 0 ? name : `${place + 1}. ${name}`, pick, { "aria-pressed": place >= 0 });
    });
    return [h("p", { class: "ask" }, "Tap the names in order:"), keys];
  }

  /** @param {OfferOf<"take">} offer */
  takeKeys({ actor, verb, faces }) {
    const keys = faces.map((face, index) => {
      const isPicked = this.picked.includes(String(index));
      const picked = isPicked
        ? this.picked.filter((other) => other !== String(index))
        : [...this.picked, String(index)];
      return button(die(face), () => this.set({ picked }), {
        "aria-pressed": isPicked,
        "aria-label": `Die ${index + 1}, showing ${face}`,
      });
    });
    const words = `${verb} ${this.picked.map((index) => faces[Number(index)]).join(" ") || "none"}`;
    return [
      h("div", { class: "counts" }, keys),
      button(titled(words), () => this.say(actor, words), { class: "primary" }),
    ];
  }
}
