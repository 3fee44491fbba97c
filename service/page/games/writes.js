// A branch's history: what each write changed, and the ways back.

import { button, fill, h, section, titled } from "../base/dom.js";
import { putBackSheet, restoreSheet } from "../entry/correct.js";
import { changesView } from "../replay/audit.js";

const WRITES_A_PAGE = 100;

/** Where a position is once later writes have put entries in and taken them out.
 * @param {number} at @param {Write[]} later */
function positionAfter(at, later) {
  let now = at;
  for (const { changes } of later) {
    const before = changes.filter((change) => change.at > 0 && change.at <= now);
    now += before.reduce(
      (sum, { at: from, added, removed }) => sum + added.length - Math.min(removed.length, now - from + 1),
      0,
    );
  }
  return now;
}

/** @param {State} state @param {Write} write @param {Write[]} history */
function waysBack(state, { seq, ago, changes }, history) {
  const [change, ...others] = changes;
  const later = history.filter((write) => write.seq > seq);
  const wasRemoval = change && change.at > 0 && !change.added.length && !others.length;
  const isBack = later.some(
    (write) =>
      write.why !== "record" &&
      write.changes.some(({ added }) => change?.removed.every((line) => added.includes(line))),
  );
  const putBack = () =>
    change && putBackSheet(state.game, state.branch, positionAfter(change.at - 1, later), change.removed);
  const isCurrent = history.at(-1)?.seq === Number.parseInt(state.head, 10);
  return [
    wasRemoval && (isBack ? h("small", {}, "It was put back.") : button("Put it back", putBack)),
    isCurrent && history[0]?.seq !== seq && button("Go back to before this", () => restoreSheet(state, ago + 1)),
  ];
}

/** @param {boolean} mayRecord */
export function writesView(mayRecord) {
  const list = h("ol", { class: "writes" });
  const everything = h("input", { type: "checkbox" });
  let mostShown = WRITES_A_PAGE;

  /** @param {State} state @param {Write[]} history oldest first */
  function show(state, history) {
    /** @param {Write} write */
    function item(write) {
      const time = new Date(write.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
      const keys = mayRecord && h("div", { class: "actions" }, waysBack(state, write, history));
      return h("li", {}, h("b", {}, titled(write.why)), " ", h("small", {}, time), changesView(write.changes), keys);
    }
    const showMore = () => {
      mostShown += WRITES_A_PAGE;
      show(state, history);
    };
    const wanted = history.filter(({ why }) => everything.checked || why !== "record").reverse();
    everything.onchange = () => show(state, history);
    fill(
      list,
      wanted.slice(0, mostShown).map(item),
      wanted.length > mostShown && h("li", {}, button("Show more", showMore)),
    );
  }

  return { node: section("History", h("label", { class: "check" }, everything, "Show each entry too"), list), show };
}
