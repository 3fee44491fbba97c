// The later entries that no longer fit after a correction, each with the user's choices for it.

import { button, h } from "../base/dom.js";
import { isCardOffer } from "../cards/deck.js";
import { entryEditor, wayKeys } from "./editor.js";
import { partsOf } from "./rulings.js";

/** An entry has gone from `old` to `line`. If it took its new card from this misfit, the misfit may have the old one.
 * @param {Misfit} misfit @param {string} old @param {string} line */
export function swapFor({ entry, offers }, old, line) {
  const [given, taken] = [old, line].map((each) => partsOf(each).words.join(" "));
  const { actor, verb, words } = partsOf(entry);
  const mayHaveIt = offers.filter(isCardOffer).some((offer) => offer.choices.includes(given ?? ""));
  return mayHaveIt && words.join(" ") === taken ? `${actor}: ${verb} ${given}` : undefined;
}

/** Whether it fits now, or has gone, so that why it did not fit no longer matters. @param {Misfit} misfit */
const isMended = ({ how }) => how !== null && how !== "ruling";

/** @param {Misfit} misfit */
function fateOf({ how, line, ruling }) {
  const fates = {
    ruling: ruling && `Kept as a ruling: ${ruling}`,
    replace: `Becomes: ${line}`,
    insert: `Comes after: ${line?.replaceAll("\n", " / ")}`,
    delete: "Dropped.",
    cut: "Dropped, with all after it.",
  };
  return fates[how ?? "ruling"];
}

/**
 * @param {(...children: Child[]) => void} show @param {Preview} preview @param {string[]} players
 * @param {Decision[]} later the decisions so far @param {(later: Decision[], isLast?: boolean) => void} propose
 * @param {(misfit: Misfit) => string | undefined} swap
 */
export function misfitsView(show, preview, players, later, propose, swap) {
  const { fits, unchecked, misfits } = preview;
  /** @param {number} position */
  const without = (position) => later.filter(({ at }) => at !== position);
  /** @param {Decision} decision */
  const decide = (decision) => propose([...without(decision.at), decision]);

  /** The entries added before a misfit. They accumulate, since it may take several to make it fit.
   * @param {Misfit} misfit */
  const addedBefore = ({ at }) =>
    later.find((each) => each.at === at && each.how === "insert")?.line?.split("\n") ?? [];
  /** @param {Misfit} misfit */
  const isUnfinished = (misfit) => !misfit.how && addedBefore(misfit).length > 0;

  /** @param {Misfit} misfit @param {string} way */
  function edit(misfit, way) {
    const { at, entry, why, offers, offers_after } = misfit;
    const ways = { Replace: () => edit(misfit, "Replace"), "Add before": () => edit(misfit, "Add before"), Back: list };
    const added = addedBefore(misfit);
    const next = added.length ? offers_after : offers; // There are no offers after a refused line.
    /** @param {string[]} lines */
    const addBefore = (lines) => decide({ at, how: "insert", line: lines.join("\n") });
    const dropLast = () => (added.length > 1 ? addBefore(added.slice(0, -1)) : propose(without(at)));
    const editor =
      way === "Replace"
        ? entryEditor({ offers, players }, entry, (line) => decide({ at, how: "replace", line }))
        : [
            added.length > 0 && h("p", {}, `Added so far: ${added.join(" / ")} `, button("Drop the last", dropLast)),
            next && entryEditor({ offers: next, players }, "", (line) => addBefore([...added, line])),
          ];
    show(h("p", { class: "quote" }, `@${at} ${entry}`), h("p", { class: "hint" }, why), wayKeys(ways, way), editor);
  }

  /** @param {Misfit} misfit */
  function item(misfit) {
    const { at, entry, why, ruling, how } = misfit;
    const added = addedBefore(misfit);
    const fate = !isUnfinished(misfit) && fateOf(misfit);
    const lack = added.length ? `It does not fit yet after: ${added.join(" / ")}` : "Change it or drop it.";
    const chosen = added.length ? "insert" : (how ?? "ruling");
    /** @param {string} label @param {Decision["how"]} wanted @param {() => void} action */
    const key = (label, wanted, action = () => decide({ at, how: wanted })) =>
      button(label, action, { "aria-label": `${label} @${at}`, "aria-pressed": chosen === wanted });
    const line = !isMended(misfit) && swap(misfit);
    const keys = [
      line && button("Swap the two", () => decide({ at, how: "replace", line }), { class: "primary" }),
      ruling && key("Keep", "ruling"),
      key("Change", added.length ? "insert" : "replace", () => edit(misfit, added.length ? "Add before" : "Replace")),
      key("Drop", "delete"),
      (how === "cut" || (!fate && unchecked > 0)) && key("Drop all from", "cut"),
    ];
    const words = [h("b", {}, `@${at} ${entry}`), !isMended(misfit) && h("small", {}, why), h("p", {}, fate || lack)];
    return h("li", { class: fate ? "card" : "card open" }, h("div", {}, words), h("div", { class: "row" }, keys));
  }

  function list() {
    const left = misfits.filter((misfit) => !isMended(misfit)).length;
    const some = left === 1 ? "1 later entry no longer fits" : `${left} later entries no longer fit`;
    const items = h("ol", { class: "misfits" }, misfits.map(item));
    show(
      h("p", { role: "status" }, `${left ? some : "Every entry fits now"}. Nothing is saved yet.`),
      items,
      unchecked > 0 &&
        !fits &&
        h("p", { class: "hint" }, `The ${unchecked} after that are checked once it is settled.`),
      button("Save all", () => propose(later, true), { class: "primary save-all", disabled: !fits }),
    );
    items.querySelector(".open")?.scrollIntoView({ block: "center" });
  }

  const unfinished = misfits.find((misfit) => isUnfinished(misfit) && misfit.at === later.at(-1)?.at);
  if (unfinished) edit(unfinished, "Add before");
  else list();
}
