// Picking some or all of a player's secret hand, for a `holds` entry.

import { button, fill, h } from "../base/dom.js";
import { shortNames } from "../base/names.js";
import { countOf, deckKeys } from "./deck.js";

const NAME_LETTERS = 10;

/** Keys that gather several cards. A tap adds a copy of its card or, if there can be no more, takes them all out.
 * @param {Stock} stock @param {string[]} picked @param {(card: string) => number} mostOf
 * @param {(picked: string[]) => void} onChange */
export function pickingKeys(stock, picked, mostOf, onChange) {
  /** @param {string} card */
  function lookOf(card) {
    const count = countOf(picked, card);
    const disabled = !(count || mostOf(card) > 0);
    return { picked: count, disabled, tone: disabled ? "gone" : "" };
  }
  return deckKeys(stock, lookOf, (card) =>
    onChange(countOf(picked, card) < mostOf(card) ? [...picked, card] : picked.filter((other) => other !== card)),
  );
}

/** `hands` are those whose cards are taken as known. `first` is a player and cards to start with.
 * @param {Stock} stock @param {Pick<State, "players" | "hands" | "decks">} table
 * @param {(line: string) => unknown} onLine @param {{ who: string, cards: string[] }} [first] */
export function holdsPicker(stock, { players, hands = {}, decks }, onLine, first) {
  const node = h("div", { class: "holds" });
  const labels = shortNames(players, NAME_LETTERS);
  const drawn = (stock.deck && decks[stock.deck]?.drawn) || [];

  /** @param {string} who @param {string[]} picked */
  function draw(who, picked) {
    const size = hands[who]?.count ?? 0;
    const elsewhere = [...drawn, ...players.flatMap((name) => (name === who ? [] : (hands[name]?.cards ?? [])))];
    /** @param {string} card */
    function mostOf(card) {
      const room = size - picked.length + countOf(picked, card);
      return stock.deck ? Math.min(room, countOf(stock.cards, card) - countOf(elsewhere, card)) : room;
    }
    const names = players.map((name) =>
      button(labels.get(name), () => draw(name, first ? picked : (hands[name]?.cards ?? [])), {
        "aria-label": name,
        "aria-pressed": name === who,
        disabled: !hands[name]?.count,
      }),
    );
    const isAnyDealt = players.some((name) => hands[name]?.count);
    const asked = isAnyDealt ? "Whose hand is it?" : "Nobody has a hand just now.";
    const save = () => onLine(`${who}: holds ${picked.join(" ")}`);
    fill(
      node,
      h("div", { class: "holders", role: "group", "aria-label": "Whose hand" }, names),
      pickingKeys(stock, picked, mostOf, (cards) => draw(who, cards)),
      h(
        "div",
        { class: "row" },
        h("p", { class: "hint", role: "status" }, who ? `${picked.length} of ${size} picked` : asked),
        button("Clear", () => draw(who, []), { disabled: !picked.length }),
        button("Note them", save, { class: "primary", disabled: !picked.length }),
      ),
    );
  }

  draw(first?.who ?? "", first?.cards ?? []);
  return node;
}
