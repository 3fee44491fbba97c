// Playing against bots. Each choice is one request, whose entries are then shown one at a time.

import { gamePath, get, hasMoved, newKey, nullIfUntrusted, PATIENCE, post, withRemedy } from "../base/api.js";
import { button, fill, h, resultText, section } from "../base/dom.js";
import { keepJobsReady } from "../base/host.js";
import { go, linkTo } from "../base/places.js";
import { patiently, waitingView } from "../base/waiting.js";
import { nameKeys } from "../entry/labels.js";
import { rematch } from "../games/starting.js";
import { actorOf } from "./feed.js";
import { SeatScreen } from "./screen.js";

/** How long an entry stays the latest, in ms. One that has more to say stays longer. */
const PACE = { own: 450, other: 800, letter: 20, most: 2400 };
/** A wait that is shorter than this is not shown, so that the keys do not flicker. */
const NOTICED_MS = 400;

/** The entries as a seat saw them. That another player looked at their cards is not worth telling.
 * @param {string} game @param {string} branch @param {string | undefined} seat @param {AbortSignal} signal
 * @returns {Promise<Told[]>} */
export async function readEntries(game, branch, seat, signal) {
  /** @type {Story} */
  const story = await get(gamePath(game, "story"), { branch, seat }, { signal });
  return story.turns.flatMap((turn) => turn.entries).filter(({ entry }) => !/^[^:]*: holds( \?)+$/.test(entry));
}

class Sitting {
  /** Whether a request is out, or its entries are being shown. */
  isBusy = false;
  /** The choices that were made on this visit, and so can be taken back. */
  made = 0;
  /** The hint that is on show. */
  advice = "";
  /** Aborting it shows the rest of the entries at once. */
  pacing = new AbortController();
  undoKey = button("Undo", () => this.undo(), { class: "quiet" });
  hintKey = button("Hint", () => (this.advice ? this.choose(this.advice) : this.hint()));
  /** A tap anywhere hurries. This key says so, and serves a keyboard. */
  hurryKey = button("Tap to hurry", () => this.pacing.abort(), { class: "quiet", hidden: true });

  /** @param {State} state @param {Keys} keys @param {string} seat @param {AbortSignal} signal */
  constructor(state, keys, seat, signal) {
    this.game = state.game;
    this.branch = state.branch;
    this.head = state.head;
    this.seat = seat;
    this.signal = signal;
    const tools = [this.undoKey, this.hintKey, this.hurryKey];
    this.screen = new SeatScreen(state, keys, seat, (line) => this.choose(line), tools);
    this.screen.node.addEventListener("click", () => this.pacing.abort(), { capture: true });
  }

  /** Do one thing at a time. Whatever comes of it, the screen ends with a way on. @param {() => Promise<unknown>} work */
  async attempt(work) {
    if (this.isBusy) return;
    const { screen, head } = this;
    const { choice } = screen;
    this.isBusy = true;
    screen.node.ariaBusy = "true";
    screen.complain();
    try {
      await work();
    } catch (error) {
      screen.complain(error);
      if (hasMoved(error)) this.made = 0;
      this.ask(hasMoved(error) || head !== this.head ? null : choice);
    }
    this.isBusy = false;
    screen.node.ariaBusy = null;
  }

  /** Make a request that may have to wait for a bot, with its progress in the place of the keys.
   * @template T @param {string} doing @param {(wait: Wait) => Promise<T>} request */
  async slowly(doing, request) {
    const waiting = waitingView();
    const timer = setTimeout(() => this.screen.offer(null, waiting.node), NOTICED_MS);
    return patiently(doing, request, waiting.tell, this.signal).finally(() => clearTimeout(timer));
  }

  /** @param {string} [line] */
  async play(line) {
    const body = { branch: this.branch, seat: this.seat, line, head: this.head, key: newKey() };
    /** @type {Played} */
    const played = await this.slowly("The bots are thinking…", (wait) => post(gamePath(this.game, "play"), body, wait));
    this.head = played.head;
    if (line !== undefined) this.made++;
    await this.tell(played);
    this.screen.showTable(played);
    this.ask(played.choice);
  }

  /** Show each entry with the table after it. @param {Played} played */
  async tell({ entries, head }) {
    const { screen } = this;
    this.pacing = new AbortController();
    const pacing = AbortSignal.any([this.signal, this.pacing.signal]);
    for (const [index, told] of entries.entries()) {
      const next = entries[index + 1];
      const query = { branch: this.branch, at: told.at, head, seat: this.seat };
      const wait = { signal: pacing, patience: PATIENCE.quick };
      const table = next && !pacing.aborted && (await get(gamePath(this.game, "state"), query, wait).catch(() => null));
      screen.feed.add(told);
      if (!(next && table)) continue;
      screen.showTable(table);
      const isOwn = actorOf(next) === this.seat;
      screen.say(isOwn ? "Your turn" : `${actorOf(next)} to play`);
      screen.offer(null);
      this.showTools(true);
      const least = isOwn && actorOf(told) === this.seat ? PACE.own : PACE.other;
      const ends = AbortSignal.any([
        pacing,
        AbortSignal.timeout(Math.min(PACE.most, least + PACE.letter * told.says.join().length)),
      ]);
      if (!ends.aborted) await new Promise((resolve) => ends.addEventListener("abort", resolve));
    }
  }

  /** @param {boolean} isPacing */
  showTools(isPacing) {
    this.advice = "";
    fill(this.hintKey, "Hint");
    this.hintKey.classList.remove("primary");
    this.hintKey.hidden = isPacing || this.screen.state.over;
    this.undoKey.hidden = isPacing;
    this.undoKey.disabled = !this.made;
    this.hurryKey.hidden = !isPacing;
  }

  /** Offer a choice, or the ending. With neither, the table has changed elsewhere, and play waits to be resumed.
   * @param {Choice | null} choice */
  ask(choice) {
    const { screen } = this;
    const { state } = screen;
    this.showTools(false);
    this.hintKey.disabled = !choice;
    if (state.over) {
      screen.say(`${resultText(state)}.`, "");
      screen.offer(null, this.endingKeys());
    } else {
      screen.say(choice?.awaiting ?? "Play is paused");
      screen.offer(choice, !choice && button("Play on", () => this.resume(), { class: "primary" }));
    }
  }

  endingKeys() {
    const { game, branch, seat } = this;
    /** @param {string} label @param {Place} place */
    const link = (label, place) => h("a", { class: "button", href: linkTo({ game, branch, seat, ...place }) }, label);
    const again = () => this.attempt(() => rematch(game, { signal: this.signal }, { view: "play", seat }));
    return [
      link("Review", { view: "replay" }),
      link("Retry my mistakes", { view: "retry", player: seat }),
      branch === "main" && button("Play again", again, { class: "primary" }),
    ];
  }

  /** @param {string} line */
  choose(line) {
    this.attempt(() => this.play(line));
  }

  resume() {
    this.attempt(async () => {
      await this.read(this.signal);
      await this.play();
    });
  }

  hint() {
    const { choice } = this.screen;
    const query = { branch: this.branch, seat: this.seat, head: this.head };
    this.attempt(async () => {
      /** @type {Hint} */
      const { line } = await this.slowly("Thinking…", (wait) => get(gamePath(this.game, "hint"), query, wait));
      this.screen.offer(choice);
      this.screen.say(line === choice?.pass_line ? "let it go by" : line, "The bot would");
      this.advice = line;
      fill(this.hintKey, "Play it");
      this.hintKey.classList.add("primary");
    });
  }

  /** Take back the last choice, and all that followed it. */
  undo() {
    const body = { branch: this.branch, head: this.head, line: true, key: newKey() };
    this.attempt(async () => {
      await this.slowly("Taking it back…", (wait) => post(gamePath(this.game, "undo"), body, wait));
      this.made--;
      await this.read(this.signal);
      await this.play();
    });
  }

  /** Draw the branch as it now is, unless `isWanted` says otherwise once it has been read.
   * @param {AbortSignal} signal @param {(state: State) => boolean} isWanted */
  async read(signal, isWanted = () => true) {
    /** @type {State} */
    const state = await get(gamePath(this.game, "state"), { branch: this.branch, seat: this.seat }, { signal });
    const entries = isWanted(state) && (await readEntries(this.game, this.branch, this.seat, signal));
    if (!(entries && isWanted(state))) return false;
    this.head = state.head;
    this.screen.showTable(state);
    this.screen.feed.show(entries);
    return true;
  }

  /** Take in a write that was made elsewhere. It does not play on by itself, or two phones in different seats would
   * each play the other's. @param {AbortSignal} signal */
  async catchUp(signal) {
    const { head } = this;
    const isForeign = (/** @type {State} */ state) => !this.isBusy && head === this.head && state.head !== head;
    if (this.isBusy || !(await this.read(signal, isForeign))) return;
    this.made = 0;
    this.ask(null);
  }
}

/** @param {FollowedGame} source @param {Place} place @param {AbortSignal} signal @returns {View} */
export function seatView(source, place, signal) {
  const { game } = source;
  const { branch = "main" } = place;
  const node = h("div", { class: "record-view" });
  /** @type {Sitting | undefined} */
  let sitting;

  /** A practice game knows which seat is not a bot's. @param {State} state */
  function findSeat({ players, automata }) {
    const [only, ...others] = players.filter((name) => !automata.includes(name));
    if (only && !others.length) return location.replace(linkTo({ ...place, seat: only }));
    const keys = nameKeys(players, (seat) => go({ ...place, seat }));
    return fill(node, h("main", { class: "narrow" }, section("Whose seat do you take?", keys)));
  }

  source.follow(async (reading) => {
    if (sitting) return sitting.catchUp(reading);
    /** @param {string} part @param {string} [seat] */
    const ask = (part, seat) => get(gamePath(game, part), { branch, seat }, { signal: reading });
    /** @type {[State, Keys | null]} */
    const [open, keys] = await Promise.all([ask("state", "table"), ask("keys").catch(nullIfUntrusted)]);
    if (!keys) throw new Error(withRemedy(open.warning ?? "", open.warning_remedy));
    const seat = open.players.find((name) => name === place.seat);
    if (!seat) return findSeat(open);
    /** @type {[State, Told[]]} */
    const [state, entries] = await Promise.all([
      keys.stock ? ask("state", seat) : open,
      readEntries(game, branch, seat, reading),
    ]);
    const made = new Sitting(state, keys, seat, signal);
    sitting = made;
    made.screen.feed.show(entries);
    fill(node, made.screen.node);
    if (state.over) return made.ask(null);
    made.undoKey.disabled = made.hintKey.disabled = true;
    return void made.attempt(() => made.play());
  });
  keepJobsReady(signal);
  return { node };
}
