// A line chart. Lines differ by dash as well as colour, and are named at their ends.

import { h, svg } from "./dom.js";
import { shortNames } from "./names.js";

const HEIGHT = 190;
const MARGIN = { left: 36, top: 10, bottom: 22 };
const DASHES = ["", "7 4", "2 4", "10 3 2 3", "4 3", "14 4", "1 7", "6 3 6 8"];
const LABEL_GAP = 13;
const LABEL = { letters: 9, letterWidth: 7, indent: 26 };
const MARKER = { size: 15, reach: 20 };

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

/** The ends of the scale. One that is zoomed need not start at 0. @param {number[]} values @param {boolean} isZoomed */
function rangeOf(values, isZoomed) {
  const least = values.reduce((a, b) => Math.min(a, b), isZoomed ? (values[0] ?? 0) : 0);
  const step = isZoomed && least >= 50 ? 10 : 1;
  const low = step * Math.floor(least / step);
  const most = values.reduce((a, b) => Math.max(a, b), low + 2);
  return { low, high: low + 2 * step * Math.ceil((most - low) / (2 * step)) };
}

/** Where a line is at a position, which may lie between its points.
 * @param {ChartPoint[]} points @param {string} name @param {number} at */
function valueAt(points, name, at) {
  const [before, after] = [points.findLast((point) => point.at <= at), points.find((point) => point.at > at)];
  const from = before?.values[name] ?? 0;
  if (!(before && after)) return from;
  return from + (((after.values[name] ?? 0) - from) * (at - before.at)) / (after.at - before.at);
}

/**
 * `mark` puts the cursor at a position.
 * @param {string} title @param {ChartPoint[]} points
 * @param {ChartLook & { names: string[], ticks: { at: number, label: string }[], onPick?(at: number): void }} settings
 * @param {AbortSignal} signal
 */
export function lineChart(title, points, settings, signal) {
  const { names, ticks, unit = "", isZoomed = false, markers = [], onPick } = settings;
  const node = h("div", { class: "chart" });
  const cursor = svg("line", { class: "cursor", y1: MARGIN.top, y2: HEIGHT - MARGIN.bottom });
  const end = Math.max(1, points.at(-1)?.at ?? 1);
  const values = points.flatMap((point) => Object.values(point.values));
  const { low, high } = unit ? { low: 0, high: 100 } : rangeOf(values, isZoomed);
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

  /** @param {ChartMarker} marker */
  const placeMarker = ({ at, name }) => ({ left: x(at), top: y(valueAt(points, name, at)) });

  /** @param {ChartMarker} marker */
  function markerView(marker) {
    const { left, top } = placeMarker(marker);
    const { size } = MARKER;
    const box = { x: left - size / 2, y: top - size / 2, width: size, height: size };
    return svg(
      "g",
      { class: `marker is-${marker.kind}` },
      svg("title", {}, `${marker.name}'s ${marker.kind} at ${marker.at}`),
      svg("rect", { ...box, rx: marker.sign.length > 1 ? 3 : size / 2 }),
      svg("text", { x: left, y: top + 4, "text-anchor": "middle" }, marker.sign),
    );
  }

  /** A marker is smaller than a finger, so the nearest one within reach takes the tap. @param {MouseEvent} event */
  function onclick(event) {
    const corner = node.getBoundingClientRect();
    const [offset, depth] = [event.clientX - corner.left, event.clientY - corner.top];
    const gaps = markers.map(placeMarker).map(({ left, top }) => Math.hypot(left - offset, top - depth));
    const nearest = markers[gaps.indexOf(Math.min(MARKER.reach, ...gaps))];
    /** @param {number} at */
    const distance = (at) => Math.abs(x(at) - offset);
    onPick?.(nearest?.at ?? points.reduce((best, { at }) => (distance(at) < distance(best) ? at : best), 0));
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
        markers.map(markerView),
      ),
    );
    mark(position);
  }

  const resizing = new ResizeObserver(() => requestAnimationFrame(draw));
  resizing.observe(node);
  signal.addEventListener("abort", () => resizing.disconnect());
  return { node, mark };
}
