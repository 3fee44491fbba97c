// The queue of a branch's taps, in the order that they were made, and every way that it can change. Nothing here does
// I/O.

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

/** The first entry in the queue that is not a note. @param {Queue} queue */
export const firstPlay = (queue) => firstEntry(withoutNotes(queue.taps), queue.base.offers);

/** Whether the next tap will apply to the queue's base table, because at most a half-entered roll is waiting.
 * @param {Queue} queue */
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

/** Add a die to the end of the roll that is held. @param {Queue} queue @param {Face} die @param {string} id */
export function addToHeldRoll(queue, die, id) {
  const at = queue.taps.findIndex((tap) => tap.id === queue.hold?.ids.at(-1));
  const last = queue.taps[at];
  if (!last) return;
  queue.taps.splice(at, 1, { ...last, ends: undefined }, { ...last, die, id });
  queue.hold = null;
}

/** Give the first taps, and the keypad, to the player whom the scribe has named. The taps are held until the scribe
 * releases them, since a die for the next player could end the present player's turn.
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
  flight.body.head = ""; // With no head it cannot be recorded, but its key still shows if it already was.
  flight.givenTo = actor;
}

/** Hold the queue at an entry that the scribe must look at again. @param {Queue} queue */
export function holdIfDoubted(queue) {
  const first = firstPlay(queue);
  const why = first?.isWhole && first.taps[0]?.doubt;
  if (why && !queue.flight) queue.hold ??= { why, ids: [], ruling: null };
}

/** Release these taps, to be applied to the table in `state`.
 * @param {Queue} queue @param {Tap[]} taps @param {State} state */
export function release(queue, taps, state) {
  queue.taps = taps.map((tap) => ({ ...tap, doubt: undefined }));
  queue.base = baseOf(state);
  queue.hold = null;
}

/** Tie the first tap to its actor or its position. That is possible because the queue's base is the table that it
 * was made on.
 * @param {Queue} queue */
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

/** Make the next request. A note fits any table, so it names no head, and overtakes whatever is waiting.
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

/** Return the request to send now, if any. The message about a delay stays until the queue has caught up.
 * @param {Queue} queue */
export function requestToSend(queue) {
  queue.flight ??= nextFlight(queue);
  if (!queue.flight) queue.delay = "";
  return queue.flight;
}

/** Compare the queue's base with the table as it is now, and hold the taps if anything but notes was recorded since.
 * @param {Queue} queue @param {State} state */
export function checkBase(queue, state) {
  if (state.footing === queue.base.footing || !withoutNotes(queue.taps).length) queue.base = baseOf(state);
  else queue.hold = CHANGED;
}

/** Update the queue after its request was recorded.
 * @param {Queue} queue @param {State} answer @returns {Tap[]} dice whose roll it ended */
export function markRecorded(queue, answer) {
  const { ids = [], body, givenTo: actor } = queue.flight ?? {};
  if (actor && !answer.last?.entry.startsWith(`${actor}:`)) {
    // It had arrived under the old name. That entry is taken back, and the taps go again.
    const again = queue.taps.filter((tap) => ids.includes(tap.id)).map((tap) => ({ ...tap, id: `${tap.id}-again` }));
    queue.taps.unshift({ id: `${body?.key}-undo`, undo: true }, ...again);
  }
  const before = queue.taps.find((tap) => tap.id === ids[0])?.before ?? [];
  queue.flight = null;
  remove(queue, ids);
  if (body?.head === undefined) checkBase(queue, answer);
  else queue.base = baseOf(answer);
  const orphans = queue.taps.filter((tap) => before.includes(tap.id) && !rollOf(queue.base.offers, tap.actor));
  if (orphans.length) remove(queue, before);
  return orphans;
}

/** Update the queue after its request was refused. An undo that waits behind the request has then nothing to undo,
 * so both are dropped.
 * @param {Queue} queue @param {Omit<Hold, "ids"> | null} refusal */
export function markRefused(queue, refusal) {
  const { ids = [], body } = queue.flight ?? {};
  const at = queue.taps.findIndex((tap) => tap.id === ids.at(-1));
  const [last, next] = queue.taps.slice(at);
  queue.flight = null;
  if (next?.undo && !last?.undo) remove(queue, [...ids, next.id]);
  else if (refusal) queue.hold = { ...refusal, ids, line: body?.line };
}
