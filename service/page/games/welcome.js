// The first screen, for a log with no games.

import { post } from "../base/api.js";
import { button, fill, h, problem } from "../base/dom.js";
import { working } from "../base/waiting.js";

/** @param {boolean} mayRecord @param {() => void} start @param {() => Promise<void>} readGames @param {AbortSignal} signal */
export function welcomeView(mayRecord, start, readGames, signal) {
  const status = h("div");
  const sampleKey = button("Look at sample games", addSamples);

  async function addSamples() {
    sampleKey.disabled = true;
    fill(status, working("Adding the samples…"));
    try {
      await post("samples", {}, { signal });
      await readGames();
      fill(status);
    } catch (error) {
      fill(status, problem(error));
    }
    sampleKey.disabled = false;
  }

  const keys = [
    button("Start a game", start, { class: "primary" }),
    sampleKey,
    h("small", {}, "The samples are invented, and never count in your season."),
    status,
  ];
  return h(
    "section",
    { class: "welcome", hidden: true },
    h(
      "div",
      { class: "pitch" },
      h("img", { src: "icon.svg", alt: "" }),
      h("h2", {}, "Keep score at the table"),
      h(
        "p",
        {},
        "Tap in your dice, bids or points, and tablelog does the sums. Then replay the game, and ask “what if?”",
      ),
    ),
    h(
      "div",
      { class: "stack" },
      mayRecord ? keys : h("p", {}, "No games yet. They will show here as they are played."),
    ),
  );
}
