// The keys for a choice: one for each, word by word, on a number pad, or as boxes that keep their places.

import { button, h, titled } from "../base/dom.js";
import { askLine, nameKeys } from "./labels.js";
import { NumberPad } from "./numbers.js";

/** @import { Hand } from "./keys.js" */

export const MOST_CHOICE_KEYS = 24;

/** A key with its note, such as what it would score.
 * @param {string} label @param {string | undefined} note @param {() => void} onPick @param {boolean} disabled */
function notedKey(label, note, onPick, disabled = false) {
  return button([h("span", {}, label), h("b", {}, note)], onPick, {
    "aria-label": note ? `${label}: ${note}` : label,
    class: note === "0" ? "worthless" : undefined,
    disabled,
  });
}

/** Boxes that are not on offer are disabled and not removed, so that no key moves. @param {Boxes} boxes */
export function boxKeys({ choices, offer, onPick }) {
  const open = offer?.choices ?? [];
  const keys = choices.map((choice) =>
    notedKey(titled(choice), offer?.notes?.[open.indexOf(choice)], () => onPick(choice), !open.includes(choice)),
  );
  return h("div", { class: "boxes" }, keys);
}

/** @param {string[]} numbers @param {Hand} hand @param {(word: string) => void} onPick */
export function numberKeys(numbers, { typed, setTyped }, onPick) {
  const pad = new NumberPad("Enter", () => setTyped(pad.text), onPick, { disabled: !numbers.includes(typed) });
  pad.text = typed;
  pad.allowOnly(numbers.some((number) => number.startsWith("-")) ? "-" : "");
  const hint = h("small", {}, `${numbers[0]} to ${numbers.at(-1)}`);
  return h("fieldset", {}, h("output", { class: "typed" }, typed || hint), pad.node);
}

/** A word of the rules, such as trap-expert, is shown as Trap expert. A player's name is shown as it is.
 * @param {string[]} words @param {string[]} players @param {(word: string) => void} onPick */
function plainKeys(words, players, onPick) {
  const isOfTheRules = (/** @type {string} */ word) => /^[a-z]+(-[a-z]+)*$/.test(word) && !players.includes(word);
  const labels = words.map((word) => (isOfTheRules(word) ? titled(word) : word));
  if (new Set(labels).size < words.length) return nameKeys(words, onPick);
  const wordOf = (/** @type {string} */ label) => words[labels.indexOf(label)] ?? label;
  return nameKeys(
    labels,
    (label) => onPick(wordOf(label)),
    (label) => ({ "aria-label": wordOf(label) }),
  );
}

/** @param {OfferOf<"choose">} offer @param {Hand} hand */
export function choiceKeys({ actor, verb, choices, notes, parts: spelt }, hand) {
  const { parts, setParts, say } = hand;
  if (!choices.length) return button(titled(verb), () => say(verb));
  const fitting = (spelt ?? choices.map((choice) => [choice]))
    .map((words, index) => ({ words, note: notes?.[index] }))
    .filter(({ words }) => parts.every((part, at) => words[at] === part));
  const next = [...new Set(fitting.flatMap(({ words }) => words[parts.length] ?? []))];
  /** The choices that have this word next. @param {string} word */
  const after = (word) => fitting.filter(({ words }) => words[parts.length] === word);
  /** @param {string} word */
  const isLast = (word) => after(word).every(({ words }) => words.length === parts.length + 1);
  /** @param {string} word */
  function onPick(word) {
    if (isLast(word)) say([verb, ...parts, word].join(" "));
    else setParts([...parts, word]);
  }
  function wordKeys() {
    if (next.length > MOST_CHOICE_KEYS && next.every((word) => /^-?\d+$/.test(word))) {
      return numberKeys(next, hand, onPick);
    }
    if (!notes) return plainKeys(next, hand.players, onPick);
    const keys = next.map((word) => notedKey(word, isLast(word) ? after(word)[0]?.note : "", () => onPick(word)));
    return h("div", { class: "boxes roomy" }, keys);
  }
  const sofar = [titled(verb), ...parts].join(" ");
  const isWhole = fitting.some(({ words }) => words.length === parts.length);
  return [
    askLine(sofar, actor && `, by ${actor}`, ":"),
    isWhole && button(sofar, () => say([verb, ...parts].join(" ")), { class: "primary" }),
    wordKeys(),
  ];
}
