// What the scribe sees when taps are held: why, which, and the ways on. Later taps wait behind them.

import { button, h } from "../base/dom.js";
import { sheet } from "../base/sheet.js";
import { entryEditor, wayKeys } from "../entry/editor.js";
import { nameKeys } from "../entry/labels.js";
import { baseOf, draftOf, firstPlay, isOutdated } from "../entry/queue.js";
import { firstEntry, rollOf, tapsText, withoutNotes } from "../entry/taps.js";

/** @typedef {import("../entry/outbox.js").Outbox} Outbox */

/** @param {Outbox} outbox @param {State} state @param {Tap[]} refused @param {string} line */
function mendSheet(outbox, state, refused, line) {
  const { show, close } = sheet("Change what was not recorded");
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

/** @param {Outbox} outbox @param {State} state @param {Hold} hold */
function refusalParts(outbox, state, { why, ids, ruling }) {
  const { taps, base } = outbox.queue;
  const refused = taps.filter((tap) => ids.includes(tap.id));
  const line = firstEntry(refused, base.offers)?.line ?? tapsText(refused);
  const count = rollOf(base.offers, refused[0]?.actor)?.count ?? refused.length;
  function split() {
    outbox.mark(refused.slice(count), { actor: undefined });
    outbox.release();
  }
  const keys = [
    refused.length > count && button(`Only the first ${count}`, split),
    ruling && button("It happened anyway", () => outbox.replace(refused, ruling)),
    button("Change…", () => mendSheet(outbox, state, refused, line)),
    button("Skip it", () => outbox.replace(refused)),
    taps.length > refused.length && button("Drop all", () => outbox.replace(withoutNotes(taps))),
  ];
  return { why, keys: h("div", { class: "row" }, keys) };
}

/** @param {Outbox} outbox @param {State} state @param {Hold} hold */
function outdatedParts(outbox, state, { why }) {
  const taps = withoutNotes(outbox.queue.taps);
  const { offers } = baseOf(state);
  const first = firstEntry(taps, offers);
  const { undo, die, actor } = taps[0] ?? {};
  const couldFit = !undo && !(die && actor && !rollOf(offers, actor));
  const keys = [
    couldFit && button("Send mine", () => outbox.release()),
    first && first.taps.length < taps.length && button("Skip the first", () => outbox.replace(first.taps)),
    button("Drop mine", () => outbox.replace(taps)),
  ];
  const words = [
    why,
    `Its last entry is “${state.last?.entry ?? "none"}”.`,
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

/** @param {Outbox} outbox @param {State} state */
export function heldView(outbox, state) {
  const { queue } = outbox;
  const partsOf = isOutdated(queue) ? outdatedParts : refusalParts;
  const parts = queue.hold ? partsOf(outbox, state, queue.hold) : questionParts(outbox);
  if (!parts) return null;
  const taps = h("p", { class: "taps" }, "Not recorded: ", h("b", {}, tapsText(queue.taps)));
  return [h("div", { class: "why" }, taps, h("p", { role: "alert" }, parts.why)), parts.keys];
}

/** @param {Tap[]} taps @param {string} why */
export function unsentView(taps, why) {
  const unsent = taps.length > 0 && h("p", { class: "taps" }, "Unsent: ", h("b", {}, tapsText(taps)));
  const advice = taps.length ? "Keep tapping." : "This table may be out of date.";
  return h("div", { class: "why latest" }, h("div", {}, unsent, h("p", {}, `${why} ${advice}`)));
}
