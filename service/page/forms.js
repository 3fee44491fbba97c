// Sheets for what the keypad does not offer: notes, rulings, and the entries of a game with no referee.

import { button, field, fill, form, h, sheet, titled } from "./dom.js";
import { Keypad } from "./keypad.js";
import { compose } from "./taps.js";

/** @param {string[]} options @param {string} chosen */
function select(options, chosen = "") {
  return h(
    "select",
    {},
    options.map((option) => h("option", { value: option, selected: option === chosen }, option)),
  );
}

/** A one-line form. @param {string} label @param {string} action @param {(text: string) => unknown} onText */
export function lineForm(label, action, onText, value = "") {
  const input = h("input", { value, required: true, maxlength: 9000, autocomplete: "off", autocapitalize: "off" });
  const row = h("div", { class: "row" }, field(label, input), h("button", { class: "primary" }, action));
  return form(() => input.value.trim() && onText(input.value.trim()), row);
}

/** A keypad that hands over each whole line. @param {Offer[]} offers @param {(line: string) => unknown} onLine */
export function linePad(offers, onLine, anyone = /** @type {string[]} */ ([])) {
  /** @type {Tap[]} */
  let taps = [];
  const pad = new Keypad((tap) => {
    taps.push(tap);
    const line = compose(taps, offers)?.line;
    if (line) taps = [];
    pad.show(offers, taps, anyone);
    if (line) onLine(line);
  });
  pad.show(offers, taps, anyone);
  return pad.node;
}

/** @param {(line: string) => void} onLine */
export function noteSheet(onLine) {
  const { body, close } = sheet("Note");
  fill(
    body,
    lineForm("What happened?", "Save", (text) => [close(), onLine(`table: note ${text}`)]),
  );
  body.querySelector("input")?.focus();
}

/** @param {Slot} slot */
function slotControl({ name, kind, among, closed, optional }) {
  if (closed) return select(among);
  const numbers = kind === "count" ? { inputmode: "numeric", value: optional ? "" : "1" } : {};
  return h("input", { required: !optional, list: among.length ? `among-${name}` : undefined, ...numbers });
}

/** @param {Form} shape @param {State} state @param {string} actor @param {(line: string) => void} onLine */
export function formSheet(shape, state, actor, onLine) {
  const { body, close } = sheet(titled(shape.verb || "something else"));
  const actors = shape.by === "table" || (shape.ruling && shape.by === "anyone") ? ["table"] : state.players;
  const who = select(shape.by === "anyone" && !shape.ruling ? [...actors, "table"] : actors, actor);
  const slots = shape.slots.map((slot) => ({ slot, control: slotControl(slot) }));
  const winners = (shape.lists_players ? state.players : []).map((value) => h("input", { type: "checkbox", value }));
  const reason = h("input", { autocomplete: "off" });
  function submit() {
    const words = slots.flatMap(({ slot, control }) =>
      control.value.trim() ? [slot.after, control.value.trim()] : [],
    );
    const names = winners.filter((box) => box.checked).map((box) => box.value);
    const ruling = shape.ruling ? ["!", reason.value] : [];
    close();
    onLine([`${who.value}:`, shape.verb, ...words, names.join(", "), ...ruling].filter(Boolean).join(" "));
  }
  const fields = slots.map(({ slot, control }) => [
    field(titled(slot.after || slot.name) + (slot.optional && shape.verb ? " (optional)" : ""), control),
    h(
      "datalist",
      { id: `among-${slot.name}` },
      slot.among.map((value) => h("option", { value })),
    ),
  ]);
  const content = [
    h("p", { class: "hint" }, shape.meaning.replaceAll("`", "")),
    who.length > 1 && field("Who", who),
    fields,
    winners.map((box) => h("label", { class: "check" }, box, `${box.value} wins`)),
    shape.ruling && field("Reason (optional)", reason),
  ];
  fill(body, form(submit, content, h("button", { class: "primary" }, "Record")));
}

/**
 * @param {State} state @param {Keys} keys @param {(line: string) => void} onLine
 * @param {(() => void) | null} onMiscount what to do if a roll had the wrong number of dice, where one is awaited
 */
export function anywaySheet(state, keys, onLine, onMiscount) {
  const { body, close } = sheet(keys.refereed ? "It happened anyway" : "Type a line");
  /** @param {string} line */
  const record = (line) => [close(), onLine(line)];
  const outOfTurn = () =>
    fill(
      body,
      linePad(keys.out_of_turn, (line) => record(`${line} ! out of turn`)),
    );
  /** @param {string} label @param {string} meaning @param {() => unknown} action */
  const choice = (label, meaning, action) =>
    button([h("b", {}, label), h("small", {}, meaning.replaceAll("`", ""))], action);
  const rulings = keys.forms.filter((shape) => shape.ruling);
  const choices = [
    onMiscount && choice("Wrong number of dice", "Tap those that were rolled.", () => [close(), onMiscount()]),
    keys.out_of_turn.length > 0 && choice("Out of turn", "Someone else went first.", outOfTurn),
    rulings.map((shape) =>
      choice(titled(shape.verb), shape.meaning, () => [close(), formSheet(shape, state, state.turn ?? "", onLine)]),
    ),
  ];
  fill(
    body,
    !state.over && h("div", { class: "menu" }, choices),
    lineForm("Any line of the notation", "Record", record),
  );
}
