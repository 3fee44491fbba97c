// A chart over a game. Its cursor follows the playhead, and a click on the chart moves the playhead.

import { lineChart } from "../base/chart.js";
import { roundsOf } from "./playhead.js";

/** @import { Playhead } from "./playhead.js" */

/** @param {string} title @param {ChartPoint[]} points @param {Playhead} playhead @param {AbortSignal} signal
 * @param {ChartLook} look */
export function gameChart(title, points, playhead, signal, look = {}) {
  const { players, seats } = playhead.line.end;
  const names = [
    ...new Set([...players, ...seats.map((seat) => seat.name), ...Object.keys(points.at(-1)?.values ?? {})]),
  ];
  const ticks = roundsOf(playhead.line).map(({ round, at }) => ({ at, label: `r${round}` }));
  /** @param {number} at */
  const onPick = (at) => playhead.visit(at);
  const { node, mark } = lineChart(title, points, { ...look, names, ticks, onPick }, signal);
  playhead.watch(() => mark(playhead.at), signal);
  return node;
}
