// What the lab's form holds, and the playtest that it asks for.

import { own } from "../base/grid.js";

/** `options` has only what differs from the rule set's own. `beside` is "", PUBLISHED or another rule set's name.
 * @typedef {{ rules: string, players: number, options: HouseRules, sweeps: Record<string, string>, beside: string,
 *   bot: string, games: number, seed: number, keep: number }} Plan */

/** No rule set's name has a space. */
export const PUBLISHED = "as published";
export const PLAYERS = "players";
const USUAL_PLAYERS = 4;
const MOST_PLAYERS = 99;

/** The number of players, as one more option. @param {RuleSet} set @returns {RuleOption} */
export function playersOption(set) {
  const [least = 1, last] = (set.players.match(/\d+/g) ?? []).map(Number);
  const most = last ?? (set.players.endsWith("more") ? MOST_PLAYERS : least);
  const usual = Math.min(Math.max(USUAL_PLAYERS, least), most);
  return { name: PLAYERS, default: usual, meaning: set.players, least, most, choices: [], tacit: false, lists: "" };
}

/** A whole plan for `set`, with as much of `old` as fits: the rules may have changed since it was made.
 * @param {RuleSet} set @param {RuleSet[]} sets @param {Partial<Plan>} old @returns {Plan} */
export function planFor(set, sets, old = {}) {
  const seats = playersOption(set);
  const usual = new Map(set.options.map((option) => [option.name, option.default]));
  const options = Object.entries(old.options ?? {}).filter(([name, is]) => usual.has(name) && usual.get(name) !== is);
  const sweeps = Object.entries(old.sweeps ?? {}).filter(([name]) => usual.has(name) || name === PLAYERS);
  const besides = [PUBLISHED, ...sets.filter((other) => other !== set).map(({ name }) => name)];
  return {
    rules: set.name,
    players: Math.min(Math.max(old.players ?? Number(seats.default), seats.least), seats.most),
    options: Object.fromEntries(options),
    sweeps: Object.fromEntries(sweeps),
    beside: besides.find((name) => name === old.beside) ?? "",
    bot: old.bot ?? "default",
    games: old.games ?? 2000,
    seed: old.seed ?? 0,
    keep: old.keep ?? 0,
  };
}

/** @param {Trial} trial @returns {Partial<Plan>} */
export function planIn({ rules, players, options, versus, against, sweeps, bot, games, seed, keep }) {
  const beside = against ?? (Object.keys(versus).length ? PUBLISHED : "");
  return { rules, players: players ?? undefined, options, sweeps, beside, bot: bot ?? undefined, games, seed, keep };
}

/** @param {Plan} plan @param {RuleSet} set @returns {Trial} */
export function trialOf({ rules, players, options, sweeps, beside, bot, games, seed, keep }, set) {
  const other = Object.keys(sweeps).length ? "" : beside;
  const changed = set.options.filter(({ name }) => Object.hasOwn(options, name) && !Object.hasOwn(sweeps, name));
  return {
    rules,
    players: Object.hasOwn(sweeps, PLAYERS) ? null : players,
    options: Object.fromEntries(changed.map((option) => [option.name, own(options, option.name) ?? option.default])),
    versus: other === PUBLISHED ? Object.fromEntries(changed.map((option) => [option.name, option.default])) : {},
    against: other && other !== PUBLISHED ? other : null,
    sweeps: { ...sweeps },
    bot: bot === "default" ? null : bot,
    bots: [],
    games,
    seed,
    keep,
  };
}

/** Values to start a sweep from. A number gets three, a third of itself apart.
 * @param {RuleOption} option @param {HouseRules[string]} value */
export function valuesAround({ least, most, choices }, value) {
  if (typeof value === "boolean") return "no,yes";
  if (typeof value === "string") return choices.join(",") || value;
  const rough = Math.max(1, Math.abs(value) / 3);
  const step = Number(rough.toPrecision(1));
  const near = [0, -1, 1, -2, 2].map((steps) => value + steps * step).filter((each) => least <= each && each <= most);
  const values = near.length > 1 ? near.slice(0, 3) : [...new Set([least, value, most])];
  return values.sort((a, b) => a - b).join(",");
}
