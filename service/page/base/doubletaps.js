// Telling an accidental double tap (a "slip") from two taps. It goes by time and position, which every browser reports
// alike.

import { button, h, nameOf } from "./dom.js";

const SLIP = { ms: 400, pixels: 30 };

/** For a key that people press twice on purpose: only a second press quicker than this is a slip.
 * @param {number} ms */
export const repeatsAfter = (ms) => ({ "data-repeats": ms });

/** @param {Event} event */
const keyOf = ({ target }) => (target instanceof Element ? target.closest("button, a.button") : null);

/** Drop a tap that lands where the last one just did, whatever is there by now, and tell that key with a `slip` event. */
export function catchSlips() {
  /** @type {{ time: number, x: number, y: number, name: string | null } | undefined} */
  let last;

  /** @param {MouseEvent} event */
  function judge(event) {
    const isPointed = event.clientX !== 0 || event.clientY !== 0; // A keyboard's or a script's click has no position.
    if (!isPointed) return;
    const key = keyOf(event);
    const tap = { time: event.timeStamp, x: event.clientX, y: event.clientY, name: key && nameOf(key) };
    if (key instanceof HTMLElement && last) {
      const within = tap.name === last.name ? Number(key.dataset.repeats ?? SLIP.ms) : SLIP.ms;
      if (tap.time - last.time < within && Math.hypot(tap.x - last.x, tap.y - last.y) < SLIP.pixels) {
        event.preventDefault();
        event.stopPropagation();
        key.dispatchEvent(new Event("slip", { bubbles: true }));
        return;
      }
    }
    last = tap;
  }

  addEventListener("click", judge, true);
  // A dialog or a keypad stops the event, and has a place of its own for the notice.
  addEventListener("slip", (slip) => document.body.append(slipNotice(slip)));
}

/** @param {Child} what @param {() => unknown} count @param {() => unknown} dismiss */
export function slipView(what, count, dismiss) {
  const words = h("span", {}, "Double tap? ", h("b", {}, what), " was not counted.");
  const dismissal = button("×", dismiss, { class: "quiet", "aria-label": "Leave it out" });
  return h("div", { class: "slip", role: "status" }, words, button("Count it", count), dismissal);
}

/** A notice that a tap was dropped, with a button to count it after all. It lasts until another key is pressed.
 * @param {Event} slip */
export function slipNotice(slip) {
  slip.stopPropagation();
  const key = /** @type {HTMLElement} */ (slip.target);
  const shown = new AbortController();
  function dismiss() {
    shown.abort();
    node.remove();
  }
  const node = slipView(nameOf(key), () => key.click(), dismiss);
  addEventListener("click", (event) => keyOf(event) && dismiss(), { signal: shown.signal });
  addEventListener("hashchange", dismiss, { signal: shown.signal });
  return node;
}
