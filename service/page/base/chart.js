// A line chart. Lines differ by dash as well as colour, and are named at their ends.

import { h, svg } from "./dom.js";
import { shortNames } from "./names.js";

const HEIGHT = 190;
const MARGIN = { left: 36, top: 10, bottom: 22 };
const DASHES = ["", "7 4", "2 4", "10 3 2 3", "4 3", "14 4", "1 7", "6 3 6 8"];
const LABEL_GAP = 13;
const LABEL = { letters: 9, letterWidth: 7, indent: 26 };

/** Move labels apart so that none covers another. @param {number[]} heights */
function spreadOut(heights) {
  const placed = [...heights];
  let ceiling = HEIGHT - MARGIN.bottom + LABEL_GAP;
  const order = [...heights.keys()].sort((a, b) => (heights[b] ?? 0) - (heights[a] ?? 0));
  for (const [rank, index] of order.entries()) {
    const floor = MARGIN.top + (order.length - 1 - rank) * LABEL_GAP;
    ceiling = Math.max(floor, Math.min(heights[index] ?? 0, ceiling - LABEL_GAP));
    placed[index] = ceiling;
  }
  return placed;
}

/**
 * `mark` puts the cursor at a position.
 * @param {string} title @param {ChartPoint[]} points
 * @param {{ names: string[], ticks: { at: number, label: string }[], unit?: string, onPick?(at: number): void }} settings
 * @param {AbortSignal} signal
 */
export function lineChart(title, points, { names, ticks, unit = "", onPick }, signal) {
  const node = h("div", { class: "chart" });
  const cursor = svg("line", { class: "cursor", y1: MARGIN.top, y2: HEIGHT - MARGIN.bottom });
  const end = Math.max(1, points.at(-1)?.at ?? 1);
  const values = points.flatMap((point) => Object.values(point.values));
  const low = Math.floor(values.reduce((a, b) => Math.min(a, b), 0));
  const high = unit ? 100 : low + 2 * Math.ceil((values.reduce((a, b) => Math.max(a, b), 2) - low) / 2);
  const shown = names.filter((name) => points.some((point) => Object.hasOwn(point.values, name)));
  const short = shortNames(shown, LABEL.letters);
  const labelWidth = LABEL.indent + LABEL.letterWidth * Math.max(4, ...[...short.values()].map(({ length }) => length));
  let width = 400;
  let position = 0;
  const x = (/** @type {number} */ at) => MARGIN.left + (at / end) * (width - MARGIN.left - labelWidth);
  const y = (/** @type {number} */ value) =>
    MARGIN.top + ((high - value) / (high - low)) * (HEIGHT - MARGIN.top - MARGIN.bottom);

  /** @param {number} at */
  function mark(at) {
    position = at;
    for (const side of ["x1", "x2"]) cursor.setAttribute(side, String(x(Math.min(at, end))));
  }

  /** @param {MouseEvent} event */
  function onclick(event) {
    const offset = event.clientX - node.getBoundingClientRect().left;
    /** @param {number} at */
    const distance = (at) => Math.abs(x(at) - offset);
    onPick?.(points.reduce((best, { at }) => (distance(at) < distance(best) ? at : best), 0));
  }

  function draw() {
    width = node.clientWidth || width;
    const levels = [low, (low + high) / 2, high].map((value) => [
      svg("line", { class: "grid", x1: x(0), x2: x(end), y1: y(value), y2: y(value) }),
      svg("text", { class: "axis", x: x(0) - 5, y: y(value) + 4, "text-anchor": "end" }, `${value}${unit}`),
    ]);
    let free = 0;
    const axis = ticks.map(({ label, at }) => {
      if (x(at) < free) return null;
      free = x(at) + LABEL.letterWidth * (label.length + 1);
      return svg("text", { class: "axis", x: x(at), y: HEIGHT - 6 }, label);
    });
    const labels = spreadOut(shown.map((name) => y(points.at(-1)?.values[name] ?? 0)));
    const lines = shown.map((name, index) => {
      const style = names.indexOf(name) % DASHES.length;
      const path = points
        .map((point) => `${x(point.at).toFixed(1)},${y(point.values[name] ?? 0).toFixed(1)}`)
        .join(" ");
      const level = labels[index] ?? 0;
      return svg(
        "g",
        { class: `series-${style}`, "stroke-dasharray": DASHES[style] || undefined },
        svg("polyline", { points: path }),
        svg("polyline", { points: `${x(end) + 4},${level} ${x(end) + 22},${level}` }),
        svg("text", { x: x(end) + LABEL.indent, y: level + 4 }, short.get(name)),
      );
    });
    const last = shown.map((name) => `${name} ${Math.round(points.at(-1)?.values[name] ?? 0)}${unit}`).join(", ");
    node.replaceChildren(
      svg(
        "svg",
        { width, height: HEIGHT, role: "img", "aria-label": `${title}, ending at ${last}`, onclick },
        levels,
        axis,
        onPick && cursor,
        lines,
      ),
    );
    mark(position);
  }

  const resizing = new ResizeObserver(() => requestAnimationFrame(draw));
  resizing.observe(node);
  signal.addEventListener("abort", () => resizing.disconnect());
  return { node, mark };
}
