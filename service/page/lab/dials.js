// One row of the lab's form: an option at one value, or at several.

import { button, fill, h, titled } from "../base/dom.js";
import { repeatsAfter } from "../base/doubletaps.js";
import { own } from "../base/grid.js";
import { optionText } from "../games/options.js";
import { PLAYERS, valuesAround } from "./plan.js";

const MOST_SWEEPS = 2;

/** @param {[value: string, label: string][]} items @param {string} chosen
 * @param {(value: string) => void} onPick @param {Record<string, unknown>} more */
export function menu(items, chosen, onPick, more = {}) {
  const options = items.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  const node = h("select", { onchange: () => onPick(node.value), ...more }, options);
  return node;
}

/** A field for a number. The browser refuses a form with a number out of range, so `onNumber` need not check.
 * @param {number} value @param {(value: number) => void} onNumber @param {Record<string, unknown>} more */
export function numberBox(value, onNumber, more) {
  const oninput = () => Number.isInteger(node.valueAsNumber) && onNumber(node.valueAsNumber);
  const node = h("input", { type: "number", value, required: true, oninput, ...more });
  return node;
}

/** @param {RuleOption} option @param {number} value @param {(value: number) => void} onNumber */
function stepper({ name, least, most, default: usual }, value, onNumber) {
  const box = numberBox(value, onNumber, { min: least, max: most, "aria-label": titled(name) });
  // The step grows with the number, since nobody wants to take a goal of 10,000 to 10,001.
  const step = 10 ** Math.max(0, String(Math.abs(Number(usual))).length - 2);
  /** @param {number} by */
  function move(by) {
    const from = Number.isInteger(box.valueAsNumber) ? box.valueAsNumber : Number(usual) - by;
    box.valueAsNumber = Math.min(Math.max(from + by, least), most);
    onNumber(box.valueAsNumber);
  }
  return [
    button("−", () => move(-step), { "aria-label": `Lower ${name}`, ...repeatsAfter(0) }),
    box,
    button("+", () => move(step), { "aria-label": `Raise ${name}`, ...repeatsAfter(0) }),
  ];
}

/** @param {string} value @param {(value: string) => void} onText @param {string} label */
function textBox(value, onText, label) {
  const plain = { autocapitalize: "off", autocomplete: "off", spellcheck: "false" };
  const oninput = () => onText(node.value.trim());
  const node = h("input", { value, required: true, "aria-label": label, oninput, ...plain });
  return node;
}

/** @param {RuleOption} option @param {HouseRules[string]} value @param {(value: HouseRules[string]) => void} onValue */
function control(option, value, onValue) {
  const label = titled(option.name);
  if (typeof value === "number") return stepper(option, value, onValue);
  if (typeof value === "string" && !option.choices.length) return textBox(value, onValue, label);
  const words = typeof value === "boolean" ? ["no", "yes"] : option.choices;
  /** @param {string} word */
  const onPick = (word) => onValue(typeof value === "boolean" ? word === "yes" : word);
  return menu(
    words.map((word) => [word, word]),
    optionText(value),
    onPick,
    { "aria-label": label },
  );
}

/** It edits `plan` in place. `refresh` is for after any edit, since other rows may have used up the sweeps.
 * @param {RuleOption} option @param {import("./plan.js").Plan} plan @param {() => void} onEdit */
export function dial(option, plan, onEdit) {
  const { name } = option;
  const controls = h("div", { class: "dial-controls" });
  const usual = h("small", { class: "tag" }, `usually ${optionText(option.default)}`);
  const hint = h("small");
  const several = button("Try several", toggle, { class: "quiet", "aria-label": `Try several: ${name}` });
  const current = () => (name === PLAYERS ? plan.players : (own(plan.options, name) ?? option.default));
  const isSwept = () => Object.hasOwn(plan.sweeps, name);

  /** @param {HouseRules[string]} value */
  function setValue(value) {
    if (name === PLAYERS) plan.players = Number(value);
    else if (value === option.default) delete plan.options[name];
    else plan.options[name] = value;
    onEdit();
  }

  /** @param {string} values */
  function setSweep(values) {
    plan.sweeps[name] = values;
    onEdit();
  }

  function toggle() {
    if (isSwept()) delete plan.sweeps[name];
    else plan.sweeps[name] = valuesAround(option, current());
    draw();
    onEdit();
  }

  function draw() {
    const values = own(plan.sweeps, name);
    const label = `Values of ${name}`;
    fill(controls, values === undefined ? control(option, current(), setValue) : textBox(values, setSweep, label));
    const how = typeof option.default === "number" ? "Type values as 4,8,12 or 4..12." : "Put commas between values.";
    fill(hint, isSwept() && how);
  }

  function refresh() {
    several.setAttribute("aria-pressed", String(isSwept()));
    several.disabled = !isSwept() && Object.keys(plan.sweeps).length >= MOST_SWEEPS;
    usual.hidden = isSwept() || !Object.hasOwn(plan.options, name);
  }

  draw();
  const about = h("p", {}, h("b", {}, titled(name)), " ", usual, " ", h("small", {}, option.meaning));
  return { node: h("div", { class: "dial" }, about, controls, several, hint), refresh };
}
