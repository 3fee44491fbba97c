// The keys for whatever is on offer. The die keys stay in place below the rest.
//
// Where several players could make an entry, the keypad asks who did, and never guesses.

import { button, fill, h, titled } from "../base/dom.js";
import { diceView } from "../base/table.js";
import { boxKeys } from "./choices.js";
import { FaceKeys, MOST_FACE_KEYS } from "./faces.js";
import { handfulKeys } from "./handfuls.js";
import { FACES, keysOf, menuKey } from "./keys.js";
import { askLine, nameKeys } from "./labels.js";
import { lastDiceRow, lastDiceSetting } from "./lastdice.js";
import { kindsToCome, NamedKeys } from "./named.js";
import { holderKeys, sharedCard } from "./secrets.js";
import { actorsOf, rollOf, showOf } from "./taps.js";

/** A half-made entry. It is always replaced whole, so that no stale part of it is left behind. */
const NO_PICK = {
  actor: "",
  verb: "",
  parts: /** @type {string[]} */ ([]),
  typed: "",
  kept: /** @type {number[]} */ ([]),
  isLoose: false,
};

/** @param {OfferOf<"choose">} any the choice at its widest @param {Boxes["offer"]} offer
 * @param {Boxes["onPick"]} onPick @returns {Boxes} */
const boxesOf = (any, offer, onPick) => ({
  choices: [...new Set([...any.choices, ...(offer?.choices ?? [])])],
  offer,
  onPick,
});

export class Keypad {
  /** @type {Outlook} */
  outlook = { sight: "sure", offers: [], draft: [], players: [] };
  pick = NO_PICK;

  /**
   * `mark` adds to dice that were tapped already. `extras` are more keys, for whoever is picked.
   * `placeBoxes` gives boxes their keys somewhere else, and returns those that it has no place for.
   * @param {{ add(press: Press): void, mark(taps: Tap[], more: Press): void, extras?(actor: string): Child,
   *   placeBoxes?(boxes: Boxes[]): Boxes[] }} owner
   * @param {import("./lastdice.js").Setting} lastDiceOnly
   */
  constructor(owner, lastDiceOnly = lastDiceSetting) {
    this.owner = owner;
    this.lastDiceOnly = lastDiceOnly;
    this.choices = h("div", { class: "choices", role: "group", "aria-label": "Choices" });
    this.faces = new FaceKeys((face) => this.tapDie(face));
    this.named = new NamedKeys((face) => this.tapDie(face));
    this.node = h("div", { class: "keypad" }, this.choices, this.named.node, this.faces.node);
  }

  /** @param {Outlook} outlook */
  show(outlook) {
    if (JSON.stringify(outlook) === JSON.stringify(this.outlook)) return;
    const { actor, verb } = this.pick;
    const fits = outlook.offers.some(
      (offer) => (!verb || offer.verb === verb) && (!actor || (offer.actor ?? actor) === actor),
    );
    this.outlook = outlook;
    this.set(fits ? { kept: [] } : NO_PICK);
  }

  /** @param {Partial<typeof NO_PICK>} change */
  set(change) {
    this.pick = { ...this.pick, ...change };
    this.draw();
  }

  /** Forget what is half made. */
  reset(actor = this.outlook.keepsName ? this.pick.actor : "") {
    this.set({ ...NO_PICK, actor });
  }

  /** Take back the last step of what is half made, if there is one. */
  stepBack() {
    const { actor, verb, parts, typed, kept, isLoose } = this.pick;
    if (this.faces.pad.text) this.faces.pad.press("⌫");
    else if (typed) this.set({ typed: typed.slice(0, -1) });
    else if (kept.length) this.set({ kept: kept.slice(0, -1) });
    else if (parts.length) this.set({ parts: parts.slice(0, -1) });
    else if (verb || isLoose || (actor && !this.outlook.keepsName)) this.reset();
    else return false;
    return true;
  }

  /** Take the next dice, and any that are half entered, as a roll of any size. */
  miscount() {
    const { sight, draft } = this.outlook;
    if (draft.length && sight === "sure") this.owner.mark(draft, { loose: true, shows: undefined });
    else this.set({ ...NO_PICK, isLoose: true });
  }

  get rollers() {
    return actorsOf(this.outlook.offers, "roll");
  }

  /** Whose die the next one is, if the page knows. */
  get roller() {
    const { sight, draft } = this.outlook;
    const { actor, isLoose } = this.pick;
    if (draft[0] && !isLoose) return draft[0].actor;
    if (this.rollers.includes(actor)) return actor;
    return sight === "sure" && this.rollers.length === 1 ? this.rollers[0] : undefined;
  }

  /** The offer to give only a turn's last dice, if the next die could be one of those. */
  get lastDiceOffer() {
    const { sight, offers, anyShow } = this.outlook;
    return sight === "sure" ? showOf(offers, this.roller) : anyShow;
  }

  /** The offer of last dice, if the next die is for that and not for a roll. A die too many counts as a last die, so
   * that it is held for the scribe to see. */
  get showing() {
    const { offers, draft, anyShow } = this.outlook;
    const { isOn } = this.lastDiceOnly;
    if (this.pick.isLoose || !(draft[0] ? draft[0].shows : isOn || !this.mayRoll)) return undefined;
    return this.lastDiceOffer ?? (isOn && offers.length && !this.rollers.length ? anyShow : undefined);
  }

  get mayRoll() {
    const { sight, offers } = this.outlook;
    return sight !== "sure" || offers.some((offer) => offer.kind === "roll");
  }

  get sides() {
    const { sight, offers, largestDie = FACES.length } = this.outlook;
    if (this.pick.verb) return 0; // No die keys, or a die meant for the open choice would be taken as a roll.
    if (this.showing) return this.showing.sides;
    // While an answer is awaited, keep the die keys, so that a number pad does not flash up in their place.
    if (sight === "blind" || (sight === "waiting" && largestDie <= MOST_FACE_KEYS)) return largestDie;
    return rollOf(offers, this.roller ?? this.rollers[0])?.sides ?? 0;
  }

  /** Until it is known which throw is next, a die of any kind may be tapped. */
  drawNamedKeys() {
    const { sight, offers, draft, namedDice = [] } = this.outlook;
    const offer = sight === "sure" ? rollOf(offers, this.roller ?? this.rollers[0]) : undefined;
    const open = sight === "sure" ? (offer ? kindsToCome(offer, draft) : []) : namedDice;
    this.named.show(offer?.named ?? namedDice, this.pick.verb ? [] : open);
  }

  /** @param {Face} face */
  tapDie(face) {
    if (typeof face === "number" && face > this.sides) return;
    const loose = this.pick.isLoose || this.outlook.draft[0]?.loose;
    const press = { die: face, actor: this.roller, loose, shows: this.showing?.verb };
    this.reset();
    this.owner.add(press);
  }

  /** @param {Offer} offer @returns {import("./keys.js").Hand} */
  handFor({ actor, verb }) {
    return {
      players: this.outlook.players,
      parts: this.pick.parts,
      setParts: (parts) => this.set({ verb, parts, typed: "" }),
      typed: this.pick.typed,
      setTyped: (typed) => this.set({ verb, typed }),
      say: (words) => {
        this.reset();
        this.owner.add({ actor: actor ?? undefined, words });
      },
    };
  }

  /** The offers that have keys for a verb. Plain rolls and last dice have the die keys. @param {string} verb */
  offersOf(verb) {
    return this.outlook.offers.filter(
      (offer) => offer.verb === verb && offer.kind !== "show" && (offer.kind !== "roll" || offer.only),
    );
  }

  draw() {
    const { sight, draft, largestDie = 0 } = this.outlook;
    this.faces.show(this.sides, largestDie, Boolean(this.showing));
    this.drawNamedKeys();
    const hasNoNumbers = this.outlook.largestDie === 0 || !(largestDie || this.named.node.hidden);
    this.faces.node.hidden = hasNoNumbers && !this.sides;
    this.choices.dataset.sight = sight;
    const asksWho = draft[0] && !draft[0].actor && this.rollers.length > 1 && sight !== "waiting";
    const boxes = this.pick.verb || asksWho ? [] : this.boxes();
    const unplaced = this.owner.placeBoxes?.(boxes) ?? boxes;
    if (this.pick.verb) {
      const back = button("‹ Back", () => this.reset(), { class: "quiet" });
      fill(this.choices, back, this.verbKeys(this.pick.verb));
    } else if (asksWho) {
      fill(this.choices, this.draftView(), askLine("Whose dice?"), this.rollerKeys());
    } else {
      fill(this.choices, this.menu(), this.lastDiceKeys(), unplaced.map(boxKeys));
    }
  }

  /** A key for each verb. If there is only one thing to do, its keys are spread out at once. */
  menu() {
    const { sight, draft, boxes = [] } = this.outlook;
    const handful = this.handfulOffer;
    const isHidden = (/** @type {Offer} */ offer) =>
      boxes.some(({ verb }) => verb === offer.verb) ||
      offer.kind === "show" ||
      (sight === "blind" && offer.kind === "take" && Boolean(this.showing));
    const offers = this.outlook.offers.filter((offer) => !isHidden(offer));
    const rolls = offers.filter((offer) => offer.kind === "roll");
    const needed = offers.filter((offer) => !offer.optional);
    const isOneThing = needed.every(
      (offer) => offer.verb === needed[0]?.verb && !["roll", "take"].includes(offer.kind),
    );
    const lone = offers.length === 1 ? offers[0] : undefined; // A fact is optional even when it is all there is.
    const first = offers.find((offer) => offer.kind === "order") ?? (isOneThing ? (needed[0] ?? lone) : undefined);
    const spread = sight === "blind" ? this.outlook.spread : first?.verb;
    const verbs = [...new Set(offers.map((offer) => offer.verb))].filter(
      (verb) => verb !== spread && verb !== handful?.verb,
    );
    const isRolling = (draft.length > 0 && !this.hasLastDiceRow) || this.pick.isLoose;
    if (sight === "blind") {
      return [verbs.map((verb) => this.menuKey(verb)), spread && this.verbKeys(spread), isRolling && this.rollKeys()];
    }
    const counted = rolls.filter((offer) => offer.only);
    return [
      verbs.map((verb) => verb !== "roll" && this.menuKey(verb)),
      spread && this.verbKeys(spread),
      handful && this.handfulKeys(handful),
      isRolling ? this.rollKeys() : this.countRows(counted),
      !isRolling && this.owner.extras?.(this.pick.actor),
      this.rollers.length > 1 && (!counted.length || this.pick.actor) && this.rollerKeys(),
    ];
  }

  /** The offer to keep dice, whose keys are shown at once, unless several players could keep some. */
  get handfulOffer() {
    const takes = this.outlook.offers.filter((offer) => offer.kind === "take").filter((offer) => offer.handfuls);
    return takes.length === 1 && takes[0]?.faces ? takes[0] : undefined;
  }

  /** @param {OfferOf<"take">} offer */
  handfulKeys(offer) {
    const { say } = this.handFor(offer);
    const { implied_by: verb } = offer;
    const hand = { kept: this.pick.kept, setKept: (/** @type {number[]} */ kept) => this.set({ kept }), say };
    // This key is disabled once dice are picked, since the rules would keep their own choice of dice and not those.
    const implied =
      verb && !this.offersOf(verb).length && button(titled(verb), () => say(verb), { disabled: hand.kept.length > 0 });
    return [implied, handfulKeys(offer, this.outlook.sight === "sure", hand)];
  }

  get hasLastDiceRow() {
    const { sight, draft } = this.outlook;
    const isOther = this.pick.isLoose || draft[0]?.loose || (sight === "waiting" && this.handfulOffer);
    return Boolean(this.lastDiceOffer) && !isOther;
  }

  /** The setting applies to the dice that are half entered too. */
  lastDiceKeys() {
    const { sight, draft, lastDice = [] } = this.outlook;
    const offer = this.lastDiceOffer;
    if (!(offer && this.hasLastDiceRow)) return null;
    const faces = sight === "sure" ? draft.map((tap) => tap.die ?? 0) : lastDice;
    const { isOn } = this.lastDiceOnly;
    const count = sight === "sure" || isOn ? offer.count : 0;
    const isMidway = sight !== "sure" && lastDice.length % offer.count > 0;
    return lastDiceRow(faces, count, isOn, sight === "waiting" || isMidway, () => {
      this.lastDiceOnly.isOn = !isOn;
      if (sight === "sure" && draft.length) this.owner.mark(draft, { shows: isOn ? undefined : offer.verb });
      this.draw();
    });
  }

  /** All boxes are on offer while the page cannot know which are open, and also while last dice are being entered.
   * If a die is missing, the tap on the box is then held, and not lost.
   * @returns {Boxes[]} */
  boxes() {
    const { sight, offers, draft, boxes = [] } = this.outlook;
    return (offers.length ? boxes : []).map((any) => {
      const now = offers.filter((offer) => offer.kind === "choose").find((offer) => offer.verb === any.verb);
      if (now?.parts && sight === "sure" && !draft.length) return this.boxesToCopy(any, now);
      const offer = sight === "sure" && !draft[0]?.shows ? (now?.parts ? undefined : now) : any;
      return boxesOf(any, offer, (choice) => this.handFor(offer ?? any).say(`${any.verb} ${choice}`));
    });
  }

  /** The boxes before any dice are entered. Tapping one asks for its score.
   * @param {OfferOf<"choose">} any @param {OfferOf<"choose">} now */
  boxesToCopy(any, now) {
    const choices = (now.parts ?? []).flatMap((words) => words.slice(0, 1));
    return boxesOf(any, { ...now, choices }, (box) => this.handFor(now).setParts([box]));
  }

  /** A player who has rolled keeps a row of disabled keys, so that no other row moves into its place.
   * @param {OfferOf<"roll">[]} offers */
  countRows(offers) {
    const [any] = offers;
    const actors = this.outlook.counters ?? offers.map((offer) => offer.actor);
    return (any ? actors : []).map((actor) => {
      const offer = offers.find((each) => each.actor === actor);
      const shown = offer ?? /** @type {Offer} */ ({ ...any, actor });
      return h("fieldset", { disabled: !offer }, keysOf(shown, this.handFor(shown)));
    });
  }

  /** @param {string} verb */
  menuKey(verb) {
    const [offer, ...others] = this.offersOf(verb);
    return offer && menuKey(offer, !others.length, this.handFor(offer), () => this.set({ verb, parts: [] }));
  }

  /** A verb's keys, once it is known whose they are. @param {string} verb */
  verbKeys(verb) {
    const offers = this.offersOf(verb);
    const card = sharedCard(offers);
    if (card) return holderKeys(offers, card, (each) => this.handFor(each));
    const offer = offers.length === 1 ? offers[0] : offers.find(({ actor }) => actor === this.pick.actor);
    const names = offers.length > 1 && this.whoKeys(actorsOf(offers, verb), (actor) => this.set({ actor }));
    if (!offer) return [askLine(`${titled(verb)}: by whom?`), names];
    return [keysOf(offer, this.handFor(offer)), !this.pick.verb && names];
  }

  /** Keys for who rolls. A name claims the dice that have no name yet, or else starts another roll. */
  rollerKeys() {
    const { draft, keepsName } = this.outlook;
    return this.whoKeys(this.rollers, (actor) => {
      const isClaim = draft[0] && (draft[0].actor ?? actor) === actor;
      this.set({ actor: isClaim && !keepsName ? "" : actor });
      if (isClaim) this.owner.mark(draft, { actor });
      else if (draft.length) this.owner.mark(draft.slice(-1), { ends: "" });
    });
  }

  /** Players who cannot go keep their keys, so that no name moves.
   * @param {string[]} actors @param {(actor: string) => void} onPick */
  whoKeys(actors, onPick) {
    const { players, draft } = this.outlook;
    const seated = actors.some((actor) => players.includes(actor)) ? players : [];
    const picked = this.pick.verb ? this.pick.actor : (draft[0]?.actor ?? this.pick.actor);
    const keys = nameKeys([...new Set([...seated, ...actors])], onPick, (name) => ({
      "aria-pressed": name === picked,
      disabled: !actors.includes(name),
    }));
    return h("div", { class: "who", role: "group", "aria-label": "Who" }, keys);
  }

  draftView(blanks = 0) {
    const dice = this.pick.isLoose ? [] : this.outlook.draft;
    return h(
      "div",
      { class: "draft", "aria-label": "Dice so far" },
      dice[0]?.actor && h("b", {}, dice[0].actor),
      diceView(dice.map((tap) => tap.die ?? 0)),
      Array.from({ length: blanks }, () => h("i", { class: "blank" })),
    );
  }

  /** The roll so far, and the way to end it early. */
  rollKeys() {
    const { sight, offers, draft } = this.outlook;
    const offer = sight === "sure" && !draft[0]?.loose ? rollOf(offers, this.roller) : undefined;
    /** @param {string} ends */
    const ending = (ends) => () => this.owner.mark(draft.slice(-1), { ends });
    if (this.pick.isLoose) return [askLine("Tap the dice that were rolled."), this.draftView(1)];
    const parts = offer?.count
      ? [this.draftView(offer.count - draft.length), offer.pool && button("The rest are low", ending("..."))]
      : [this.draftView(1), button("Done", ending(""), { class: "primary" })];
    return h("div", { class: "rolling" }, parts);
  }
}
