// The viewer as an exported file has it, reading the game from the file itself.

import { auditView } from "./audit.js";
import { compareView } from "./compare.js";
import { h } from "./dom.js";
import { gameBar, route } from "./places.js";
import { Viewer } from "./replay.js";

const exported = JSON.parse(document.getElementById("game")?.textContent ?? "");
const exportedLines = new Map(exported.lines);

/** @type {Source} */
const fileSource = {
  game: exported.game,
  async frame(branch, at) {
    const { state, frames } = exportedLines.get(branch);
    const [turn, seats, panels] = frames[at ?? state.length];
    const part = (/** @type {number} */ index) => exported.parts[index];
    return { ...state, ...turn, at: at ?? state.length, seats: seats.map(part), panels: panels.map(part) };
  },
  story: async (branch) => exportedLines.get(branch).story,
  branches: async () => exported.branches,
  diff: async (_left, right) => exportedLines.get(right).diff,
  audit: async () => exported.audit,
};

route((asked) => {
  const isKnown = exportedLines.has(asked.branch);
  const place = {
    view: "replay",
    ...(isKnown ? asked : { branch: exported.branch, at: String(exported.at) }),
    game: exported.game,
  };
  const tabs = [
    ["replay", "Replay"],
    ["compare", "Compare"],
    ["audit", "Audit"],
  ];
  const replay = () => new Viewer(fileSource, place.branch, place.at).view();
  const view =
    place.view === "audit"
      ? auditView(fileSource)
      : place.view === "compare"
        ? compareView(fileSource, place, true)
        : replay();
  return { ...view, node: h("div", {}, gameBar(place, tabs, false), view.node) };
});
