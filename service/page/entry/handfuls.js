// Dice that are tapped to keep them, where the rules list the sets that may be kept.

import { button, h, titled } from "../base/dom.js";
import { die } from "../base/table.js";

/** Keys for the dice to keep. `kept` has indexes into the offer's faces. The keys are disabled unless those faces
 * are sure to be on the table.
 * @param {OfferOf<"take">} offer @param {boolean} isSure
 * @param {{ kept: number[], setKept(kept: number[]): void, say(words: string): void }} hand */
export function handfulKeys({ verb, faces, handfuls = [] }, isSure, { kept, setKept, say }) {
  const keys = (faces ?? []).map((face, place) => {
    const isKept = kept.includes(place);
    return button(die(face), () => setKept(isKept ? kept.filter((other) => other !== place) : [...kept, place]), {
      "aria-pressed": isKept,
      "aria-label": `Die ${place + 1}, showing ${face}`,
      disabled: !(isSure && handfuls.some((handful) => handful.includes(face))),
    });
  });
  const chosen = (faces ?? []).filter((_, place) => kept.includes(place));
  if (typeof chosen[0] === "number") chosen.sort((one, other) => Number(one) - Number(other)); // Names come sorted.
  const isLegal = handfuls.some((handful) => handful.join() === chosen.join());
  const words = `${verb} ${chosen.join(" ") || "none"}`;
  const label = titled(isLegal && !chosen.length ? words : verb);
  const done = button(label, () => say(words), { class: "primary", disabled: !(isSure && isLegal) });
  return h("div", { class: "handful" }, keys, done);
}
