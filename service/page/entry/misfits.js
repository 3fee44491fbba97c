// The later entries that a correction upsets, each with what can become of it.

import { button, h } from "../base/dom.js";
import { entryEditor, wayKeys } from "./editor.js";

/** @param {Misfit} misfit */
function fateOf({ how, line, ruling }) {
  const fates = {
    ruling: ruling && `Kept as a ruling: ${ruling}`,
    replace: `Becomes: ${line}`,
    insert: `Comes after: ${line}`,
    delete: "Dropped.",
    cut: "Dropped, with all after it.",
  };
  return fates[how ?? "ruling"];
}

/**
 * @param {(...children: Child[]) => void} show @param {Preview} preview @param {string[]} players
 * @param {Decision[]} later the decisions so far @param {(later: Decision[], isLast?: boolean) => void} propose
 */
export function misfitsView(show, preview, players, later, propose) {
  const { fits, unchecked, misfits } = preview;
  /** @param {Decision} decision */
  const decide = (decision) => propose([...later.filter(({ at }) => at !== decision.at), decision]);

  /** @param {Misfit} misfit @param {string} way */
  function edit(misfit, way) {
    const { at, entry, why, offers } = misfit;
    const ways = { Replace: () => edit(misfit, "Replace"), "Add before": () => edit(misfit, "Add before"), Back: list };
    const editor =
      way === "Replace"
        ? entryEditor({ offers, players }, entry, (line) => decide({ at, how: "replace", line }))
        : entryEditor({ offers, players }, "", (line) => decide({ at, how: "insert", line }));
    show(h("p", { class: "quote" }, `@${at} ${entry}`), h("p", { class: "hint" }, why), wayKeys(ways, way), editor);
  }

  /** @param {Misfit} misfit */
  function item(misfit) {
    const { at, entry, why, ruling, how } = misfit;
    const fate = fateOf(misfit);
    /** @param {string} label @param {Decision["how"]} wanted @param {() => void} action */
    const key = (label, wanted, action = () => decide({ at, how: wanted })) =>
      button(label, action, { "aria-label": `${label} @${at}`, "aria-pressed": (how ?? "ruling") === wanted });
    const keys = [
      ruling && key("Keep", "ruling"),
      key("Change", how === "insert" ? how : "replace", () => edit(misfit, "Replace")),
      key("Drop", "delete"),
      (how === "cut" || (!fate && unchecked > 0)) && key("Drop all from", "cut"),
    ];
    const words = [h("b", {}, `@${at} ${entry}`), h("small", {}, why), h("p", {}, fate || "No ruling can save it.")];
    return h("li", { class: fate ? "card" : "card open" }, h("div", {}, words), h("div", { class: "row" }, keys));
  }

  function list() {
    const some =
      misfits.length === 1 ? "1 later entry no longer fits" : `${misfits.length} later entries no longer fit`;
    const items = h("ol", { class: "misfits" }, misfits.map(item));
    show(
      h("p", { role: "status" }, `${some}. Nothing is saved yet.`),
      items,
      unchecked > 0 &&
        !fits &&
        h("p", { class: "hint" }, `The ${unchecked} after that are checked once it is settled.`),
      button("Save all", () => propose(later, true), { class: "primary save-all", disabled: !fits }),
    );
    items.querySelector(".open")?.scrollIntoView({ block: "center" });
  }

  list();
}
