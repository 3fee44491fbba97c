// Renaming a player in every game, which merges two spellings of one name.

import { get, PATIENCE, post } from "../base/api.js";
import { openDialog } from "../base/dialog.js";
import { button, h } from "../base/dom.js";
import { go } from "../base/places.js";
import { lineForm } from "../entry/forms.js";
import { hint } from "./figures.js";

/** @param {string} player */
export function renameDialog(player) {
  const { show, close, attempt, signal } = openDialog(`Merge or rename ${player}`);
  const wait = { signal, patience: PATIENCE.long };

  /** @param {string} name */
  async function rename(name) {
    await post("players/rename", { player, name }, wait);
    close();
    go({ view: "season", player: name });
  }

  attempt(async () => {
    /** @type {Standings} */
    const { standings } = await get("standings", {}, wait);
    const others = standings.filter((row) => row.player !== player).sort((a, b) => a.player.localeCompare(b.player));
    const submit = (/** @type {string} */ name) => attempt(() => rename(name));
    /** A tap on a name only fills it in, since a merge has no undo. @param {string} name */
    function draw(name) {
      const keys = others.map((row) =>
        button(row.player, () => draw(row.player), { "aria-pressed": row.player === name }),
      );
      show(
        hint(`If ${player} is another spelling of someone, tap that name. Or type a new one.`),
        h("div", { class: "actions" }, keys),
        lineForm("Name in every game", name ? "Merge" : "Rename", submit, name),
        hint("Two players who are merged can be parted again only one game at a time."),
      );
    }
    draw("");
  });
}
