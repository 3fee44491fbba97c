// A card of boxes, such as Yahtzee's. Its rows are the keys that fill them, so it has the room that keys would take.

import { button, fill, h, titled } from "../base/dom.js";
import { isUnsettled, panelsView } from "../base/table.js";

/** With more players than this, the card shows the group that has the turn. Replay shows everyone. */
const MOST_COLUMNS = 4;

/** The row that is named after a choice, or else one that ends with it, as "yahtzee bonus" does with "bonus".
 * @param {Panel} panel @param {string} choice */
function rowOf({ lines }, choice) {
  const words = choice.replaceAll("-", " ");
  return lines.find(({ label }) => label === words) ?? lines.find(({ label }) => label.endsWith(` ${words}`));
}

/** A heading has room for few letters, so a long name is cut to its start if that tells it apart.
 * @param {string[]} names @param {number} most */
function headingsOf(names, most) {
  const starts = names.map((name) => [...name].slice(0, most).join(""));
  if (new Set(starts).size === names.length) return starts;
  return names.map((name, seat) => `${[...name][0]}${seat + 1}`);
}

/** @param {string} cell @param {boolean} isCurrent whether the dice that it was worked out for are still there */
function cellParts(cell, isCurrent) {
  if (isUnsettled(cell)) return isCurrent && h("b", { class: "maybe" }, cell.slice(1, -1));
  const [, part, whole] = /^(\d+)(\/\d+)$/.exec(cell) ?? [];
  return whole ? [part, h("small", {}, whole)] : cell;
}

export class ScoreCard {
  node = h("div", { class: "score-card", role: "group" });
  /** The rest of the table, such as this turn's dice. */
  rest = h("div", { class: "beside-keys" });
  /** @type {Boxes[]} */
  boxes = [];
  drawn = "";

  /** The card for a game whose table has a grid with a row for every box, or else undefined.
   * @param {State} state @param {OfferOf<"choose">[]} offers */
  static of(state, offers) {
    const choices = offers.flatMap((offer) => offer.choices);
    const panel = state.panels.find((each) => each.columns.length && choices.every((choice) => rowOf(each, choice)));
    return panel && choices.length > 0 ? new ScoreCard(panel) : undefined;
  }

  /** @param {Panel} panel */
  constructor(panel) {
    this.panel = panel;
    this.node.ariaLabel = panel.title;
    /** @type {string | null} */
    this.turn = null;
  }

  /** @param {State} state */
  show(state) {
    this.panel = state.panels.find(({ title }) => title === this.panel.title) ?? this.panel;
    this.turn = state.turn;
    fill(this.rest, panelsView({ ...state, panels: state.panels.filter((panel) => panel !== this.panel) }));
    this.draw();
  }

  /** Make keys of the rows of these boxes, and return the boxes that have no row. @param {Boxes[]} boxes */
  place(boxes) {
    this.boxes = boxes;
    this.draw();
    return boxes
      .map((some) => ({ ...some, choices: some.choices.filter((choice) => !rowOf(this.panel, choice)) }))
      .filter(({ choices }) => choices.length > 0);
  }

  draw() {
    const { lines, columns } = this.panel;
    const seen = JSON.stringify([this.panel, this.turn, this.boxes]);
    if (seen === this.drawn) return;
    this.drawn = seen;
    const size = Math.ceil(columns.length / Math.ceil(columns.length / MOST_COLUMNS));
    const first = Math.floor(Math.max(0, columns.indexOf(this.turn ?? "")) / size) * size;
    const seats = [...columns.keys()].slice(first, first + size);
    const headings = headingsOf(columns, seats.length > 2 ? 2 : 3);
    /** @param {(seat: number) => Child} content */
    const cells = (content) =>
      seats.map((seat) =>
        h("span", { class: columns[seat] === this.turn && "now", title: columns[seat] }, content(seat)),
      );
    const isCurrent = this.boxes.some(({ offer }) => offer?.notes?.some(Boolean));
    const half = Math.floor(lines.length / 2);
    const halves = [lines.slice(0, half), lines.slice(half)].map((some) =>
      h(
        "div",
        {},
        h(
          "div",
          { class: "heads" },
          h("i"),
          cells((seat) => headings[seat]),
        ),
        some.map((line) =>
          this.row(
            line,
            cells((seat) => cellParts(line.cells[seat] ?? "", isCurrent)),
          ),
        ),
      ),
    );
    fill(this.node, halves);
  }

  /** @param {PanelLine} line @param {Child} cells */
  row(line, cells) {
    const content = [h("i", {}, titled(line.label)), cells];
    for (const { choices, offer, onPick } of this.boxes) {
      const choice = choices.find((each) => rowOf(this.panel, each) === line);
      if (choice === undefined) continue;
      const at = offer?.choices.indexOf(choice) ?? -1;
      const note = offer?.notes?.[at];
      return button(content, () => onPick(choice), {
        "aria-label": note ? `${titled(choice)}: ${note}` : titled(choice),
        "aria-description": line.cells
          .flatMap((cell, seat) => (cell ? `${this.panel.columns[seat]} ${cell}` : []))
          .join(", "),
        class: note === "0" && "worthless",
        disabled: at < 0,
      });
    }
    return h("div", {}, content);
  }
}
