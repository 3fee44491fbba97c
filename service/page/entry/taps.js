// Turning taps into lines of the notation.
//
// A tap names its actor if the page knew or asked who that was. One that does not is for whoever alone can make it
// when its turn comes. If several could, it has no line until the scribe has said who.

/** Repeat each offer that is open to anyone, once for each player. @param {Offer[]} offers @param {string[]} players */
export function withActors(offers, players) {
  return offers.flatMap((offer) => (offer.actor ? offer : [...players, "table"].map((actor) => ({ ...offer, actor }))));
}

/** @param {Offer} offer @param {string} verb */
const answersTo = (offer, verb) => offer.verb === verb || (offer.kind === "take" && offer.implied_by === verb);

/** @param {Offer[]} offers @param {string} verb */
export const actorsOf = (offers, verb) => [
  ...new Set(offers.flatMap((offer) => (answersTo(offer, verb) && offer.actor) || [])),
];

/** @param {Offer[]} offers @param {string | undefined} actor */
export const rollOf = (offers, actor) =>
  offers.filter((offer) => offer.kind === "roll").find((offer) => (offer.actor ?? actor) === actor);

/** @param {Offer[]} offers @param {string | undefined} actor */
export const showOf = (offers, actor) =>
  offers.filter((offer) => offer.kind === "show").find((offer) => !actor || (offer.actor ?? actor) === actor);

/** The entry for a turn's last dice, which are never sent as a roll. If none are awaited, or some are missing, the
 * server says so.
 * @param {Tap[]} taps @param {string[]} actors @param {Offer[]} offers */
function firstShow(taps, [actor], offers) {
  const count = showOf(offers, actor)?.count;
  const end = taps.findIndex((tap) => !tap.shows);
  const dice = taps.slice(0, end < 0 ? undefined : end).slice(0, count);
  const isShort = dice.length < (count ?? 0);
  const words = [dice[0]?.shows, ...dice.map((tap) => tap.die)].join(" ");
  return { taps: dice, words, isShort, isWhole: !isShort || taps.length > dice.length };
}

/** @param {string | undefined} actor @param {string} words */
const said = (actor, words) => (actor ? `${actor}: ${words}` : words);

/** As the server writes them, with commas between dice that have a kind. @param {Tap[]} dice */
const facesText = (dice) => dice.map((tap) => tap.die).join(String(dice[0]?.die).includes(" ") ? ", " : " ");

/** The entry for a roll. Dice tapped under one name are one roll, however many. Dice with no name fill the roll that
 * is awaited.
 * @param {Tap[]} taps @param {string[]} actors @param {Offer[]} offers */
function firstRoll(taps, [actor, ...rivals], offers) {
  const offer = rollOf(offers, actor);
  const isLoose = Boolean(taps[0]?.loose);
  const awaited = offer ?? offers.find(({ kind }) => kind === "roll"); // A roll out of turn is refused whole.
  const size = isLoose || rivals.length || awaited?.kind !== "roll" ? null : awaited.count;
  const count = awaited ? (size ?? Number.POSITIVE_INFINITY) : 1; // With no roll on offer, the server says why not.
  /** @type {Tap[]} */
  const dice = [];
  for (const tap of taps) {
    const isPart = tap.actor ? tap.actor === actor : dice.length < count;
    if (tap.die === undefined || tap.shows || !isPart || Boolean(tap.loose) !== isLoose) break;
    dice.push(tap);
    if (tap.ends !== undefined) break;
  }
  const ends = dice.at(-1)?.ends;
  const words = ["roll", facesText(dice), isLoose ? "! miscounted" : ends].filter(Boolean).join(" ");
  const isShort = Boolean(offer) && dice.length < count && ends === undefined;
  return { taps: dice, words, isShort, isWhole: !isShort || taps.length > dice.length };
}

/** @param {Tap} tap a die or words */
export const verbOf = (tap) => tap.words?.split(" ")[0] ?? tap.shows ?? "roll";

/** The entry that the first taps make. A note among its dice is passed over.
 * @param {Tap[]} taps @param {Offer[]} offers @returns {Pending | undefined} */
export function firstEntry(taps, offers) {
  const [first] = taps;
  if (!first) return undefined;
  if (first.die === undefined && first.words === undefined) {
    const line = first.note === undefined ? first.line : `table: note ${first.note}`;
    return { taps: [first], actors: [], isWhole: true, line };
  }
  const actors = first.actor ? [first.actor] : actorsOf(offers, verbOf(first));
  const { words, ...entry } =
    first.words === undefined
      ? (first.shows ? firstShow : firstRoll)(withoutNotes(taps), actors, offers)
      : { taps: [first], words: first.words, isWhole: true };
  return { ...entry, actors, line: entry.isWhole && actors.length < 2 ? said(actors[0], words) : undefined };
}

/** @param {Tap[]} taps */
export const withoutNotes = (taps) => taps.filter((tap) => tap.note === undefined);

/** Whose the first taps are, if that is known. @param {Tap[]} taps */
export const ownerOf = (taps) => withoutNotes(taps)[0]?.actor;

/** The taps, with those of their first owner given to `actor`, as far as the next name.
 * @param {Tap[]} taps @param {string | undefined} actor */
export function givenTo(taps, actor) {
  const owner = ownerOf(taps);
  const next = taps.findIndex((tap) => tap.actor && tap.actor !== owner);
  return taps.map((tap, index) => (tap.actor && (next < 0 || index < next) ? { ...tap, actor } : tap));
}

/** The first taps that these entries repeat, one after another, and the position of the last such entry.
 * @param {Tap[]} taps with no notes @param {Told[]} entries */
export function repeatedBy(taps, entries) {
  let [count, at] = [0, 0];
  for (const told of entries) {
    const [, actor, words = ""] = /^([^:]*): (.*)$/.exec(told.entry) ?? [];
    if (/^note\b/.test(words)) continue;
    const first = taps[count];
    if (!first || (first.actor ?? actor) !== actor) break;
    const faces = String(first.die).includes(" ") ? words.split(",") : words.split(" ").slice(1);
    const size = first.die ? faces.length : 1;
    const mine = first.die ? `${verbOf(first)} ${facesText(taps.slice(count, count + size))}` : first.words;
    if (!size || (mine !== words && first.line !== told.entry)) break;
    [count, at] = [count + size, told.at];
  }
  return { taps: taps.slice(0, count), at };
}

/** The dice at the end that one roll may still be adding to. @param {Tap[]} taps */
export function openRoll(taps) {
  const last = taps.at(-1);
  /** @param {Tap} tap */
  const isApart = (tap) =>
    tap.die === undefined || tap.ends !== undefined || tap.actor !== last?.actor || tap.loose !== last?.loose;
  return taps.slice(taps.findLastIndex(isApart) + 1);
}

/** As in "Ann: 3 · 5 · stop". @param {Tap[]} taps */
export function tapsText(taps) {
  const texts = taps.map(({ actor, die, words, line, note }, index) => {
    const what = die ?? words ?? line ?? (note === undefined ? "undo" : `note ${note}`);
    return said(actor === taps[index - 1]?.actor ? "" : actor, String(what));
  });
  return texts.join(" · ");
}
