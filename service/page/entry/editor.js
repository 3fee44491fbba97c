// Making one entry inside a dialog, by keys or by typing.

import { newKey } from "../base/api.js";
import { button, h } from "../base/dom.js";
import { isCardOffer } from "../cards/deck.js";
import { lineForm } from "./forms.js";
import { Keypad } from "./keypad.js";
import { lastDiceSetting } from "./lastdice.js";
import { isMiscounted, partsOf, withRulingOf } from "./rulings.js";
import { firstEntry, showOf, withActors } from "./taps.js";

/** @typedef {{ offers: Offer[], players: string[], isOutOfTurn?: boolean }} Moment */

/** A keypad with an Undo of its own, that hands over each whole line. If that is to replace an `old` one, the keypad
 * starts with its actor and its kind of dice, and the line keeps its ruling.
 * @param {Moment} moment @param {(line: string) => unknown} onLine */
export function linePad({ offers: open, players, isOutOfTurn = false }, onLine, old = "") {
  const offers = withActors(open, players);
  const { actor, verb } = partsOf(old);
  const isLoose = isMiscounted(old, offers);
  const lastDiceOnly = { isOn: verb === showOf(offers, actor)?.verb || (verb !== "roll" && lastDiceSetting.isOn) };
  const largestDie = offers.some((offer) => "stock" in offer) ? 0 : undefined; // Cards need the room of idle die keys.
  /** @type {Tap[]} */
  let draft = [];

  function update() {
    const line = firstEntry(draft, offers)?.line;
    if (line) draft = [];
    pad.show({ sight: "sure", offers, draft, players, keepsName: true, largestDie });
    if (line) onLine(withRulingOf(line, old, offers, isOutOfTurn));
  }

  /** @param {Press} press */
  function add(press) {
    const loose = isLoose && Boolean(press.die) && !press.shows;
    draft = [...(press.die ? draft : []), { ...press, loose, id: newKey() }];
    update();
  }

  /** @param {Tap[]} taps @param {Press} more */
  function mark(taps, more) {
    draft = draft.map((tap) => (taps.includes(tap) ? { ...tap, ...more } : tap));
    const isAnotherName = pad.pick.actor && pad.pick.actor !== draft[0]?.actor;
    if (isAnotherName) draft = [];
    update();
  }

  const pad = new Keypad({ add, mark }, lastDiceOnly);

  function undo() {
    if (!pad.stepBack()) draft = draft.slice(0, -1);
    update();
  }

  update();
  if (offers.some((offer) => offer.actor === actor)) pad.reset(actor);
  // A card is what the keypad would ask for first, though it is a hand's result or its trump that is being replaced.
  const isBesideCards = offers.some(isCardOffer) && offers.some((offer) => offer.verb === verb && offer.optional);
  if (isBesideCards) pad.set({ verb });
  const hint = isLoose && h("p", { class: "hint" }, "Tap all the dice that were rolled, then Done.");
  return h("div", { class: "line-pad" }, hint, pad.node, button("Undo", undo, { class: "quiet" }));
}

/** @param {Moment} moment @param {string} line what to start typing from @param {(line: string) => unknown} onLine */
export function entryEditor(moment, line, onLine) {
  return [linePad(moment, onLine, line), lineForm("Or type it", "Save", onLine, line)];
}

/** Keys for the ways to change an entry. @param {Record<string, () => unknown>} ways @param {string} chosen */
export function wayKeys(ways, chosen) {
  const keys = Object.entries(ways).map(([label, action]) =>
    button(label, action, { "aria-pressed": label === chosen || undefined }),
  );
  return h("div", { class: "row" }, keys);
}
