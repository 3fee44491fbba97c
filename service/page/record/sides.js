// Who is in which team.

import { openDialog } from "../base/dialog.js";
import { button, field, form, h } from "../base/dom.js";
import { formPress } from "../entry/forms.js";

const COLOURS = ["Red", "Blue", "Green", "Yellow", "Black", "White"];

/** @param {string[]} names @param {(name: string) => string} label @param {string[]} checked
 * @param {() => void} [onchange] */
export function tickBoxes(names, label, checked, onchange) {
  const boxes = names.map((value) =>
    h("input", { type: "checkbox", value, checked: checked.includes(value), onchange }),
  );
  const node = boxes.map((box) => h("label", { class: "check" }, box, label(box.value)));
  return { node, ticked: () => boxes.filter((box) => box.checked).map((box) => box.value) };
}

/** Ask for one team after another, until everyone has a team or the dialog is closed. Any team can be changed.
 * @param {State} state @param {import("../entry/forms.js").Submit} submit */
export function teamsDialog({ players, left, teams = {} }, submit) {
  const { show, close, attempt } = openDialog("Teams");
  const made = new Map(Object.entries(teams).map(([name, team]) => [name, team.players]));
  const unplaced = () => players.filter((player) => ![...left, ...[...made.values()].flat()].includes(player));

  /** @param {string} name @param {string[]} chosen */
  async function save(name, chosen) {
    if (!chosen.length) throw new Error("Tick the team's players.");
    await submit(formPress({ actor: "table", verb: "team", fields: { name }, players: chosen }));
    made.set(name, chosen);
    if (unplaced().length) draw();
    else close();
  }

  /** @param {string} team @param {string[]} names */
  function change(team, names) {
    const members = tickBoxes([...names, ...unplaced()], (player) => player, names);
    const key = h("button", { class: "primary" }, `Save ${team}`);
    show(form(() => attempt(() => save(team, members.ticked())), members.node, key));
  }

  function draw() {
    const value = COLOURS.find((colour) => !made.has(colour) && !players.includes(colour));
    const name = h("input", { value, required: true, maxlength: 100 });
    const members = tickBoxes(unplaced(), (player) => player, []);
    /** The name of a team that is already there adds to that team. */
    function add() {
      const typed = name.value.trim();
      const [team, had] = [...made].find(([other]) => other.toLowerCase() === typed.toLowerCase()) ?? [typed, []];
      return save(team, [...had, ...members.ticked()]);
    }
    const known = [...made].map(([team, names]) =>
      button(`${team}: ${names.join(", ")}`, () => change(team, names), { "aria-label": `Change ${team}` }),
    );
    const key = h("button", { class: "primary" }, "Make the team");
    show(
      known.length > 0 && [h("p", { class: "hint" }, "Tap a team to change its players."), known],
      unplaced().length > 0 && form(() => attempt(add), field("Team", name), members.node, key),
    );
  }

  draw();
}
