// Who is in which team, and how a game on a score sheet ends.

import { openDialog } from "../base/dialog.js";
import { button, field, fill, form, h, resultText } from "../base/dom.js";
import { whenLifted } from "../base/finger.js";
import { formPress } from "../entry/forms.js";
import { onOutboxNews } from "../entry/outbox.js";
import { withoutNotes } from "../entry/taps.js";

/** @typedef {import("../entry/forms.js").Submit} Submit */

const COLOURS = ["Red", "Blue", "Green", "Yellow", "Black", "White"];

/** @param {string[]} names @param {(name: string) => string} label @param {() => void} [onchange] */
function tickBoxes(names, label, onchange) {
  const boxes = names.map((value) => h("input", { type: "checkbox", value, onchange }));
  const node = boxes.map((box) => h("label", { class: "check" }, box, label(box.value)));
  return { node, ticked: () => boxes.filter((box) => box.checked).map((box) => box.value) };
}

/** Ask for one team after another, until everyone has a team or the dialog is closed.
 * @param {State} state @param {Submit} submit */
export function teamsDialog({ players, left, teams = {} }, submit) {
  const { show, close, attempt } = openDialog("Teams");
  const made = new Map(Object.entries(teams).map(([name, team]) => [name, team.players]));

  function draw() {
    const taken = [...left, ...[...made.values()].flat()];
    const free = players.filter((player) => !taken.includes(player));
    const value = COLOURS.find((colour) => !made.has(colour) && !players.includes(colour));
    const name = h("input", { value, required: true, maxlength: 100 });
    const members = tickBoxes(free, (player) => player);
    async function add() {
      const chosen = members.ticked();
      if (!chosen.length) throw new Error("Tick the team's players.");
      await submit(formPress({ actor: "table", verb: "team", fields: { name: name.value }, players: chosen }));
      made.set(name.value, chosen);
      if (chosen.length === free.length) close();
      else draw();
    }
    const known = [...made].map(([team, names]) => h("p", { class: "quote" }, `${team}: ${names.join(", ")}`));
    const asked = form(
      () => attempt(add),
      field("Team", name),
      members.node,
      h("button", { class: "primary" }, "Make the team"),
    );
    show(known, free.length > 0 && asked);
  }

  draw();
}

/** The dialog that ends a game. Its winners are kept up to date, since the last score is often still on its way.
 * @param {State} state @param {import("../entry/outbox.js").Outbox} outbox @param {Submit} submit */
export function endDialog({ players, left, options, teams = {} }, outbox, submit) {
  const { show, close, attempt, signal } = openDialog("End the game");
  /** @param {Partial<Filled>} more */
  const end = (more) =>
    attempt(() => submit(formPress({ actor: "table", verb: "end", fields: {}, ...more })).then(close));
  if (options.wins === "together") {
    const keys = ["won", "lost"].map((result) => button(`We ${result}`, () => end({ fields: { result } })));
    return show(h("div", { class: "row" }, keys));
  }

  const inTeams = Object.values(teams).flatMap((team) => team.players);
  const sides = [...Object.keys(teams), ...players.filter((name) => !left.includes(name) && !inTeams.includes(name))];
  const verdict = h("p");
  const winners = tickBoxes(sides, (side) => `${side} wins`, tell);

  function tell() {
    const named = winners.ticked();
    const isBehind = withoutNotes(outbox.queue.taps).some((tap) => tap.form?.verb !== "end");
    const leaders = isBehind ? [] : (outbox.state?.sheet?.leaders ?? []);
    const isNobody = !named.length && options.wins === "named";
    const byScores = [
      `The ${options.wins} total decides.`,
      isBehind && "Unsent scores are not counted yet, so the winner is not known. They go in before the end.",
      leaders.length && `${resultText({ over: true, winners: leaders })}.`,
    ];
    verdict.className = isNobody ? "problem" : "quote";
    if (isNobody) fill(verdict, "No name is ticked, so nobody would win.");
    else
      fill(
        verdict,
        named.length ? `${resultText({ over: true, winners: named })}.` : byScores.filter(Boolean).join(" "),
      );
  }

  tell();
  onOutboxNews(() => whenLifted(tell), signal);
  const boxes =
    options.wins === "named" ? winners.node : h("details", {}, h("summary", {}, "Name another winner"), winners.node);
  return show(
    form(() => end({ players: winners.ticked() }), verdict, boxes, h("button", { class: "primary" }, "End the game")),
  );
}
