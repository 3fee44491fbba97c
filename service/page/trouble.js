// What the scribe sees when taps cannot be sent, or do not fit.

import { button, h } from "./dom.js";
import { compose, tapText } from "./taps.js";

/** @param {string} label @param {Tap[]} taps */
const tapList = (label, taps) => taps.length > 0 && h("p", {}, label, h("b", {}, taps.map(tapText).join(" · ")));

/** @param {import("./outbox.js").Outbox} outbox @returns {Child} */
export function troubleView(outbox) {
  const { held, outage, taps, state } = outbox;
  if (!held) return outage ? [tapList("Unsent: ", taps), h("p", {}, `${outage} Keep tapping.`)] : state.warning;
  const rest = held.taps.slice(held.refused);
  // A die belongs to whoever is next, so say what it would become before it is sent.
  const next = compose([...taps, ...rest], state.offers)?.line;
  const choices = [
    held.ruling && button("It happened anyway", () => outbox.release(held.refused, held.ruling)),
    rest.length > 0 && held.refused > 0 && button("Try again", () => outbox.release(0)),
    rest.length > 0 && button(held.refused ? "Skip it" : "Send mine", () => outbox.release(held.refused)),
    button(rest.length ? "Drop mine" : "OK", () => outbox.release(held.taps.length)),
  ];
  return [
    h("div", { class: "row" }, choices),
    h("p", { role: "alert" }, held.why),
    tapList("Not recorded: ", held.taps),
    next && !held.refused && h("p", {}, `Sent now, that starts with “${next}”.`),
  ];
}
