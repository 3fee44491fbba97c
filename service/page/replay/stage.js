// The entry at the position, and the table after it.

import { hasMoved, insist } from "../base/api.js";
import { fill, h, problem } from "../base/dom.js";
import { sheetGrid } from "../base/grid.js";
import { toldView } from "../base/table.js";
import { tableWithTrick } from "../cards/trick.js";
import { betterView } from "./grades.js";

/** @import { Playhead } from "./playhead.js" */

/** One request is out at a time, so dragging the slider does not queue a table for each position it passes.
 * @param {FollowedGame} source @param {Playhead} playhead @param {AbortSignal} signal */
function tableAtPlayhead(source, playhead, signal) {
  const node = h("div", { class: "table-at" });
  const wanted = () => `${playhead.line.end.head}@${playhead.at}`;
  /** A line that has moved is about to be read again. @param {unknown} error */
  const fail = (error) => hasMoved(error) || fill(node, problem(error));

  /** @param {number} patience @returns {Promise<Frame> | Frame} */
  function frameNow(patience) {
    const { at, line } = playhead;
    return at === line.end.at ? line.end : source.frame(line.branch, at, { signal, patience }, line.end.head);
  }

  async function catchUp() {
    if (node.hasAttribute("aria-busy")) return;
    node.setAttribute("aria-busy", "true");
    let asked = "";
    /** @param {number} patience */
    async function draw(patience) {
      asked = wanted();
      const frame = await frameNow(patience);
      const sheet = frame.sheet?.rows.length ? h("div", { class: "grid-box" }, sheetGrid(frame.sheet, frame)) : null;
      fill(node, frame.warning && problem(frame.warning), tableWithTrick(frame), sheet);
    }
    while (asked !== wanted() && !signal.aborted) await insist(draw, signal, fail).catch(fail);
    node.removeAttribute("aria-busy");
  }

  playhead.watch(catchUp, signal);
  return node;
}

/** @param {FollowedGame} source @param {Playhead} playhead @param {{ actions?: Child, strip?: Child }} extras
 * @param {AbortSignal} signal */
export function stageView(source, playhead, { actions, strip }, signal) {
  const entry = h("p", { "aria-live": "polite" });
  const now = h("div", { class: "now card" }, entry, actions, betterView(playhead, signal));
  playhead.watch(() => {
    const { told, line } = playhead;
    const start = h("span", { class: "told" }, h("span", { class: "entry" }, "The start"), line.end.title);
    fill(entry, told ? toldView(told, line.findings) : start);
  }, signal);
  playhead.addEventListener("visit", () => now.getBoundingClientRect().top < 0 && now.scrollIntoView(), { signal });
  return [now, strip, tableAtPlayhead(source, playhead, signal)];
}
