// A finished game's result, drawn as a picture.

import { h } from "../base/dom.js";

const [WIDTH, MARGIN, TOP, ROW, FOOT] = [1080, 64, 300, 96, 110];
const COLOURS = { back: "#1b5643", ink: "#ffffff", soft: "#b9d8cb", winner: "#ffd166", line: "#ffffff30" };
const MOST_SIDES = 16;

/** @param {Outcome} outcome */
export function pictureOf({ playing, date, headline, sides, simulated }) {
  const shown = sides.slice(0, MOST_SIDES);
  const label = `${playing}: ${headline}. ${sides.map(({ name, score }) => `${name} ${score}`.trim()).join(", ")}`;
  const height = TOP + ROW * shown.length + FOOT;
  const canvas = h("canvas", { class: "picture", width: WIDTH, height, role: "img", "aria-label": label });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

  /** Text that is too long for its room is set smaller. Returns the width that it took.
   * @param {string} text @param {number} x @param {number} y
   * @param {{ size: number, colour: string, room?: number, align?: CanvasTextAlign }} look */
  function write(text, x, y, { size, colour, room = WIDTH - 2 * MARGIN, align = "left" }) {
    const font = (/** @type {number} */ pixels) => `600 ${pixels}px system-ui, sans-serif`;
    pen.font = font(size);
    pen.font = font(Math.floor(size * Math.max(0.5, Math.min(1, room / pen.measureText(text).width))));
    pen.fillStyle = colour;
    pen.textAlign = align;
    pen.fillText(text, x, y, room);
    return Math.min(room, pen.measureText(text).width);
  }

  pen.fillStyle = COLOURS.back;
  pen.fillRect(0, 0, WIDTH, height);
  write(playing, MARGIN, 140, { size: 88, colour: COLOURS.ink });
  write(headline, MARGIN, 230, { size: 56, colour: COLOURS.winner });
  for (const [index, { name, rank, won, score }] of shown.entries()) {
    const [top, colour] = [TOP + ROW * index, won ? COLOURS.winner : COLOURS.ink];
    pen.fillStyle = COLOURS.line;
    pen.fillRect(MARGIN, top, WIDTH - 2 * MARGIN, 2);
    write(String(rank), MARGIN, top + 66, { size: 40, colour: COLOURS.soft });
    const taken = write(score, WIDTH - MARGIN, top + 66, { size: 52, colour, room: WIDTH / 3, align: "right" });
    write(name, MARGIN + 80, top + 66, { size: 52, colour, room: WIDTH - 2 * MARGIN - 110 - taken });
  }
  const notes = [
    date,
    sides.length > shown.length && `and ${sides.length - shown.length} more`,
    simulated && "simulated",
  ];
  write(notes.filter(Boolean).join(" · "), MARGIN, height - 44, { size: 36, colour: COLOURS.soft });
  write("tablelog", WIDTH - MARGIN, height - 44, { size: 36, colour: COLOURS.soft, align: "right" });
  return canvas;
}
