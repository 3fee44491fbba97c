// A number pad for a score, which may be a sum, or for a plain number.

import { button, h } from "../base/dom.js";
import { repeatsAfter } from "../base/doubletaps.js";

const ROWS = ["123⌫", "456+", "789-", ".0"];
const NAMES = { "⌫": "Delete a digit", "+": "Plus", "-": "Minus", ".": "Point" };
const LONGEST = 60;
/** People type 100 faster than they tap a double, and a doubled digit can be seen before it is sent. */
const DIGIT_REPEATS = repeatsAfter(90);

export class NumberPad {
  text = "";

  /** @param {string} label of the key that ends a number
   * @param {() => void} onChange @param {(text: string) => void} onDone
   * @param {Record<string, unknown>} more that key's attributes */
  constructor(label, onChange, onDone, more = {}) {
    this.onChange = onChange;
    this.onDone = onDone;
    this.keys = [...ROWS.join("")].map((sign) => {
      const name = NAMES[/** @type {keyof typeof NAMES} */ (sign)];
      return button(sign === "-" ? "−" : sign, () => this.press(sign), { "aria-label": name, ...DIGIT_REPEATS });
    });
    this.doneKey = button(label, () => onDone(this.text), { class: "primary", ...more });
    this.node = h("div", { class: "number-pad" }, this.keys, this.doneKey);
  }

  /** Disable the keys that are not digits, except for these. @param {string} signs */
  allowOnly(signs) {
    for (const [index, key] of this.keys.entries()) {
      const sign = ROWS.join("").charAt(index);
      key.disabled = "+-.".includes(sign) && !signs.includes(sign);
    }
  }

  /** @param {string} text */
  set(text) {
    this.text = text;
    this.onChange();
  }

  /** @param {string} sign */
  press(sign) {
    this.set(sign === "⌫" ? this.text.slice(0, -1) : (this.text + sign).slice(0, LONGEST));
  }

  /** @param {KeyboardEvent} event @returns {boolean} whether it was one of this pad's keys */
  onKey(event) {
    const { key } = event;
    if (/^[-+.0-9]$/.test(key)) this.press(key);
    else if (key === "Backspace" && this.text) this.press("⌫");
    else if (key === "Enter" && (this.text || !(event.target instanceof HTMLButtonElement))) this.onDone(this.text);
    else return false;
    event.preventDefault();
    return true;
  }
}
