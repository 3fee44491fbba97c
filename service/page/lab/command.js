// A playtest as the command that gives the same answer.

import { optionText } from "../games/options.js";

/** @param {string} word */
const forShell = (word) => (/^[\w.,=+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** @param {string} flag @param {[string, HouseRules[string]][]} settings */
const repeated = (flag, settings) => settings.flatMap(([name, value]) => [flag, `${name}=${optionText(value)}`]);

/** @param {string} flag @param {string | number | null} value */
const ifGiven = (flag, value) => (value ? [flag, String(value)] : []);

/** Options are sorted, so two playtests are the same if their commands are. @param {Trial} trial */
export function commandOf(trial) {
  const words = [
    ["tablelog", "balance", trial.rules],
    ifGiven("--players", trial.players),
    repeated("--option", Object.entries(trial.options).sort()),
    repeated("--versus", Object.entries(trial.versus).sort()),
    ifGiven("--against", trial.against),
    repeated("--sweep", Object.entries(trial.sweeps)),
    ifGiven("--bot", trial.bot),
    ifGiven("--bots", trial.bots.join(",")),
    ifGiven("--games", trial.games),
    ifGiven("--seed", trial.seed),
    ifGiven("--keep", trial.keep),
  ];
  return words.flat().map(forShell).join(" ");
}
