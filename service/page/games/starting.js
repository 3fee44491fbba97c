// Starting a game, or a rematch.

import { freeName, gamePath, get, insist, newKey, PATIENCE, post } from "../base/api.js";
import { openDialog } from "../base/dialog.js";
import { go } from "../base/places.js";
import { newGameForm } from "./setup.js";

/** As this device's calendar has it. Sweden writes dates as 2026-03-06. */
const today = () => new Date().toLocaleDateString("sv");

/** The same players and rules again. Every phone that asks gets the same game.
 * @param {string} game @param {{ head?: string, signal?: AbortSignal }} seen @param {Place} place where it opens */
export async function rematch(game, { head, signal }, place = { view: "record" }) {
  const state = await post(gamePath(game, "rematch"), { date: today(), head }, { signal, patience: PATIENCE.quick });
  go({ game: state.game, ...place });
}

/** @param {GameInfo[]} games newest first @param {string} [rules] the rule set, if it has been chosen */
export function newGameDialog(games, rules) {
  const { show, attempt, complain, signal } = openDialog("New game");
  /** @param {(wait: Wait) => Promise<any>} request */
  const ask = (request) => insist((patience) => request({ signal, patience }), signal, complain);

  /** A request that is repeated keeps its name and key, so it starts one game.
   * @param {string} stem @param {{ seat?: string }} header */
  async function start(stem, header) {
    const taken = (await ask((wait) => get("games", { archived: true }, wait))).games;
    const body = { ...header, date: today(), name: freeName(stem, taken), key: newKey() };
    const { game } = await ask((wait) => post("games", body, wait));
    go({ game, view: header.seat ? "play" : "record", seat: header.seat });
  }

  attempt(async () => {
    const [sets, setups] = await Promise.all(["rules", "setups"].map((path) => ask((wait) => get(path, {}, wait))));
    show(newGameForm(sets, setups, games, (stem, header) => attempt(() => start(stem || today(), header)), rules));
  });
}
