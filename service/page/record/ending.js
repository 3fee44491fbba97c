// How a game on a score sheet ends: who would win, what is missing, a tie-break or an order, and who pays whom.

import { openDialog } from "../base/dialog.js";
import { button, field, fill, form, h, resultText } from "../base/dom.js";
import { whenLifted } from "../base/finger.js";
import { own, paymentText, pointsText } from "../base/grid.js";
import { formPress } from "../entry/forms.js";
import { onOutboxNews } from "../entry/outbox.js";
import { withoutNotes } from "../entry/taps.js";
import { tickBoxes } from "./sides.js";

const MISSING_SHOWN = 4;

/** @param {State} state @param {string} side */
const membersOf = ({ teams = {} }, side) => own(teams, side)?.players ?? [side];

/** The teams, and the players who are in none. Someone who has left keeps a place only in a game for money.
 * @param {State} state */
function sidesOf({ players, left, options, teams = {} }) {
  const away = [...(options.money ? [] : left), ...Object.values(teams).flatMap((team) => team.players)];
  return [...Object.keys(teams), ...players.filter((name) => !away.includes(name))];
}

/** Say which cells of the named rows have no score, and who has nothing yet in the last row. @param {State} state */
function missingText(state) {
  const { sheet, seats, options } = state;
  const rows = sheet?.rows ?? [];
  const names = String(options.rows ?? "").split("/");
  const gone = seats.filter(({ badges }) => badges.includes("out") || badges.includes("left")).map(({ name }) => name);
  const playing = sidesOf(state).filter((side) => !membersOf(state, side).every((name) => gone.includes(name)));
  /** @param {object} record @param {string} side */
  const has = (record, side) =>
    Object.hasOwn(record, side) || membersOf(state, side).every((name) => Object.hasOwn(record, name));
  const missing = rows.flatMap(({ label, scores, cells }, index) => {
    if (!names[index] && (options.money || index < rows.length - 1)) return [];
    return playing.filter((side) => !has(names[index] ? scores : cells, side)).map((side) => `${side} in ${label}`);
  });
  const more = missing.length > MISSING_SHOWN ? `, and ${missing.length - MISSING_SHOWN} more` : "";
  return missing.length ? `No score yet: ${missing.slice(0, MISSING_SHOWN).join(", ")}${more}.` : "";
}

/** Say by how much the money is out, if it is. @param {State} state */
function moneyGapText(state) {
  const totals = sidesOf(state).map((side) => own(state.sheet?.totals ?? {}, side) ?? 0);
  const more = Number(totals.reduce((sum, total) => sum + total, 0).toFixed(6));
  if (!(state.options.money && more)) return "";
  return `${pointsText(Math.abs(more))} ${more > 0 ? "more" : "less"} has been taken out than was put in.`;
}

/** Keys that put the sides in order, a tap each. A second tap takes one out again.
 * @param {string[]} sides @param {() => void} onChange */
function orderKeys(sides, onChange) {
  /** @type {string[]} */
  const order = [];
  const node = h("div", { class: "chips" });
  /** @param {string} side */
  function key(side) {
    const place = order.indexOf(side) + 1;
    function toggle() {
      if (place) order.splice(place - 1, 1);
      else order.push(side);
      fill(node, sides.map(key));
      onChange();
    }
    return button(place ? `${place}. ${side}` : side, toggle, { "aria-pressed": place > 0 });
  }
  fill(node, sides.map(key));
  return { node, order };
}

/** The dialog that ends a game. What it says is kept up to date, since the last score is often still on its way.
 * @param {State} opened @param {import("../entry/outbox.js").Outbox} outbox
 * @param {import("../entry/forms.js").Submit} submit */
export function endDialog(opened, outbox, submit) {
  const { show, close, attempt, signal } = openDialog("End the game");
  const { options } = opened;
  /** @param {Press} press */
  const send = (press) => attempt(() => submit(press).then(close));
  /** @param {Partial<Filled>} more */
  const end = (more) => send(formPress({ actor: "table", verb: "end", fields: {}, ...more }));
  if (options.wins === "together") {
    const keys = ["won", "lost"].map((result) => button(`We ${result}`, () => end({ fields: { result } })));
    return show(h("div", { class: "row" }, keys));
  }

  const isNamed = options.wins === "named" && !options.money;
  const sides = sidesOf(opened);
  const news = h("div", { class: "stack" });
  const winners = tickBoxes(sides, (side) => `${side} wins`, [], tell);
  const { node: orderNode, order } = orderKeys(sides, tell);
  const reason = h("input", { autocomplete: "off", maxlength: 100 });
  const summary = h("summary", {}, "Name another winner");
  const naming = h("details", {}, summary, winners.node, field("Why (optional)", reason));
  const endKey = h("button", { class: "primary in-sight" }, "End the game");
  let gap = "";

  /** @param {string[]} leaders @param {boolean} isBehind */
  function verdict(leaders, isBehind) {
    const named = order.length ? order.slice(0, 1) : winners.ticked();
    /** @param {string[]} names */
    const result = (names) => `${resultText({ over: true, winners: names })}.`;
    if (named.length) return h("p", { class: "quote" }, result(named));
    if (!leaders.length && isNamed) return h("p", { class: "problem" }, "No name is ticked, so nobody would win.");
    if (!leaders.length && !isBehind) return h("p", { class: "problem" }, "Nobody has a score, so nobody would win.");
    const unsent = "Unsent scores are not counted yet, so the winner is not known. They go in before the end.";
    const byTotal = !opened.seats.some(({ badges }) => badges.includes("out"));
    const way = byTotal && `The ${options.wins === "lowest" ? "lowest" : "highest"} total decides. `;
    return h("p", { class: "quote" }, way, isBehind ? unsent : result(leaders));
  }

  function tell() {
    const state = outbox.state ?? opened;
    const isBehind = withoutNotes(outbox.queue.taps).some((tap) => tap.form?.verb !== "end");
    const leaders = isBehind ? [] : (state.sheet?.leaders ?? []);
    const isTie = sides.filter((side) => membersOf(state, side).some((name) => leaders.includes(name))).length > 1;
    gap = isBehind ? "" : moneyGapText(state);
    const warnings = isBehind ? [] : [missingText(state), gap].filter(Boolean);
    const payments = isBehind ? [] : (state.payments ?? []);
    fill(
      news,
      warnings.map((warning) => h("p", { class: "problem" }, warning)),
      verdict(leaders, isBehind),
      payments.map((payment) => h("p", {}, paymentText(payment))),
    );
    fill(summary, isTie ? "Break the tie" : "Name another winner");
    fill(endKey, gap ? "End it anyway" : "End the game");
  }

  function finish() {
    const ruling = reason.value.trim() || (gap ? "the money does not add up" : undefined);
    if (order.length < 2) return end({ players: order.length ? order : winners.ticked(), ruling });
    return send({ line: `table: end ${order.join(" > ")}${ruling ? ` ! ${ruling}` : ""}` });
  }

  tell();
  onOutboxNews(() => whenLifted(tell), signal);
  const hint = h("p", { class: "hint" }, "Tap the winner first.");
  const ordering = sides.length > 1 && h("details", {}, h("summary", {}, "Give the finishing order"), hint, orderNode);
  return show(form(finish, news, isNamed ? winners.node : naming, ordering, endKey));
}
