// The slider, the step keys, autoplay, and the keyboard.

import { button, fill, h } from "../base/dom.js";
import { repeatsAfter } from "../base/doubletaps.js";
import { every, succession } from "../base/signals.js";

/** @import { Playhead } from "./playhead.js" */

const AUTOPLAY_MS = 900;

/** @type {[string, string, ...Parameters<Playhead["step"]>, string[]][]} Name, sign, way, size, and keys. */
const STEPS = [
  ["Start", "⇤", -1, "game", ["Home"]],
  ["Back a round", "‹‹‹", -1, "round", ["PageUp", "["]],
  ["Back a turn", "‹‹", -1, "turn", ["ArrowUp"]],
  ["Back an entry", "‹", -1, "entry", ["ArrowLeft"]],
  ["Forward an entry", "›", 1, "entry", ["ArrowRight"]],
  ["Forward a turn", "››", 1, "turn", ["ArrowDown"]],
  ["Forward a round", "›››", 1, "round", ["PageDown", "]"]],
  ["End", "⇥", 1, "game", ["End"]],
];

const isDialogOpen = () => document.querySelector("dialog[open]") !== null;

/** Play the game by itself. It stops at the end, and when a dialog opens.
 * @param {Playhead} playhead @param {AbortSignal} signal */
function autoplay(playhead, signal) {
  const nextSignal = succession(signal);
  const toggle = () => play(key.getAttribute("aria-pressed") !== "true");
  const key = button("▶", toggle, { "aria-label": "Autoplay", "aria-pressed": false, title: "Autoplay (P)" });
  const tick = () => (playhead.at === playhead.last || isDialogOpen() ? play(false) : playhead.go(playhead.at + 1));

  /** @param {boolean} isOn */
  function play(isOn) {
    const run = nextSignal();
    key.setAttribute("aria-pressed", String(isOn));
    fill(key, isOn ? "❚❚" : "▶");
    if (!isOn) return;
    if (playhead.at === playhead.last) playhead.go(0);
    every(AUTOPLAY_MS, tick, run);
    addEventListener("focusin", () => isDialogOpen() && play(false), { signal: run });
    playhead.addEventListener("visit", () => play(false), { signal: run });
  }

  return { key, toggle, stop: () => play(false) };
}

/** @param {Playhead} playhead @param {AbortSignal} signal */
export function controlsView(playhead, signal) {
  const player = autoplay(playhead, signal);
  const counter = h("span", { class: "counter" });
  const oninput = () => playhead.go(slider.valueAsNumber);
  const slider = h("input", { type: "range", min: 0, "aria-label": "Position", oninput });

  /** @param {typeof STEPS[0]} step */
  function take([, , way, size]) {
    player.stop();
    playhead.step(way, size);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (isDialogOpen() || event.ctrlKey || event.metaKey || event.altKey) return;
    const step = STEPS.find(([, , , , keys]) => keys.includes(event.key));
    if (step) take(step);
    else if (event.key === "p") player.toggle();
    else return;
    event.preventDefault();
  }

  const keys = STEPS.map((step) => {
    const [name, sign, , size, [key]] = step;
    const about = { "aria-label": name, title: `${name} (${key})`, ...repeatsAfter(0) };
    return button([sign, h("small", {}, size === "game" ? name : size)], () => take(step), about);
  });
  addEventListener("keydown", onKey, { signal });
  playhead.watch(() => {
    slider.max = String(playhead.last);
    slider.value = String(playhead.at);
    fill(counter, `${playhead.at} / ${playhead.last}`);
  }, signal);
  return h(
    "div",
    { class: "controls" },
    h("div", { class: "row" }, slider, counter),
    h("div", { class: "steps" }, keys.slice(0, 4), player.key, keys.slice(4)),
  );
}
