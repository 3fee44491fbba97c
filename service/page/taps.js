// From taps to lines. A die tap means nothing until the server has said whose roll it is and how many dice.

/** @param {Offer[]} offers @param {string | undefined} actor @returns {OfferOf<"roll"> | undefined} */
export function rollFor(offers, actor) {
  const rolls = offers.filter((offer) => offer.kind === "roll");
  return rolls.find((offer) => offer.actor === actor) ?? rolls[0];
}

/**
 * The next thing to send, and the taps that make it. Null while a roll still lacks dice.
 * Only a tap that is an `aside`, such as a note, may come in the middle of a roll. Any other finds it short.
 * @template {Tap} T @param {T[]} taps @param {Offer[]} offers
 * @returns {{ used: T[], line?: string, isShort?: boolean } | null}
 */
export function compose(taps, offers) {
  const first = taps[0];
  const offer = rollFor(offers, first?.actor);
  const actor = offer?.actor ?? first?.actor;
  const count = offer ? offer.count : 1; // With no roll on offer, the server says why not.
  /** @type {T[]} */
  const used = [];
  for (const tap of taps) {
    if (tap.line !== undefined || tap.undo) {
      return used.length && !tap.aside ? { used, isShort: true } : { used: [tap], line: tap.line };
    }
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
 * Ignore a second tap on the spot where the last one just made something happen: it is a slip of the finger.
 * A tap that only changed a roll in the making is exempt, since 6 6 6 is tapped quickly.
 * @param {HTMLElement} keys
 * @param {{ isMidRoll(event: Event): boolean, isUnanswered(): boolean, onSlip(): void }} pad
 */
export function catchDoubleTaps(keys, pad) {
  /** @type {MouseEvent | null} */
  let last = null;
  /** @param {MouseEvent} event */
  function check(event) {
    if (!last) return;
    const elapsed = event.timeStamp - last.timeStamp;
    const distance = Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY);
    const isSameSpot = event.detail ? distance < DOUBLE_TAP.pixels : event.target === last.target;
    const isTouch = event instanceof PointerEvent && event.pointerType === "touch";
    const isQuick = event.detail > 1 || pad.isUnanswered() || (isTouch && elapsed < DOUBLE_TAP.byTouchMs);
    if (!(isSameSpot && isQuick && elapsed < DOUBLE_TAP.withinMs)) return;
    event.stopPropagation();
    pad.onSlip();
  }
  keys.addEventListener("click", check, true);
  keys.addEventListener("click", (event) => {
    last = pad.isMidRoll(event) ? null : event;
  });
}
