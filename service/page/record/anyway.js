// "It happened anyway": the rulings, a barred choice, a turn out of order, and a roll with the wrong number of dice.

import { gamePath, get, PATIENCE } from "../base/api.js";
import { openDialog } from "../base/dialog.js";
import { button, h, titled } from "../base/dom.js";
import { linePad } from "../entry/editor.js";
import { formDialog, lineForm, meaningOf } from "../entry/forms.js";

/** @param {string} label @param {string} meaning @param {() => unknown} action */
const menuItem = (label, meaning, action) => button([h("b", {}, label), h("small", {}, meaning)], action);

/** How each player could begin a turn. Without the server, that is any verb that is made in turn.
 * @param {State} state @param {Keys} keys @param {boolean} isSure @returns {Promise<Offer[]>} */
async function openings({ game, branch, players }, keys, isSure) {
  const any = keys.cut_off
    .filter((offer) => !offer.actors.length && offer.kind !== "order")
    .flatMap((offer) =>
      players.map((actor) => ({ ...offer, actor, ...(offer.kind === "roll" && !offer.named && { count: 1 }) })),
    );
  if (!isSure) return any;
  const asked = get(gamePath(game, "keys"), { branch }, { patience: PATIENCE.quick / 4 });
  return asked.then((now) => now.out_of_turn).catch(() => any);
}

/** @param {State} state @param {Keys} keys @param {import("../entry/keypad.js").Keypad} pad
 * @param {import("../entry/forms.js").Submit} submit */
export function anywayDialog(state, keys, pad, submit) {
  const { show, close, attempt } = openDialog("It happened anyway");
  const { sight, offers, players } = pad.outlook;
  /** @param {string} line */
  const record = (line) => attempt(() => submit({ line }).then(close));

  async function outOfTurn() {
    const open = await openings(state, keys, sight === "sure");
    if (!open.length) throw new Error("Nobody can go out of turn now. If a turn has begun, undo it or pass it first.");
    show(linePad({ offers: open, players }, (line) => record(`${line} ! out of turn`)));
  }

  function miscount() {
    close();
    pad.miscount();
  }

  /** @param {Form} shape */
  function ask(shape) {
    close();
    formDialog(shape, players, shape.verb === "pass" && sight === "sure" ? (state.turn ?? "") : "", submit);
  }

  const rolls = (sight === "sure" ? offers : keys.cut_off).filter((offer) => offer.kind === "roll");
  const several = rolls.find((offer) => (offer.count ?? 0) > 1 && !offer.named);
  const counted = sight === "sure" ? `The first ${several?.count} count.` : "Only the first ones count.";
  const barred = (sight === "sure" ? offers : [])
    .filter((offer) => offer.kind === "choose")
    .flatMap(({ actor, verb, barred = [] }) => barred.map((choice) => `${actor}: ${verb} ${choice}`));
  const items = [
    barred.map((line) => menuItem(line, "The rules bar it, but it stands.", () => record(`${line} ! allowed`))),
    rolls.some((offer) => offer.pool || offer.loose)
      ? menuItem("Wrong number of dice", "Tap those that were rolled.", miscount)
      : several && menuItem("Too many dice", `Tap all that were rolled. ${counted}`, miscount),
    menuItem("Out of turn", "Someone else went first.", () => attempt(outOfTurn)),
    keys.forms.map((shape) => shape.ruling && menuItem(titled(shape.verb), meaningOf(shape), () => ask(shape))),
  ];
  const isOver = state.over && sight === "sure";
  show(!isOver && h("div", { class: "menu" }, items), lineForm("Any line of the notation", "Record", record));
}
