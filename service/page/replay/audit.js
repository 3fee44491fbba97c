// A game's audit and seal.

import { changesView } from "../base/changes.js";
import { fill, h, section } from "../base/dom.js";
import { linkTo } from "../base/places.js";

/** @param {FollowedGame} source @param {Child} exports @returns {View} */
export function auditView(source, exports = null) {
  const node = h("main", { class: "narrow" });
  source.follow(async (reading) => {
    const audit = await source.audit({ signal: reading });
    const { ok, seal, rows, problems, rulings, findings, corrections, rules_checked } = audit;
    const but = rulings.length ? ` except for ${rulings.length === 1 ? "1 ruling" : `${rulings.length} rulings`}` : "";
    const asSeen = findings.length ? " as far as the table could see" : "";
    const [heading, verdict] = rules_checked
      ? ["✓ The audit passes", `, and every entry passes the rules${asSeen}${but}.`]
      : [
          "The chain is whole, but the rules were not checked",
          ". The rules came as code that is not trusted, so they did not run.",
        ];
    const faults = problems.map(({ seq, why }) => h("li", {}, seq ? `Row ${seq}: ${why}` : why));
    /** @param {string} branch @param {number} at */
    const link = (branch, at) =>
      h("a", { href: linkTo({ game: source.game, branch, view: "replay", at: String(at) }) }, `${branch} @${at}`);
    const ruled = rulings.map(({ at, branch, entry }) => h("li", {}, link(branch, at), ` ${entry}`));
    const broken = findings.map(({ at, shown_at, why }) =>
      h("li", {}, link("main", at), ` ${why} Entry ${shown_at} showed it.`),
    );
    const mended = corrections.map(({ branch, why, changes }) =>
      h("li", {}, `${why}, on ${branch}`, changesView(changes)),
    );
    /** @param {Child[]} items */
    const list = (items) => (items.length ? h("ul", { class: "bullets" }, items) : h("p", { class: "hint" }, "None."));
    fill(
      node,
      section(
        ok ? heading : "✗ The audit fails",
        ok ? h("p", {}, `The chain of ${rows} rows is whole${verdict}`) : list(faults),
        h("p", { class: "quote" }, "Seal: ", h("code", {}, seal)),
        h(
          "p",
          { class: "hint" },
          "Keep the seal somewhere else. Only then would a cut-off end or a full rewrite show.",
        ),
      ),
      broken.length > 0 && section("Rules broken, as later cards showed", list(broken)),
      ruled.length > 0 && section("Rulings", list(ruled)),
      !ok && exports && h("p", { class: "problem" }, "An export of this game will have the same faults."),
      exports,
      section("Corrections", list(mended)),
    );
  });
  return { node };
}
