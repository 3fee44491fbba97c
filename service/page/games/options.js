// A rule set's options, as fields and in words.

import { field, h, titled } from "../base/dom.js";

/** Words for the choices that the page knows, and where it starts from if that is not the default. */
const WORDS = new Map([
  ["wins highest", "The highest score"],
  ["wins lowest", "The lowest score"],
  ["wins together", "All together, or nobody"],
  ["wins named", "Whoever is named at the end"],
  ["dice none", "Not by their total"],
]);
const LABELS = new Map([
  ["wins", "Who wins"],
  ["dice", "Dice to note"],
  ["rows", "Rows"],
  ["to", "Play to"],
  ["rounds", "Rounds"],
  ["row-sum", "A row adds up to"],
  ["money", "Money"],
  ["dealer", "Show the dealer"],
  ["counts", "Counts in the season"],
]);
const SUGGESTED = new Map([["dice", ["none", "2d6", "3d6", "d6", "d20"]]]);
const STARTS = new Map([["wins", "highest"]]);

/** @param {HouseRules[string] | undefined} value */
export const optionText = (value) => (typeof value === "boolean" ? (value ? "yes" : "no") : String(value));

/** @param {RuleOption} option @param {HouseRules[string]} value */
export function optionField({ name, least, most, meaning, choices, lists, pattern }, value) {
  const label = LABELS.get(name) ?? name;
  const title = LABELS.get(name) ?? titled(name);
  if (lists || pattern) return field(lists ? label : title, h("input", { name, value, autocomplete: "off" }), meaning);
  if (typeof value === "string") {
    const words = [...new Set([...(choices.length ? choices : (SUGGESTED.get(name) ?? [])), value])];
    const items = words.map((word) =>
      h("option", { value: word, selected: word === value }, WORDS.get(`${name} ${word}`) ?? word),
    );
    return field(title, h("select", { name }, items), LABELS.has(name) ? "" : meaning);
  }
  if (typeof value === "number") {
    return field(label, h("input", { name, type: "number", min: least, max: most, value, required: true }), meaning);
  }
  const box = h("input", { name, type: "checkbox", checked: value });
  return h("label", { class: "check" }, box, h("span", {}, h("b", {}, label), h("small", {}, meaning)));
}

/** A browser cannot point at a wrong value that is folded away, and would just not start the game.
 * @param {HTMLDetailsElement} details */
function opensOnAMistake(details) {
  /** @param {Event} event */
  function open({ target }) {
    for (const fold of [details, ...details.querySelectorAll("details")]) {
      if (target instanceof Node && fold.contains(target)) fold.open = true;
    }
  }
  details.addEventListener("invalid", open, true);
  return details;
}

/** The fields for a rule set's options. Options that are words say how a game is played, so they are always shown.
 * The rest are folded away as house rules, with the rulebook's own numbers folded away inside those.
 * @param {RuleSet} set @param {HouseRules} last those of the last such game */
export function optionFields(set, last) {
  /** @param {RuleOption} option */
  function control(option) {
    const { name } = option;
    return optionField(option, last[name] ?? set.house_rules[name] ?? STARTS.get(name) ?? option.default);
  }
  const rules = set.options.filter((option) => typeof option.default !== "string" || option.lists);
  const changed = rules.filter((option) => (last[option.name] ?? option.default) !== option.default);
  const kept = changed.map(({ name }) => `${name} ${optionText(last[name])}`).join(", ");
  const saved = Object.entries(set.house_rules).map(([name, value]) => `${name} ${optionText(value)}`);
  const usual = saved.length > 0 ? `House rules: ${saved.join(", ")}` : "House rules";
  const summary = h("summary", {}, kept ? `House rules, as last time: ${kept}` : usual);
  const tacit = rules.filter((option) => option.tacit);
  const inSight = rules.filter((option) => !option.tacit);
  const more = tacit.length > 0 && h("details", {}, h("summary", {}, "More"), tacit.map(control));
  const folded = set.refereed
    ? [summary, inSight.map(control), more]
    : [h("summary", {}, "Change the pad"), h("div", { class: "stack" }, rules.map(control))];
  const words = set.options.filter((option) => !rules.includes(option));
  return [words.map(control), rules.length > 0 && opensOnAMistake(h("details", {}, folded))];
}

/** @param {HTMLElement} node @returns {HouseRules} */
export function optionsIn(node) {
  const boxes = /** @type {HTMLInputElement[]} */ ([...node.querySelectorAll("input, select")]);
  return Object.fromEntries(boxes.map((box) => [box.name, box.type === "checkbox" ? box.checked : box.value]));
}

/** A pad's settings in a few words. @param {HouseRules} options */
export function padText({ wins, rows, to, rounds, money }) {
  const way = { highest: "highest wins", lowest: "lowest wins", together: "all win or lose" }[String(wins)];
  const parts = [rows ? String(rows).replaceAll("/", ", ") : rounds && `${rounds} rounds`, to && `to ${to}`];
  return [...parts, money ? "buy-ins and cash-outs" : (way ?? "the table names the winner")].filter(Boolean).join("; ");
}
