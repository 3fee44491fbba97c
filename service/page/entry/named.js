// The keys for dice with named faces: a row for each kind of die, so that any die is one tap.

import { button, fill, h, titled } from "../base/dom.js";
import { coloured } from "../base/table.js";
import { DIE_REPEATS } from "./keys.js";

/** With more kinds than this, only those that a throw can have are shown. */
const MOST_FIXED_ROWS = 3;

/** The kinds that a throw's next die can be of. @param {OfferOf<"roll">} offer @param {Tap[]} draft */
export function kindsToCome({ count, named = [] }, draft) {
  const tapped = (/** @type {DieKind} */ { name }) =>
    draft.filter(({ die }) => !name || String(die).startsWith(`${name} `)).length;
  const toDraw = named.reduce((left, kind) => left - Math.max(kind.known, tapped(kind)), count ?? 0);
  return named.filter((kind) => tapped(kind) < kind.known + (toDraw > 0 ? kind.in_cup : 0));
}

export class NamedKeys {
  node = h("div", { class: "named-keys", hidden: true });
  laidOut = "";
  /** @type {Map<string, HTMLFieldSetElement>} */
  rows = new Map();

  /** @param {(face: string) => void} onFace */
  constructor(onFace) {
    this.onFace = onFace;
  }

  /** @param {DieKind} kind */
  row({ name, faces }) {
    const keys = faces.map((face) => {
      const said = `${name} ${face}`.trim();
      const label = [name && h("small", {}, name), titled(face)];
      return button(label, () => this.onFace(said), { "aria-label": `Die ${said}`, ...DIE_REPEATS });
    });
    const row = h("fieldset", {}, keys);
    coloured(row, name);
    return row;
  }

  /** The keys are made once, and those that are not `open` are disabled, so that none moves under a finger.
   * @param {DieKind[]} kinds @param {DieKind[]} open */
  show(kinds, open) {
    const layout = JSON.stringify(kinds.map(({ name, faces }) => [name, faces]));
    if (layout !== this.laidOut) {
      this.laidOut = layout;
      this.rows = new Map(kinds.map((kind) => [kind.name, this.row(kind)]));
      fill(this.node, [...this.rows.values()]);
    }
    this.node.hidden = !kinds.length;
    for (const { name, known, in_cup } of kinds) {
      const row = this.rows.get(name) ?? h("fieldset");
      row.disabled = !open.some((kind) => kind.name === name);
      row.hidden = kinds.length > MOST_FIXED_ROWS && row.disabled && !(open.length && known + in_cup);
    }
  }
}
