// The table, drawn from what the server says is on it.

import { h, resultText, svg } from "./dom.js";
import { shortNames } from "./names.js";

const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };
const MOST_DRAWN = 40;
const MOST_NAMED_APART = 6;
const NAME_LETTERS = { narrow: 5, compact: 9, full: 14 };
const HALVED = { lines: 8, columns: 2 };

/** A kind of die that is named after a colour has that colour. @param {HTMLElement} node @param {string} kind */
export function coloured(node, kind) {
  if (/^[a-z]+$/i.test(kind) && CSS.supports("color", kind)) node.style.setProperty("--kind", kind);
  return node;
}

/** @param {string} face */
function namedDie(face) {
  const [name = "", kind = ""] = face.split(" ").reverse();
  const label = { class: "named-die", role: "img", "aria-label": face };
  return coloured(h("span", label, kind && h("small", {}, kind), name), kind);
}

/** @param {Face} face */
export function die(face) {
  if (typeof face === "string") return namedDie(face);
  const pips = PIPS[face]?.map((spot) =>
    svg("circle", { cx: 6 + (spot % 3) * 6, cy: 6 + Math.floor(spot / 3) * 6, r: 2.1 }),
  );
  const body = svg("rect", { x: 0.5, y: 0.5, width: 23, height: 23, rx: 5 });
  const label = { class: "die", viewBox: "0 0 24 24", role: "img", "aria-label": face };
  return svg("svg", label, body, pips ?? svg("text", { x: 12, y: 16 }, face));
}

/** Names are wide, so among many dice those that are alike are drawn once, with their number. @param {Face[]} faces */
export function diceView(faces) {
  if (faces.length <= MOST_NAMED_APART || typeof faces[0] === "number") return faces.map(die);
  return [...new Set(faces)].map((face) => {
    const count = faces.filter((other) => other === face).length;
    return h("span", { class: "alike" }, count > 1 && `${count}×`, die(face));
  });
}

/** @param {string} letter */
export const suitSign = (letter) => SUITS[/** @type {keyof typeof SUITS} */ (letter)];

/** @param {string} name */
export const cardParts = (name) => /^(10|[2-9AKQJ])([SHDC])$/.exec(name)?.slice(1);

/** @param {string} name */
export function playingCard(name) {
  const [rank, suit] = cardParts(name) ?? [];
  return h("span", { class: `playing-card suit-${suit ?? "none"}` }, suit ? `${rank}${suitSign(suit)}` : name);
}

/** Own dice are solid, borrowed ones hollow. Those that just came are ringed, and those that went are crossed.
 * @param {Seat} seat */
function poolDice({ pool, borrowed, change }) {
  if (pool === null || pool > MOST_DRAWN) return null;
  const dice = Array.from({ length: pool }, (_, index) =>
    h("i", { class: `${index >= pool - borrowed ? "borrowed" : ""} ${index >= pool - change ? "new" : ""}` }),
  );
  const gone = Array.from({ length: Math.min(MOST_DRAWN, Math.max(0, -change)) }, () => h("i", { class: "gone" }, "×"));
  return h("div", { class: "pool", "aria-hidden": true }, dice, gone);
}

/** @param {Frame} frame @param {boolean} compact */
export function seatsView(frame, compact = false) {
  const names = frame.seats.map((seat) => seat.name);
  const labels = shortNames(names, compact ? NAME_LETTERS.compact : NAME_LETTERS.full);
  const seats = frame.seats.map((seat) => {
    const isNext = seat.name === frame.turn;
    const hasWon = frame.winners.includes(seat.name);
    const badges = [...seat.badges, ...(seat.borrowed ? [`${seat.borrowed} borrowed`] : [])];
    const kind = frame.players.includes(seat.name) ? "player" : "shared";
    const change = seat.change > 0 ? `+${seat.change}` : `−${-seat.change}`;
    return h(
      "li",
      { class: `seat ${kind} ${hasWon ? "winner" : ""}`, "aria-current": isNext ? "true" : undefined },
      h("span", { class: "name", title: seat.name }, isNext && "▸ ", hasWon && "★ ", labels.get(seat.name)),
      h("span", { class: "amount" }, seat.score ?? seat.pool),
      seat.change !== 0 && h("small", { class: "change" }, change),
      !compact && poolDice(seat),
      badges.length > 0 && h("span", { class: "badges" }, badges.join(" · ")),
    );
  });
  return h("ul", { class: `seats ${compact ? "compact" : ""}`, "aria-label": "Scores and pools" }, seats);
}

/** A cell in brackets is not settled yet. @param {string} cell */
export const isUnsettled = (cell) => /^\(.*\)$/.test(cell);

/** A long grid with few columns stands in two halves, side by side where they fit.
 * @param {Panel} panel @param {string | null} turn */
function gridPanel({ title, lines, columns }, turn) {
  const isHalved = lines.length > HALVED.lines && columns.length <= HALVED.columns;
  const half = Math.floor(lines.length / 2);
  const labels = shortNames(
    columns,
    columns.length * (isHalved ? 2 : 1) > 3 ? NAME_LETTERS.narrow : NAME_LETTERS.compact,
  );
  /** @param {number} at */
  const tone = (at) => (columns[at] === turn ? "now" : "");
  /** @param {PanelLine} line */
  function row({ label, cells }) {
    const items = cells.map((cell, at) => h("td", { class: `${tone(at)} ${isUnsettled(cell) ? "maybe" : ""}` }, cell));
    return h("tr", {}, h("th", { scope: "row" }, label), items);
  }
  const tables = (isHalved ? [lines.slice(0, half), lines.slice(half)] : [lines]).map((some) => {
    const names = columns.map((name, at) => h("th", { scope: "col", class: tone(at), title: name }, labels.get(name)));
    const head = h("thead", {}, h("tr", {}, h("td"), names));
    return h("table", { "aria-label": title }, head, h("tbody", {}, some.map(row)));
  });
  return h("div", { class: "panel wide gridded" }, h("h3", {}, title), h("div", {}, tables));
}

/** @param {Panel} panel */
function panelView({ title, lines, is_track }) {
  const items = lines.map(({ label, text, faces, cards }) =>
    h("li", {}, h("b", {}, label), h("span", {}, diceView(faces), cards.map(playingCard), text && h("span", {}, text))),
  );
  const isLong = (/** @type {PanelLine} */ { faces, cards }) =>
    faces.length + cards.length > (typeof faces[0] === "string" ? 1 : 6);
  const isWide = is_track || lines.some(isLong);
  const list = h("ul", { class: is_track ? "track" : "lines" }, items.length ? items : h("li", {}, "Empty"));
  return h("div", { class: `panel ${isWide ? "wide" : ""}` }, h("h3", {}, title), list);
}

/** @param {Frame} frame */
export const panelsView = (frame) =>
  h(
    "div",
    { class: "panels" },
    frame.panels.map((panel) => (panel.columns.length ? gridPanel(panel, frame.turn) : panelView(panel))),
  );

/** @param {Frame} frame */
export function statusText(frame) {
  if (frame.over) return `${resultText(frame)}.`;
  const text = frame.awaiting ?? (frame.turn ? `${frame.turn} to play` : "");
  return frame.players.some((name) => text.startsWith(name)) ? text : text.charAt(0).toUpperCase() + text.slice(1);
}

/** Empty before the first round. @param {Frame} frame */
export const roundText = ({ round }) => (round ? `Round ${round}` : "");

/** @param {Frame} frame */
export function tableView(frame) {
  const status = h("p", { class: "status" }, frame.round > 0 && h("b", {}, roundText(frame)), statusText(frame));
  return h("div", { class: "felt" }, status, seatsView(frame), panelsView(frame));
}

/** An entry, and what it caused. It is marked if it is among the `findings`.
 * @param {Told} told @param {Finding[]} findings */
export function toldView({ at, entry, says, ruling, simulated }, findings = []) {
  const finding = findings.find((each) => each.at === at);
  const fault = finding?.rule === "revoke" ? "revoke" : "broke a rule";
  return [
    h("span", { class: "at" }, at),
    h(
      "span",
      { class: "told" },
      h("span", { class: "entry" }, entry.replaceAll("\\#", "#")),
      ruling !== null && h("span", { class: "tag" }, "ruling"),
      finding && h("span", { class: "tag finding", title: finding.why }, fault),
      simulated && h("span", { class: "tag" }, "simulated"),
      says.length > 0 && h("span", { class: "says" }, says.join(" ")),
    ),
  ];
}
