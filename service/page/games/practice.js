// The part of the form for a new game that seats one person among bots.

import { field, fill, h } from "../base/dom.js";

const PLACES = ["First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth", "Tenth"];

/** @param {RuleSet} set @param {string} usualName */
export function practiceFields(set, usualName) {
  const name = h("input", { required: true, value: usualName, maxlength: 40 });
  const counts = set.practice_seats.map((count) => h("option", { value: count, selected: count === 2 }, count - 1));
  const size = h("select", { onchange: drawPlaces }, counts);
  const place = h("select");

  function drawPlaces() {
    const places = PLACES.slice(0, Number(size.value));
    const chosen = Number(place.value);
    fill(
      place,
      places.map((word, seat) => h("option", { value: seat, selected: seat === chosen }, word)),
    );
  }
  drawPlaces();

  function header() {
    const [seat, count] = [name.value.trim(), Number(size.value) - 1];
    const numbered = Array.from({ length: count + 1 }, (_, number) => `Bot ${number + 1}`);
    const names = count === 1 ? ["Bot", ...numbered] : numbered;
    const bots = names.filter((bot) => bot.toLowerCase() !== seat.toLowerCase()).slice(0, count);
    return { players: bots.toSpliced(Number(place.value), 0, seat), practice: true, seat };
  }

  const row = h("div", { class: "row" }, field("Your name", name), field("Bots", size), field("You go", place));
  const about = h(
    "p",
    { class: "hint" },
    "Dice are rolled and cards are dealt for you. A practice game never counts in your season.",
  );
  return { fields: [row, about], header };
}
