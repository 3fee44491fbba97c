// "Retry my mistakes": each of a player's slips is set again, without its answer. Nothing is written.

import { gamePath, get } from "../base/api.js";
import { button, fill, h, problem, section } from "../base/dom.js";
import { keepJobsReady } from "../base/host.js";
import { go, keepPosition, linkTo } from "../base/places.js";
import { succession } from "../base/signals.js";
import { patiently, showWhenReady, waitingView } from "../base/waiting.js";
import { amountText } from "../replay/figures.js";
import { SeatScreen } from "./screen.js";
import { readEntries } from "./seat.js";

/** A choice is good if it wins back this much of what the best one would have. */
const GOOD_SHARE = 0.75;

/** The line of a what-if that a choice makes, if it is among them. To let an offer go by is the line of another actor.
 * @param {WhatIf} found @param {Choice} choice @param {string} typed */
function lineFor({ lines }, { seat, pass_line }, typed) {
  const own = lines.map((line) => line.before_dice ?? line).filter(({ who }) => who === seat);
  if (typed === pass_line) return own.find(({ entry }) => !entry.startsWith(`${seat}: `));
  return own.find(({ entry }) => entry === `${seat}: ${typed}`);
}

/** @param {WhatIf} found @param {string} seat */
function bestOf({ lines }, seat) {
  const gainOf = (/** @type {Alternative} */ { gain }) => gain?.p ?? 0;
  return lines.filter(({ who, gain }) => who === seat && gain).toSorted((a, b) => gainOf(b) - gainOf(a))[0];
}

/** @param {Alternative} line @param {Alternative | undefined} best @param {Unit} unit */
function judge({ gain, verdict }, best, unit) {
  if (!gain) return { isGood: false, title: "That is what was played.", words: "There is a better choice." };
  const amount = `${amountText(gain, unit)}.`;
  if (verdict === "worse") return { isGood: false, title: "That is worse.", words: `It loses another ${amount}` };
  if (verdict !== "better")
    return { isGood: false, title: "That is no clear gain.", words: "It is too close to what was played to call." };
  const most = best?.gain?.p ?? 0;
  const words = `It beats what was played by ${amount}`;
  if (gain.p >= most) return { isGood: true, title: "Yes, that is the best choice.", words };
  if (gain.high >= most || gain.p >= GOOD_SHARE * most) return { isGood: true, title: "Yes, that is good.", words };
  return { isGood: false, title: "Better, but there is more to be had.", words };
}

/** One slip. `onDone` is told whether it was put right at the first try. */
class Puzzle {
  tries = 0;
  isSolved = false;
  isBusy = false;
  waiting = waitingView();

  /** @param {Dilemma} dilemma @param {Keys} keys @param {string} count as in "2 of 5"
   * @param {(wasSolved: boolean) => void} onDone @param {AbortSignal} signal */
  constructor({ state, choice }, keys, count, onDone, signal) {
    this.state = state;
    this.choice = choice;
    this.count = count;
    this.signal = signal;
    this.next = () => onDone(this.isSolved);
    this.tools = [
      button("Skip", this.next, { class: "quiet" }),
      button("Answer", () => this.reveal(), { "aria-label": "Show the answer" }),
    ];
    this.screen = new SeatScreen(state, keys, choice.seat, (line) => this.try(line), this.tools);
    /** The choices are weighed while the player thinks. @type {Promise<WhatIf> | undefined} */
    this.weighed = undefined;
    this.weighAll().catch(() => {});
    this.ask();
  }

  /** @param {string} [line] @returns {Promise<WhatIf>} */
  weigh(line) {
    const { game, branch, head, at } = this.state;
    /** @param {Wait} wait */
    const ask = (wait) => get(gamePath(game, "whatif"), { branch, head, at: at + 1, line }, wait);
    return patiently("Weighing each choice…", ask, this.waiting.tell, this.signal);
  }

  weighAll() {
    this.weighed ??= this.weigh();
    return this.weighed;
  }

  ask() {
    for (const key of this.tools) key.hidden = false;
    this.screen.say(`Find ${this.choice.seat}'s best choice`, this.count);
    this.screen.offer(this.choice);
  }

  /** @param {() => Promise<void>} work */
  async attempt(work) {
    if (this.isBusy) return;
    this.isBusy = true;
    this.screen.complain();
    this.screen.offer(null, this.waiting.node);
    await work().catch((error) => {
      this.weighed = undefined;
      this.screen.complain(error);
      this.ask();
    });
    this.isBusy = false;
  }

  /** @param {string} title @param {string} words @param {string} tone @param {Child} keys */
  tell(title, words, tone, keys) {
    for (const key of this.tools) key.hidden = true;
    this.screen.say(title, this.count);
    this.screen.offer(null, [h("p", { class: `outcome is-${tone}`, role: "status" }, words), keys]);
  }

  nextKey() {
    return button("Next", this.next, { class: "primary" });
  }

  /** @param {string} typed */
  try(typed) {
    const { choice } = this;
    this.attempt(async () => {
      const found = await this.weighAll();
      const line = lineFor(found, choice, typed) ?? (await this.weigh(`${choice.seat}: ${typed}`)).lines.at(-1);
      if (!line) throw new Error("That choice could not be weighed.");
      const { isGood, title, words } = judge(line, bestOf(found, choice.seat), found.unit);
      this.isSolved = isGood && !this.tries;
      this.tries++;
      const again = [
        button("Show the answer", () => this.reveal()),
        button("Try again", () => this.ask(), { class: "primary" }),
      ];
      this.tell(title, words, isGood ? "good" : "bad", isGood ? this.nextKey() : again);
    });
  }

  reveal() {
    this.attempt(async () => {
      const found = await this.weighAll();
      const [first] = found.lines;
      const [best, played] = [bestOf(found, this.choice.seat), (first?.before_dice ?? first)?.entry];
      if (best?.gain && best.verdict === "better") {
        const isAPass = best === lineFor(found, this.choice, this.choice.pass_line ?? "");
        const words = `It beats “${played}” by ${amountText(best.gain, found.unit)}. ${best.reason ?? ""}`;
        this.tell(isAPass ? "Best: let it go by" : `Best: ${best.entry}`, words, "good", this.nextKey());
      } else {
        const words = `Weighed again, no choice clearly beats “${played}”.`;
        this.tell("It is too close to call.", words, "good", this.nextKey());
      }
    });
  }
}

/** @param {number} count */
const mistakes = (count) => `${count} ${count === 1 ? "mistake" : "mistakes"}`;

/** @param {Place} place @param {Review} review */
function whoseView(place, { players, choices }) {
  const keys = Object.keys(players).map((player) => {
    const count = choices.filter(({ who, grade }) => grade && who === player).length;
    return button(`${player}: ${mistakes(count)}`, () => go({ ...place, player }), { disabled: !count });
  });
  return section("Whose mistakes?", keys);
}

/** @param {string} game @param {Place} place @param {AbortSignal} signal @returns {View} */
export function retryView(game, place, signal) {
  const { branch = "main", player } = place;
  const card = h("main", { class: "narrow" });
  const node = h("div", { class: "record-view" }, card);
  const nextSignal = succession(signal);
  const back = h("a", { class: "button", href: linkTo({ game, branch, seat: place.seat, view: "replay" }) }, "Review");

  /** All is read on one head, so that the slips are those of the entries. @param {Wait} wait */
  async function read(wait) {
    const { head } = await get(gamePath(game, "state"), { branch }, wait);
    /** @type {[Review, Keys, Told[]]} */
    const [review, keys, entries] = await Promise.all([
      get(gamePath(game, "review"), { branch, head, player }, wait),
      get(gamePath(game, "keys"), { branch }, wait),
      readEntries(game, branch, player, signal),
    ]);
    return { head, review, keys, entries };
  }

  /** @param {Awaited<ReturnType<typeof read>>} found */
  function begin({ head, review, keys, entries }) {
    if (player === undefined) return whoseView(place, review);
    const slips = review.choices.filter(({ who, grade }) => grade && who === player);
    if (!slips.length) return section("Nothing to retry", h("p", {}, `The review found no slip by ${player}.`), back);
    const tally = { set: 0, solved: 0 };

    function finish() {
      const words = `You put ${tally.solved} of ${mistakes(tally.set)} right at the first try.`;
      Object.assign(tally, { set: 0, solved: 0 });
      const again = button("Start again", () => set(0));
      fill(card, section("That was the last one", h("p", {}, words), h("div", { class: "row" }, again, back)));
      fill(node, card);
    }

    /** @param {number} index */
    async function set(index) {
      const [slip, during] = [slips[index], nextSignal()];
      if (!slip) return finish();
      /** @param {boolean} wasSolved */
      function onDone(wasSolved) {
        tally.set++;
        tally.solved += Number(wasSolved);
        set(index + 1);
      }
      /** @param {Wait} wait @returns {Promise<Dilemma>} */
      const ask = (wait) => get(gamePath(game, "dilemma"), { branch, head, at: slip.at }, wait);
      try {
        const dilemma = await patiently("", ask, () => {}, during);
        const { screen } = new Puzzle(dilemma, keys, `${index + 1} of ${slips.length}`, onDone, during);
        screen.feed.show(entries.filter((told) => told.at < slip.at));
        keepPosition(slip.at);
        return fill(node, screen.node);
      } catch (error) {
        fill(card, problem(error), back);
        return during.aborted || fill(node, card);
      }
    }

    set(Math.max(0, slips.map(({ at }) => String(at)).indexOf(place.at ?? "")));
    return null;
  }

  showWhenReady(card, "Weighing every turn and choice…", read, begin, signal);
  keepJobsReady(signal);
  return { node };
}
