// Changing a pad's settings after Start, and naming its rows. Each is one correction of the game's options.

import { gamePath, get } from "../base/api.js";
import { field, form, h } from "../base/dom.js";
import { optionsCorrection } from "../entry/correct.js";
import { optionField, optionsIn } from "../games/options.js";

const saveKey = () => h("button", { class: "primary" }, "Save");

/** @param {State} state @param {() => void} onDone */
export function settingsDialog(state, onDone) {
  const { dialog, save } = optionsCorrection("Settings", state, onDone);
  dialog.attempt(async () => {
    /** @type {OwnRules} */
    const { options } = await get(gamePath(state.game, "rules"), { branch: state.branch }, { signal: dialog.signal });
    const fields = options.map((option) => optionField(option, state.options[option.name] ?? option.default));
    const node = form(() => save(optionsIn(node)), fields, saveKey());
    dialog.show(node);
  });
}

/** @param {State} state @param {number} index @param {() => void} onDone */
export function rowNameDialog(state, index, onDone) {
  const { dialog, save } = optionsCorrection(`Name row ${index + 1}`, state, onDone);
  const names = String(state.options.rows ?? "").split("/");
  const typing = { autocomplete: "off", autofocus: true, maxlength: 100, pattern: "[^\\/]*", title: "No slash" };
  const input = h("input", { value: names[index] ?? "", ...typing });
  function rename() {
    names[index] = input.value;
    save({ rows: names.join("/") });
  }
  dialog.show(form(rename, h("div", { class: "row" }, field("Name", input), saveKey())));
}
