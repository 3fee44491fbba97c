// What the scribe sees when taps are held: why, which taps, and what can be done. Later taps wait behind them.

import { openDialog } from "../base/dialog.js";
import { button, h } from "../base/dom.js";
import { entryEditor, wayKeys } from "../entry/editor.js";
import { FaceKeys } from "../entry/faces.js";
import { nameKeys } from "../entry/labels.js";
import { kindsToCome, NamedKeys } from "../entry/named.js";
import { baseOf, draftOf, firstPlay, isOutdated } from "../entry/queue.js";
import { partsOf } from "../entry/rulings.js";
import {
  actorsOf,
  firstEntry,
  ownerOf,
  repeatedBy,
  rollOf,
  showOf,
  tapsText,
  verbOf,
  withoutNotes,
} from "../entry/taps.js";

/** @typedef {import("../entry/outbox.js").Outbox} Outbox */

/** @param {Outbox} outbox @param {State} state @param {Tap[]} refused @param {string} line */
function mendDialog(outbox, state, refused, line) {
  const { show, close } = openDialog("Change what was not recorded");
  /** @param {string} way */
  function draw(way) {
    /** @param {string} typed */
    function save(typed) {
      close();
      if (way === "Replace") outbox.replace(refused, typed);
      else outbox.insert({ line: typed }, refused[0]?.id ?? "");
    }
    const ways = wayKeys({ Replace: () => draw("Replace"), "Add before": () => draw("Add before") }, way);
    show(h("p", { class: "quote" }, line), ways, entryEditor(state, way === "Replace" ? line : "", save));
  }
  draw("Replace");
}

/** A way to finish a roll that lacks a die, if that is what was refused. @param {Outbox} outbox @param {Tap[]} refused */
function addDieKey(outbox, refused) {
  const [first] = refused;
  const offer = (first?.shows ? showOf : rollOf)(outbox.queue.base.offers, first?.actor);
  function ask() {
    const { show, close } = openDialog("Add the missing die");
    /** @param {Face} face */
    function add(face) {
      close();
      outbox.addToHeldRoll(face);
    }
    const faces = new (offer?.kind === "roll" && offer.named ? NamedKeys : FaceKeys)(add);
    if (faces instanceof FaceKeys) faces.show(offer?.sides ?? 0, 0, false);
    else if (offer?.kind === "roll") faces.show(offer.named ?? [], kindsToCome(offer, refused));
    show(h("p", { class: "quote" }, tapsText(refused)), faces.node);
  }
  return Boolean(first?.die) && refused.length < (offer?.count ?? 0) && button("Add a die…", ask);
}

/** A way to send the taps for whoever can make the first now, if its owner cannot.
 * @param {Outbox} outbox @param {State} state */
function sendForKey(outbox, state) {
  const [first] = withoutNotes(outbox.queue.taps);
  if (!first?.actor) return null;
  const actors = actorsOf(baseOf(state).offers, verbOf(first));
  if (!actors.length || actors.includes(first.actor)) return null;
  const actor = actors.length === 1 ? actors[0] : undefined;
  return button(`Send for ${actor ?? "another…"}`, () => outbox.releaseFor(actor));
}

/** @param {Outbox} outbox @param {State} state @param {Hold} hold */
function refusalParts(outbox, state, { why, ids, ruling, line: sent }) {
  const { taps, base } = outbox.queue;
  const refused = taps.filter((tap) => ids.includes(tap.id));
  const line = sent ?? refused[0]?.line ?? "";
  const count = rollOf(base.offers, refused[0]?.actor)?.count ?? refused.length;
  function split() {
    outbox.mark(refused.slice(count), { actor: undefined });
    outbox.release();
  }
  const keys = [
    sendForKey(outbox, state),
    addDieKey(outbox, refused),
    refused.length > count && button(`Only the first ${count}`, split),
    ruling && button("It happened anyway", () => outbox.replace(refused, ruling)),
    button("Change…", () => mendDialog(outbox, state, refused, line)),
    button("Skip it", () => outbox.replace(refused)),
    taps.length > refused.length && button("Drop all", () => outbox.replace(withoutNotes(taps))),
  ];
  return { why, keys: h("div", { class: "row" }, keys) };
}

/** Only what the table has already can be skipped, so that no die is lost.
 * @param {Outbox} outbox @param {State} state @param {Hold} hold @param {Told[]} entries */
function outdatedParts(outbox, state, { why }, entries) {
  const taps = withoutNotes(outbox.queue.taps);
  const { offers } = baseOf(state);
  const first = firstEntry(taps, offers);
  const { undo, die, actor, doubt } = taps[0] ?? {};
  const couldFit = why === doubt || !(undo || (die && actor && !rollOf(offers, actor)));
  const repeated = repeatedBy(taps, entries.slice(outbox.queue.base.at));
  const hasMore = repeated.taps.length > 0 && repeated.taps.length < taps.length;
  const later = entries.slice(repeated.at);
  const isAll = entries.length === state.at && later.every(({ entry }) => partsOf(entry).verb === "note");
  const keys = [
    couldFit && button("Send mine", () => outbox.release()),
    sendForKey(outbox, state),
    hasMore && button("Skip those", () => outbox.skip({ ...repeated, isAll }, state)),
    undo && taps.length > 1 && button("Skip the undo", () => outbox.replace(taps.slice(0, 1))),
    button("Drop mine", () => outbox.replace(taps)),
  ];
  const words = [
    why,
    hasMore ? `It has “${tapsText(repeated.taps)}” already.` : `Its last entry is “${state.last?.entry ?? "none"}”.`,
    couldFit && first?.line && `Yours would start with “${first.line}”.`,
  ];
  return { why: words.filter(Boolean).join(" "), keys: h("div", { class: "row" }, keys) };
}

/** Taps that several could have made. The keypad asks about a roll that is still being tapped in.
 * @param {Outbox} outbox */
function questionParts(outbox) {
  const { queue } = outbox;
  const { taps: [first] = [], actors = [] } = firstPlay(queue) ?? {};
  if (!first || actors.length < 2 || draftOf(queue)[0]?.id === first.id) return null;
  const why = first.die ? `Whose roll starts with ${first.die}?` : `Who entered “${first.words}”?`;
  return { why, keys: nameKeys(actors, (actor) => outbox.mark([first], { actor })) };
}

/** @param {Outbox} outbox @param {State} state @param {Told[]} entries */
export function heldView(outbox, state, entries) {
  const { queue } = outbox;
  const heldParts = isOutdated(queue) ? outdatedParts : refusalParts;
  const parts = queue.hold ? heldParts(outbox, state, queue.hold, entries) : questionParts(outbox);
  if (!parts) return null;
  const taps = h("p", { class: "taps" }, "Not recorded: ", h("b", {}, tapsText(queue.taps)));
  return [h("div", { class: "why" }, taps, h("p", { role: "alert" }, parts.why)), parts.keys];
}

/** A phone that is cut off does not see the turns that another records, so it may have the wrong player.
 * @param {Outbox} outbox @param {State} state @param {string} owner */
function ownerDialog(outbox, { players, left }, owner) {
  const { show, close, complain } = openDialog("Whose taps are these?");
  const { taps } = outbox.queue;
  /** @param {string} actor */
  function give(actor) {
    if (withoutNotes(outbox.queue.taps)[0]?.id !== withoutNotes(taps)[0]?.id) {
      return complain(`They have just been sent for ${owner}. Close this, and use Undo.`);
    }
    close();
    outbox.handOver(actor);
  }
  const present = players.filter((name) => !left.includes(name));
  show(
    h("p", { class: "quote" }, tapsText(taps)),
    nameKeys(present, give, (name) => ({ "aria-pressed": name === owner })),
  );
}

/** @param {Outbox} outbox @param {State} state @param {string} why */
export function unsentView(outbox, state, why) {
  const { taps } = outbox.queue;
  const owner = ownerOf(taps) ?? "";
  const change = state.players.includes(owner) && button(`Not ${owner}?`, () => ownerDialog(outbox, state, owner));
  const unsent = taps.length > 0 && h("p", { class: "taps" }, "Unsent: ", h("b", {}, tapsText(taps)));
  const meanwhile = state.archived ? "These taps wait until then." : "Keep tapping.";
  const advice = taps.length ? meanwhile : "This table may be out of date.";
  return [
    unsent && h("div", { class: "cut-off" }, h("div", { class: "why latest" }, unsent), change),
    h("p", {}, `${why} ${advice}`),
  ];
}
