// A playtest's settings in words.

import { optionText } from "../games/options.js";

/** @param {[string, HouseRules[string]][]} settings */
const settingsText = (settings) => settings.map(([name, value]) => `${name} ${optionText(value)}`).join(" and ");

/** Every setting is there, and options are sorted, so two playtests are the same if their words are.
 * @param {Trial} trial */
export function trialText({ rules, players, options, versus, against, sweeps, bot, bots, games, seed, keep }) {
  const [changed, compared] = [options, versus].map((values) => settingsText(Object.entries(values).sort()));
  const swept = settingsText(Object.entries(sweeps));
  const parts = [
    players ? `${rules} for ${players} players` : rules,
    changed && `with ${changed}`,
    compared && `compared with ${compared}`,
    against && `against ${against}`,
    swept && `trying ${swept}`,
    bot && `the bot ${bot}`,
    bots.length > 0 && `the bots ${bots.join(" and ")}`,
    games && `${games} games`,
    seed && `seed ${seed}`,
    keep && `keeping ${keep}`,
  ];
  return parts.filter(Boolean).join(", ");
}
