// Starting a game, or a rematch.

import { freeName, gamePath, get, insist, newKey, PATIENCE, post } from "../base/api.js";
import { field, fill, form, h } from "../base/dom.js";
import { go } from "../base/places.js";
import { sheet } from "../base/sheet.js";

/** As this device's calendar has it. Sweden writes dates as 2026-03-06. */
const today = () => new Date().toLocaleDateString("sv");

/** The same players and rules again. Every phone that asks gets the same game.
 * @param {string} game @param {AbortSignal} [signal] */
export async function rematch(game, signal) {
  const state = await post(gamePath(game, "rematch"), { date: today() }, { signal, patience: PATIENCE.quick });
  go({ game: state.game, view: "record" });
}

/** @param {RuleOption} option @param {HouseRules[string]} value */
function optionControl({ name, least, most, meaning }, value) {
  if (typeof value !== "boolean") {
    return field(name, h("input", { name, type: "number", min: least, max: most, value, required: true }), meaning);
  }
  const box = h("input", { name, type: "checkbox", checked: value });
  return h("label", { class: "check" }, box, h("span", {}, h("b", {}, name), h("small", {}, meaning)));
}

/** As in "rounds 6, debt yes": the options that are not their defaults. @param {RuleSet} set @param {HouseRules} options */
export function houseRulesText(set, options) {
  const changed = set.options.filter((option) => (options[option.name] ?? option.default) !== option.default);
  return changed.map(({ name }) => `${name} ${optionText(options[name])}`).join(", ");
}

/** @param {HouseRules[string] | undefined} value */
export const optionText = (value) => (typeof value === "boolean" ? (value ? "yes" : "no") : String(value));

/** @param {RuleSet} set @param {HouseRules} last those of the last game of this kind */
function houseRulesView(set, last) {
  const controls = set.options.map((option) => optionControl(option, last[option.name] ?? option.default));
  const kept = houseRulesText(set, last);
  const summary = h("summary", {}, kept ? `House rules, as last time: ${kept}` : "House rules");
  return controls.length > 0 && h("details", {}, summary, controls);
}

/** @param {RuleSet[]} sets @param {GameInfo | undefined} latest @param {Map<string, HouseRules>} lastOptions
 * @param {(stem: string, header: object) => unknown} onStart */
function newGameForm(sets, latest, lastOptions, onStart) {
  const options = h("div");
  const about = h("small");
  const choices = sets.map(({ name, title }) => h("option", { value: name, selected: name === latest?.rules }, title));
  const rules = h("select", { onchange: showRules, autofocus: true }, choices);
  const players = h("input", { required: true, value: latest?.players.join(", ") ?? "", placeholder: "Ann, Bob, Cy" });
  const name = h("input", { maxlength: 90, placeholder: "Today's date" });

  function showRules() {
    const chosen = sets[rules.selectedIndex];
    if (!chosen) return;
    fill(about, `${chosen.about} For ${chosen.players} players.`);
    fill(options, houseRulesView(chosen, lastOptions.get(chosen.name) ?? {}));
  }

  function submit() {
    const boxes = [...options.querySelectorAll("input")];
    const values = boxes.map((box) => [box.name, box.type === "checkbox" ? box.checked : box.value]);
    const names = players.value.split(",").filter((player) => player.trim());
    const header = { rules: rules.value, players: names, options: Object.fromEntries(values), date: today() };
    onStart(name.value.trim() || today(), header);
  }

  showRules();
  const fields = [
    field("Game", rules),
    about,
    field("Players", players, "In seat order, with commas between."),
    field("Name", name),
  ];
  return form(submit, fields, options, h("button", { class: "primary" }, "Start"));
}

/** @param {GameInfo[]} games newest first */
export function newGameSheet(games) {
  const { show, attempt, complain, signal } = sheet("New game");
  /** @param {(wait: Wait) => Promise<any>} request */
  const ask = (request) => insist((patience) => request({ signal, patience }), signal, complain);

  /** A request that is repeated keeps its name and key, so it starts one game. @param {string} stem @param {object} header */
  async function start(stem, header) {
    const taken = (await ask((wait) => get("games", { archived: true }, wait))).games;
    const body = { ...header, name: freeName(stem, taken), key: newKey() };
    go({ game: (await ask((wait) => post("games", body, wait))).game, view: "record" });
  }

  /** @param {RuleSet} set @returns {Promise<[string, HouseRules]>} */
  async function lastOptions({ name }) {
    const last = games.find((game) => game.rules === name);
    const state = last && (await ask((wait) => get(gamePath(last.name, "state"), { at: 0 }, wait)).catch(() => null));
    return [name, state?.options ?? {}];
  }

  attempt(async () => {
    /** @type {RuleSet[]} */
    const sets = await ask((wait) => get("rules", {}, wait));
    const options = new Map(await Promise.all(sets.map(lastOptions)));
    show(newGameForm(sets, games[0], options, (stem, header) => attempt(() => start(stem, header))));
  });
}
