// A branch's history: what each write changed, and the ways back.

import { changesView } from "../base/changes.js";
import { button, fill, h, section, titled } from "../base/dom.js";
import { restoreDialog, revertDialog } from "../entry/correct.js";

const WRITES_A_PAGE = 100;

/** @param {State} state @param {Write} write @param {Write[]} history */
function waysBack(state, { seq, ago, changes, effect }, history) {
  const wasRemoval = changes.every(({ added }) => !added.length);
  const since = {
    stands: button(wasRemoval ? "Put it back" : "Take it back", () => revertDialog(state, seq)),
    reverted: h("small", {}, wasRemoval ? "It is back in the game." : "It has been undone."),
    overwritten: h("small", {}, "It has been corrected again."),
  };
  const mayGoBack = history.at(-1)?.seq === Number.parseInt(state.head, 10) && history[0]?.seq !== seq;
  const goBack = button("Go back in time to before this…", () => restoreDialog(state, ago + 1), { class: "quiet" });
  return [effect && since[effect], mayGoBack && goBack];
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
