// The list of a line's entries, turn by turn.

import { button, fill, h, section } from "../base/dom.js";
import { toldView } from "../base/table.js";
import { verdictTag } from "./grades.js";
import { endOfTurn } from "./playhead.js";

/** @import { Playhead } from "./playhead.js" */

const TURNS_AROUND = 150;

/** A very long game lists only the turns near the position. @param {Playhead} playhead @param {AbortSignal} signal */
export function movesView(playhead, signal) {
  const list = h("div", { class: "moves" });
  let listed = { head: "", from: 0, to: 0 };

  /** @param {Told} told */
  function item(told) {
    const visit = button(toldView(told, playhead.line.findings), () => playhead.visit(told.at), {
      "data-at": told.at,
      tabindex: -1,
    });
    return h("li", {}, visit);
  }

  /** @param {string} label @param {number} at */
  const further = (label, at) => button(label, () => playhead.go(at), { class: "quiet" });

  function drawList() {
    const { turns, end } = playhead.line;
    const near = turns.findIndex((turn) => endOfTurn(turn) >= playhead.at);
    const shown = turns.slice(Math.max(0, near - TURNS_AROUND), near + TURNS_AROUND);
    const [from, to] = [(shown[0]?.entries[0]?.at ?? 1) - 1, shown.at(-1)?.entries.at(-1)?.at ?? 0];
    listed = { head: end.head, from, to };
    const blocks = shown.map((turn) => [
      h("h3", {}, turn.title, turn.round > 0 && h("small", {}, `round ${turn.round}`)),
      h("ol", { class: "entries" }, turn.entries.map(item)),
    ]);
    fill(
      list,
      from > 0 && further("Earlier entries", from - 1),
      blocks.length ? blocks : h("p", { class: "hint" }, "Nothing has been recorded yet."),
      to < playhead.last && further("Later entries", to + 1),
    );
    drawGrades();
  }

  /** Add the verdicts without replacing the list's buttons, so that a review's arrival loses no tap and no scroll. */
  function drawGrades() {
    for (const old of list.querySelectorAll(".grade, .verdict")) old.remove();
    for (const choice of playhead.review?.choices ?? []) {
      list.querySelector(`[data-at="${choice.at}"]`)?.append(verdictTag(choice));
    }
  }

  function center() {
    const current = list.querySelector("[aria-current]");
    list.scrollTop = current instanceof HTMLElement ? current.offsetTop - list.clientHeight / 2 : 0;
  }

  playhead.addEventListener("review", drawGrades, { signal });
  playhead.watch(() => {
    const { at, line } = playhead;
    if (line.end.head !== listed.head || at < listed.from || at > listed.to) drawList();
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    list.querySelector(`[data-at="${at}"]`)?.setAttribute("aria-current", "step");
    requestAnimationFrame(center);
  }, signal);
  return section("Entries", list);
}
