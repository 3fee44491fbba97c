// The die keys: one for each face, or a number pad for a die with too many.

import { button, fill, h } from "../base/dom.js";
import { repeatsAfter } from "../base/doubletaps.js";
import { die } from "../base/table.js";
import { DIE_REPEATS, FACES } from "./keys.js";
import { NumberPad } from "./numbers.js";

export const MOST_FACE_KEYS = 20;
/** A turn's last dice are often alike, and are tapped faster, so a quicker repeat is allowed. An accidental one is
 * still noticed, because a die too many is held. */
const LAST_DICE_REPEATS = repeatsAfter(140);

export class FaceKeys {
  sides = 0;
  /** How many keys are laid out, or 0 for the number pad. */
  laidOut = -1;
  node = h("div", { class: "die-keys" });
  typed = h("output", { class: "typed" });

  /** @param {(face: number) => void} onFace */
  constructor(onFace) {
    this.keys = Array.from({ length: MOST_FACE_KEYS }, (_, index) =>
      button(die(index + 1), () => onFace(index + 1), { class: "die-key", "aria-label": `Die ${index + 1}` }),
    );
    /** @param {string} text */
    const enter = (text) => {
      this.pad.set("");
      onFace(Number(text));
    };
    this.pad = new NumberPad("Enter die", () => this.drawTyped(), enter);
    this.pad.allowOnly("");
  }

  /** @param {number} sides of the next die, or 0 if none may come
   * @param {number} largest of the game's dice @param {boolean} areLastDice */
  show(sides, largest, areLastDice) {
    const most = Math.max(FACES.length, sides, largest > MOST_FACE_KEYS ? 0 : largest);
    const count = most > MOST_FACE_KEYS ? 0 : most;
    this.sides = sides;
    for (const [index, key] of this.keys.entries()) {
      key.disabled = index >= sides;
      key.dataset.repeats = String((areLastDice ? LAST_DICE_REPEATS : DIE_REPEATS)["data-repeats"]);
    }
    if (count !== this.laidOut) {
      this.laidOut = count;
      this.pad.text = "";
      this.node.className = count ? `die-keys ${count > FACES.length ? "many" : ""}` : "die-pad";
      fill(this.node, count ? this.keys.slice(0, count) : [this.typed, this.pad.node]);
    }
    this.drawTyped();
  }

  drawTyped() {
    const { text, doneKey } = this.pad;
    fill(this.typed, text || h("small", {}, `1 to ${this.sides}`));
    doneKey.disabled = !(Number(text) >= 1 && Number(text) <= this.sides);
  }
}
