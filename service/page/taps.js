// From taps to lines. A die tap means nothing until the server has said whose roll it is and how many dice.

/** @param {Offer[]} offers @param {string | undefined} actor @returns {OfferOf<"roll"> | undefined} */
export function rollFor(offers, actor) {
  const rolls = offers.filter((offer) => offer.kind === "roll");
  return rolls.find((offer) => offer.actor === actor) ?? rolls[0];
}

/**
 * The next thing to send, and the taps that make it. Null while a roll still lacks dice.
 * @template {Tap} T @param {T[]} taps @param {Offer[]} offers @returns {{ used: T[], line?: string } | null}
 */
export function compose(taps, offers) {
  const first = taps[0];
  const offer = rollFor(offers, first?.actor);
  const actor = offer?.actor ?? first?.actor;
  const count = offer ? offer.count : 1; // With no roll on offer, the server says why not.
  /** @type {T[]} */
  const used = [];
  for (const tap of taps) {
    if (tap.line !== undefined || tap.undo) return { used: [tap], line: tap.line };
    used.push(tap);
    if (tap.end !== undefined || (!first?.loose && used.length === count)) {
      const words = used.map((part) => part.die ?? part.end).join(" ");
      return { used, line: `${actor ? `${actor}: ` : ""}roll ${words}`.trim() };
    }
  }
  return null;
}

/** @param {Tap} tap */
export const tapText = (tap) => (tap.undo ? "undo" : String(tap.die ?? tap.line ?? (tap.end || "done")));

const DOUBLE_TAP = { withinMs: 400, byTouchMs: 250, pixels: 30 };

/**
 * A second tap on the spot where the last one just made something happen is a slip of the finger.
 * Dice within one roll are exempt, since 6 6 6 is tapped quickly.
 */
export class DoubleTaps {
  /** @type {MouseEvent | null} */
  last = null;

  /** @param {MouseEvent} event @param {boolean} isUnanswered whether the last tap is still on its way */
  isOne(event, isUnanswered) {
    const { last } = this;
    if (!last) return false;
    const elapsed = event.timeStamp - last.timeStamp;
    const distance = Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY);
    const isSameSpot = event.detail ? distance < DOUBLE_TAP.pixels : event.target === last.target;
    const isTouch = event instanceof PointerEvent && event.pointerType === "touch";
    const isQuick = event.detail > 1 || isUnanswered || (isTouch && elapsed < DOUBLE_TAP.byTouchMs);
    return isSameSpot && isQuick && elapsed < DOUBLE_TAP.withinMs;
  }
}
