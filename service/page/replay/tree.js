// A game's branches, each under the line that it was made from.

import { h, resultText, section } from "../base/dom.js";
import { linkTo } from "../base/places.js";

/** Find a branch by name, ignoring case. @param {Branch[]} branches @param {string | null | undefined} name */
export const branchNamed = (branches, name) =>
  branches.find((branch) => branch.name.toLowerCase() === name?.toLowerCase());

/** Leave out an archived branch, unless it is `wanted` or another that is shown was made from it.
 * @param {Branch[]} branches oldest first @param {(Branch | undefined)[]} wanted */
export function branchesInUse(branches, ...wanted) {
  const kept = new Set(wanted);
  for (const branch of branches.toReversed()) {
    if (kept.has(branch) || !branch.archived) kept.add(branch).add(branchNamed(branches, branch.origin));
  }
  return branches.filter((branch) => kept.has(branch));
}

/** A link to another line keeps a player in their seat, unless it leads to the real game.
 * @param {FollowedGame} source @param {Branch | undefined} branch */
export const seatOn = ({ seat }, branch) => (branch?.origin || branch?.simulated ? seat : undefined);

/** @param {Branch} branch */
export function originText({ origin, made_at, corrected_at }) {
  const since = corrected_at === null ? "" : `; ${origin} was since corrected at @${corrected_at}`;
  return `from @${made_at}${since}`;
}

/** @param {FollowedGame} source @param {Branch[]} branches @param {string} name the branch on show */
export function treeView(source, branches, name) {
  const current = branchNamed(branches, name);
  const shown = branchesInUse(branches, current);

  /** @param {Branch} branch */
  function item(branch) {
    const { origin, shared, made_at, entries, simulated, archived } = branch;
    // A branch opens on its first entry of its own.
    const at = origin ? String(Math.min(entries, Math.max(made_at, shared + 1))) : undefined;
    const href = linkTo({ game: source.game, branch: branch.name, view: "replay", at, seat: seatOn(source, branch) });
    const about = [origin && originText(branch), resultText(branch), simulated && "simulated", archived && "archived"];
    const link = h("a", { href, "aria-current": branch === current ? "true" : undefined }, branch.name);
    return h("li", {}, link, h("small", {}, about.filter(Boolean).join(" · ")), under(branch));
  }

  /** @param {Branch | undefined} origin @returns {Child} */
  function under(origin) {
    const children = shown.filter((branch) => branchNamed(shown, branch.origin) === origin);
    return children.length > 0 && h("ul", { class: "tree" }, children.map(item));
  }

  return section("Branches", under(undefined));
}
