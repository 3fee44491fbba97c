// A line's taps in the order that they were made, and every way that the queue can change. Nothing here does I/O.

import { firstEntry, givenTo, openRoll, ownerOf, rollOf, withActors, withoutNotes } from "./taps.js";

const CHANGED = { why: "The table has changed since these taps were made.", ids: [], ruling: null };

/** @param {State} state @returns {Base} */
export function baseOf({ head, footing, at, offers, players }) {
  return { head, footing, at, offers: withActors(offers, players) };
}

/** @param {Queue} queue @param {Tap} tap */
const isInFlight = (queue, tap) => Boolean(queue.flight?.ids.includes(tap.id));

/** @param {Queue} queue */
export const isOutdated = (queue) => queue.hold?.ids.length === 0;

/** The first entry that is no note. @param {Queue} queue */
export const firstPlay = (queue) => firstEntry(withoutNotes(queue.taps), queue.base.offers);

/** Whether the base is the table that the next tap will meet: at most a roll is half entered. @param {Queue} queue */
export function isSettled(queue) {
  const first = firstPlay(queue);
  return !first || !(queue.hold || first.isWhole);
}

/** The roll that is being tapped in. @param {Queue} queue */
export function draftOf(queue) {
  const taps = withoutNotes(queue.taps);
  return isSettled(queue) ? taps : openRoll(taps.filter((tap) => !isInFlight(queue, tap)));
}

/** A ruling that came in the middle of a roll goes ahead of its dice. @param {Queue} queue @param {Pending} roll */
function letRulingPass(queue, roll) {
  const ruling = withoutNotes(queue.taps)[roll.taps.length];
  if (ruling?.line === undefined) return;
  ruling.before = roll.taps.map((tap) => tap.id);
  queue.taps = [ruling, ...queue.taps.filter((tap) => tap !== ruling)];
}

/** Dice that were refused are tried again once they make another roll, or one that is still being tapped in.
 * @param {Queue} queue */
export function freeChangedRoll(queue) {
  const { hold } = queue;
  const { line, taps: [tap] = [] } = firstPlay(queue) ?? {};
  if (tap?.die && hold?.line && hold.ids.includes(tap.id) && hold.line !== line) queue.hold = null;
}

/** Add a die to the end of the roll that is held. @param {Queue} queue @param {number} die @param {string} id */
export function addToHeldRoll(queue, die, id) {
  const at = queue.taps.findIndex((tap) => tap.id === queue.hold?.ids.at(-1));
  const last = queue.taps[at];
  if (!last) return;
  queue.taps.splice(at, 1, { ...last, ends: undefined }, { ...last, die, id });
  queue.hold = null;
}

/** The scribe says that the first taps are another player's, so the keys become that player's. The taps wait for
 * the scribe, since a die for the next player can end this one's turn.
 * @param {Queue} queue @param {string} actor */
export function handOver(queue, actor) {
  const { base, flight } = queue;
  const owner = ownerOf(queue.taps);
  if (!owner || owner === actor) return;
  queue.taps = givenTo(queue.taps, actor);
  const others = base.offers.filter((offer) => offer.actor !== actor);
  base.offers = others.map((offer) => (offer.actor === owner ? { ...offer, actor } : offer));
  const [first] = withoutNotes(queue.taps);
  if (first) first.doubt = `They wait for ${actor}'s turn. If another phone has the turn before, let it send first.`;
  if (!(flight && first && isInFlight(queue, first))) return;
  flight.body.head = ""; // It can record nothing now, but its key still shows whether it had arrived.
  flight.givenTo = actor;
}

/** Stop at an entry that the scribe must look at again. @param {Queue} queue */
export function holdIfDoubted(queue) {
  const first = firstPlay(queue);
  const why = first?.isWhole && first.taps[0]?.doubt;
  if (why && !queue.flight) queue.hold ??= { why, ids: [], ruling: null };
}

/** Let these taps go on from a table. @param {Queue} queue @param {Tap[]} taps @param {State} state */
export function release(queue, taps, state) {
  queue.taps = taps.map((tap) => ({ ...tap, doubt: undefined }));
  queue.base = baseOf(state);
  queue.hold = null;
}

/** The base is the first tap's own table, so that tap can be tied to its actor or its position. @param {Queue} queue */
export function bindFirst(queue) {
  const [tap] = queue.taps;
  const first = firstPlay(queue);
  if (queue.hold || queue.flight || !first?.taps[0]) return;
  if (tap?.undo) tap.at ??= queue.base.at;
  if (first.actors.length === 1) first.taps[0].actor = first.actors[0];
  if (first.isShort) letRulingPass(queue, first);
}

/** @param {Queue} queue @param {string[]} ids */
export function remove(queue, ids) {
  queue.taps = queue.taps.filter((tap) => !ids.includes(tap.id));
  if (queue.hold?.ids.some((id) => ids.includes(id)) || !withoutNotes(queue.taps).length) queue.hold = null;
}

/** @param {Queue} queue @param {Tap} tap @param {string} nextId @returns {boolean} whether there was still time */
export function insert(queue, tap, nextId) {
  const at = queue.taps.findIndex((other) => other.id === nextId && !isInFlight(queue, other));
  if (at < 0) return false;
  queue.taps.splice(at, 0, tap);
  if (queue.hold?.ids.includes(nextId)) queue.hold = null;
  return true;
}

/** Take back the last tap if it has not gone yet, and otherwise the entry before. @param {Queue} queue @param {string} id */
export function undo(queue, id) {
  const last = queue.taps.at(-1);
  if (last && !isInFlight(queue, last) && (!last.undo || queue.hold)) remove(queue, [last.id]);
  else queue.taps.push({ id, undo: true });
}

/** The next request. A note fits any table, so it names no head and passes whatever is waiting.
 * @param {Queue} queue @returns {Flight | null} */
function nextFlight({ base, taps, hold }) {
  let entry = hold ? undefined : firstEntry(taps, base.offers);
  if (entry?.line === undefined && !entry?.taps[0]?.undo) {
    const notes = taps.filter((tap) => tap.note !== undefined && !hold?.ids.includes(tap.id));
    entry = firstEntry(notes, []);
  }
  const last = entry?.taps.at(-1);
  if (!(entry && last)) return null;
  const ids = entry.taps.map((tap) => tap.id);
  const body = { key: last.id, head: last.note === undefined ? base.head : undefined };
  if (last.form) return { ids, route: "entries", body: { ...body, form: last.form } };
  if (!last.undo) return { ids, route: "entries", body: { ...body, line: entry.line } };
  if (last.at === base.at) return { ids, route: "undo", body };
  return { ids, route: "amend", body: { ...body, at: last.at, how: "delete" } }; // Notes have come after it.
}

/** The request to make now, if any. A delay lasts until the queue has caught up. @param {Queue} queue */
export function takeOff(queue) {
  queue.flight ??= nextFlight(queue);
  if (!queue.flight) queue.delay = "";
  return queue.flight;
}

/** Compare the base with the table as it is. Only notes may have come between. @param {Queue} queue @param {State} state */
export function meet(queue, state) {
  if (state.footing === queue.base.footing || !withoutNotes(queue.taps).length) queue.base = baseOf(state);
  else queue.hold = CHANGED;
}

/** The flight was recorded. @param {Queue} queue @param {State} answer @returns {Tap[]} dice whose roll it ended */
export function land(queue, answer) {
  const { ids = [], body, givenTo: actor } = queue.flight ?? {};
  if (actor && !answer.last?.entry.startsWith(`${actor}:`)) {
    // It had arrived under the old name. That entry is taken back, and the taps go again.
    const again = queue.taps.filter((tap) => ids.includes(tap.id)).map((tap) => ({ ...tap, id: `${tap.id}-again` }));
    queue.taps.unshift({ id: `${body?.key}-undo`, undo: true }, ...again);
  }
  const before = queue.taps.find((tap) => tap.id === ids[0])?.before ?? [];
  queue.flight = null;
  remove(queue, ids);
  if (body?.head === undefined) meet(queue, answer);
  else queue.base = baseOf(answer);
  const orphans = queue.taps.filter((tap) => before.includes(tap.id) && !rollOf(queue.base.offers, tap.actor));
  if (orphans.length) remove(queue, before);
  return orphans;
}

/** The flight was not recorded. An undo that waits behind it has then done its work.
 * @param {Queue} queue @param {Omit<Hold, "ids"> | null} refusal */
export function turnBack(queue, refusal) {
  const { ids = [], body } = queue.flight ?? {};
  const at = queue.taps.findIndex((tap) => tap.id === ids.at(-1));
  const [last, next] = queue.taps.slice(at);
  queue.flight = null;
  if (next?.undo && !last?.undo) remove(queue, [...ids, next.id]);
  else if (refusal) queue.hold = { ...refusal, ids, line: body?.line };
}
