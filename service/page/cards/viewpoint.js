// The choice of whose eyes a game with secret hands is replayed through.

import { button, h } from "../base/dom.js";

/** `seen` is a player, "table", or empty for all the hands.
 * @param {string[]} players @param {string} seen @param {(seen: string) => void} onPick */
export function viewpointKeys(players, seen, onPick) {
  /** @param {string} label @param {string} value */
  const key = (label, value) => button(label, () => onPick(value), { "aria-pressed": seen === value });
  const options = players.map((name) => h("option", { value: name, selected: name === seen }, `${name} knew`));
  const isOne = players.includes(seen);
  const seats = h(
    "select",
    { "aria-label": "What one player knew", class: isOne && "chosen", onchange: () => onPick(seats.value) },
    !isOne && h("option", { value: "" }, "One player…"),
    options,
  );
  const keys = [key("Table saw", "table"), seats, key("All hands", "")];
  return h("div", { class: "viewpoint", role: "group", "aria-label": "Whose view" }, keys);
}

/** While a game against bots goes on, the log has every hand, and whoever is playing should not see them.
 * @param {Frame & { last?: Told | null }} end */
export const botsArePlaying = (end) => !end.over && Boolean(end.last?.simulated);

/** Whether the other hands are to be kept from someone, who is in the middle of a game against bots.
 * @param {string | undefined} seat @param {Keys | null | undefined} keys @param {Frame} end */
export const keepsSecrets = (seat, keys, end) => Boolean(keys?.stock && (seat ? !end.over : botsArePlaying(end)));
