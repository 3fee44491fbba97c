// Making one entry inside a sheet, by keys or by typing.

import { newKey } from "../base/api.js";
import { button, h } from "../base/dom.js";
import { lineForm } from "./forms.js";
import { Keypad } from "./keypad.js";
import { firstEntry, withActors } from "./taps.js";

/** @typedef {{ offers: Offer[], players: string[], actor?: string }} Moment `actor` is picked to begin with. */

/** Whose entry a line is. @param {string} line */
export const actorOf = (line) => line.split(":")[0] ?? "";

/** A keypad with an Undo of its own, that hands over each whole line.
 * @param {Moment} moment @param {(line: string) => unknown} onLine */
export function linePad({ offers: open, players, actor = "" }, onLine) {
  const offers = withActors(open, players);
  /** @type {Tap[]} */
  let draft = [];

  function update() {
    const line = firstEntry(draft, offers)?.line;
    if (line) draft = [];
    pad.show({ sight: "sure", offers, draft, players, keepsName: true });
    if (line) onLine(line);
  }

  const pad = new Keypad({
    add(press) {
      draft = [...(press.die ? draft : []), { ...press, id: newKey() }];
      update();
    },
    mark(taps, more) {
      draft = draft.map((tap) => (taps.includes(tap) ? { ...tap, ...more } : tap));
      const isAnotherName = pad.pick.actor && pad.pick.actor !== draft[0]?.actor;
      if (isAnotherName) draft = [];
      update();
    },
  });

  function undo() {
    if (!pad.stepBack()) draft = draft.slice(0, -1);
    update();
  }

  update();
  if (offers.some((offer) => offer.actor === actor)) pad.reset(actor);
  return h("div", { class: "line-pad" }, pad.node, button("Undo", undo, { class: "quiet" }));
}

/** @param {Moment} moment @param {string} line what to start typing from @param {(line: string) => unknown} onLine */
export function entryEditor(moment, line, onLine) {
  return [linePad({ ...moment, actor: actorOf(line) }, onLine), lineForm("Or type it", "Save", onLine, line)];
}

/** Keys for the ways to change an entry. @param {Record<string, () => unknown>} ways @param {string} chosen */
export function wayKeys(ways, chosen) {
  const keys = Object.entries(ways).map(([label, action]) =>
    button(label, action, { "aria-pressed": label === chosen || undefined }),
  );
  return h("div", { class: "row" }, keys);
}
