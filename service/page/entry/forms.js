// Forms for what has no key: notes, rulings, and the entries of a game with no referee.

import { openDialog } from "../base/dialog.js";
import { field, fill, form, h, titled } from "../base/dom.js";

/** Records something, and fails with the reason if it is refused. @typedef {(press: Press) => Promise<void>} Submit */

/** Make the tap for a filled form. The fields go to the server as they are, and the line only shows them until they
 * are saved.
 * @param {Filled} filled @returns {Press} */
export function formPress(filled) {
  const { actor, verb, fields, players = [], ruling } = filled;
  const words = [verb, ...Object.values(fields), players.join(", "), ruling !== undefined && `! ${ruling}`];
  return { form: filled, line: `${actor}: ${words.filter(Boolean).join(" ")}`.trim() };
}

/** A menu that starts with nothing chosen, unless `chosen` is given.
 * @param {string[]} options @param {string} chosen */
function select(options, chosen = "") {
  const items = options.map((option) => h("option", { value: option, selected: option === chosen }, option));
  const blank = options.length > 1 && !options.includes(chosen) && h("option", { value: "" }, "Choose…");
  return h("select", { required: true }, blank, items);
}

/** A one-line form. @param {string} label @param {string} action @param {(text: string) => unknown} onText */
export function lineForm(label, action, onText, value = "", autofocus = false) {
  const typing = { autocomplete: "off", autocapitalize: "off", autofocus };
  const input = h("input", { value, required: true, maxlength: 9000, ...typing });
  const row = h("div", { class: "row" }, field(label, input), h("button", { class: "primary" }, action));
  return form(() => input.value.trim() && onText(input.value.trim()), row);
}

/** @param {string} title @param {string} label @param {(text: string) => Promise<void>} submit */
export function textDialog(title, label, submit) {
  const { show, close, attempt } = openDialog(title);
  show(lineForm(label, "Save", (text) => attempt(() => submit(text).then(close)), "", true));
}

/** @param {Slot} slot */
function slotField({ name, kind, after, among, closed, optional }) {
  const numbers = kind === "count" ? { inputmode: "numeric", placeholder: optional ? "" : "1" } : {};
  const list = among.length > 0 && `among-${name}`;
  const control = closed ? select(among) : h("input", { required: !optional, autocomplete: "off", list, ...numbers });
  const label = titled(after || name) + (optional ? " (optional)" : "");
  const node =
    kind === "points"
      ? field("Points to add", control, "-5 takes 5 away, and =40 sets the score to 40.")
      : field(label, control);
  const known = among.map((value) => h("option", { value }));
  return { name, control, node: [node, list && h("datalist", { id: list }, known)] };
}

/** @param {string[]} players @param {HTMLElement} submitKey */
function winnerFields(players, submitKey) {
  const boxes = players.map((value) => h("input", { type: "checkbox", value, onchange: warn }));
  const warning = h("p", { class: "problem" }, "No name is ticked, so nobody would win.");
  const names = () => boxes.filter((box) => box.checked).map((box) => box.value);
  function warn() {
    warning.hidden = names().length > 0;
    fill(submitKey, warning.hidden ? "Record" : "End with no winner");
  }
  warn();
  const checks = boxes.map((box) => h("label", { class: "check" }, box, `${box.value} wins`));
  return { names, node: [checks, warning] };
}

/** @param {Form} shape @param {string[]} players @param {string} actor who it is, if that is known @param {Submit} submit */
export function formDialog(shape, players, actor, submit) {
  const { show, close, attempt } = openDialog(titled(shape.verb || "something else"));
  const isTheTables = shape.by === "table" || (shape.ruling && shape.by === "anyone");
  const who = select(isTheTables ? ["table"] : shape.by === "anyone" ? [...players, "table"] : players, actor);
  const anyVerb = { name: "verb", kind: "text", after: "", optional: false, among: [], closed: false };
  const slots = (shape.verb ? shape.slots : [anyVerb, ...shape.slots]).map(slotField);
  const submitKey = h("button", { class: "primary" }, "Record");
  const winners = shape.lists_players ? winnerFields(players, submitKey) : undefined;
  const reason = h("input", { autocomplete: "off" });

  function record() {
    const typed = slots.map(({ name, control }) => [name, control.value.trim()]).filter(([, text]) => text);
    const ruling = shape.ruling ? reason.value.trim() : undefined;
    const filled = {
      actor: who.value,
      verb: shape.verb,
      fields: Object.fromEntries(typed),
      players: winners?.names(),
      ruling,
    };
    attempt(() => submit(formPress(filled)).then(close));
  }

  const first = [who, ...slots.map((slot) => slot.control), reason].find((control) => !control.value);
  first?.toggleAttribute("autofocus", !winners);
  const fields = [
    !shape.slots.some((slot) => slot.kind === "points") && h("p", { class: "hint" }, meaningOf(shape)),
    who.length > 1 && field("Who", who),
    slots.map((slot) => slot.node),
    winners?.node,
    shape.ruling && field("Reason (optional)", reason),
  ];
  show(form(record, fields, submitKey));
}

/** @param {Form} shape */
export const meaningOf = (shape) => shape.meaning.replaceAll("`", "");
