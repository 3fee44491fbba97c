// Choosing the season's game and dates.

import { field, fill, h } from "../base/dom.js";
import { go } from "../base/places.js";

/** The filters, as the server names them. @param {Place} place */
export const queryOf = ({ playing, since, until }) => ({ game: playing, since, until });

/** The controls are not redrawn when the URL changes, since each typed digit of a date can change it.
 * @param {Place} place */
export function seasonFilters(place) {
  const playing = h("select", { onchange });
  const day = () => h("input", { type: "date", min: "1000-01-01", max: "9999-12-31", onchange });
  const controls = { playing, since: day(), until: day() };
  const named = /** @type {[keyof SeasonFilters, HTMLInputElement][]} */ (Object.entries(controls));
  /** Each game's title, by its small letters. @type {Map<string, string>} */
  const titles = new Map();
  let current = place;

  function onchange() {
    if (!named.every(([, control]) => control.validity.valid)) return; // A date is half typed.
    go({ ...current, ...Object.fromEntries(named.map(([key, control]) => [key, control.value || undefined])) });
  }

  /** Add games to the menu, which keeps all that it has been shown. @param {string[]} played */
  function offer(played) {
    for (const title of played) titles.set(title.toLowerCase(), title);
    const options = [...titles.values()]
      .sort((a, b) => a.localeCompare(b))
      .map((name) => h("option", { value: name }, name));
    fill(playing, h("option", { value: "" }, "All games"), options);
    playing.value = titles.get(current.playing?.toLowerCase() ?? "") ?? "";
  }

  /** @param {Place} to */
  function show(to) {
    current = to;
    offer(to.playing && !titles.has(to.playing.toLowerCase()) ? [to.playing] : []);
    for (const key of /** @type {const} */ (["since", "until"])) {
      if (controls[key].value !== (to[key] ?? "")) controls[key].value = to[key] ?? "";
    }
  }

  const dates = h("div", { class: "row" }, field("From", controls.since), field("To", controls.until));
  return { node: h("div", { class: "stack" }, field("Game", playing), dates), show, offer };
}
