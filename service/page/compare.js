// Two lines side by side.

import { field, fill, h, problem, resultText, section } from "./dom.js";
import { go, linkTo } from "./places.js";
import { seatsView, toldView } from "./table.js";

const ENTRIES_COMPARED = 300;

/** @param {Source} source @param {string} branch @param {number} from */
async function lineColumn(source, branch, from) {
  const [frame, story] = await Promise.all([source.frame(branch), source.story(branch)]);
  const entries = story.turns.flatMap((turn) => turn.entries).slice(from - 1, from - 1 + ENTRIES_COMPARED);
  const items = entries.map((told) =>
    h(
      "li",
      {},
      h("a", { href: linkTo({ game: source.game, branch, view: "replay", at: String(told.at) }) }, toldView(told)),
    ),
  );
  const list = items.length
    ? h("ol", { class: "entries" }, items)
    : h("p", { class: "hint" }, "It has no entries of its own.");
  return section(`${branch}: ${resultText(frame)}`, h("div", { class: "felt" }, seatsView(frame, true)), list);
}

/** @param {Source} source @param {Place} place @param {boolean} isLeftFixed an exported file compares with main @returns {View} */
export function compareView(source, place, isLeftFixed = false) {
  const node = h("main", { class: "compare" });
  async function refresh() {
    const branches = await source.branches();
    const right = branches.find(({ name }) => name === place.branch && name !== "main") ?? branches.at(-1);
    if (!right || branches.length < 2)
      return fill(
        node,
        h("p", { class: "empty" }, "This game has one line so far. “What if?” in the replay starts another."),
      );
    const left = (isLeftFixed ? null : (place.other ?? right.origin)) ?? "main";
    const diff = await source.diff(left, right.name);
    const columns = await Promise.all(
      [left, right.name].map((name) => lineColumn(source, name, diff.parts_at ?? Number.POSITIVE_INFINITY)),
    );
    /** @param {"other" | "branch"} side @param {string} chosen */
    function picker(side, chosen) {
      const options = branches.map(({ name }) => h("option", { value: name, selected: name === chosen }, name));
      const pick = () =>
        go({ game: source.game, view: "compare", other: left, branch: right?.name, [side]: select.value });
      const select = h(
        "select",
        { onchange: pick, disabled: isLeftFixed && side === "other" },
        side === "branch" ? options.slice(1) : options,
      );
      return field(side === "other" ? "Compare" : "with", select);
    }
    const rows = diff.differences.map(({ words: [what, ...sides] }) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, what),
        sides.map((text) => h("td", {}, text)),
      ),
    );
    const heading = h(
      "tr",
      {},
      ["What differs", left, right.name].map((text) => h("th", { scope: "col" }, text)),
    );
    const table = rows.length
      ? h("table", {}, h("thead", {}, heading), h("tbody", {}, rows))
      : h("p", {}, "The tables are the same.");
    return fill(
      node,
      h("div", { class: "pair" }, picker("other", left), picker("branch", right.name)),
      section(diff.parts_at ? `The lines part at @${diff.parts_at}` : "The lines have the same entries", table),
      h("div", { class: "pair" }, columns),
    );
  }
  refresh().catch((error) => fill(node, problem(error)));
  return { node, refresh };
}
