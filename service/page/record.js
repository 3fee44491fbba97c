// Recording at the table, one-handed.

import { gamePath, get } from "./api.js";
import { button, fill, h, problem } from "./dom.js";
import { anywaySheet, formSheet, noteSheet } from "./forms.js";
import { rematch } from "./games.js";
import { EntryList } from "./history.js";
import { Keypad } from "./keypad.js";
import { Outbox } from "./outbox.js";
import { linkTo } from "./places.js";
import { panelsView, seatsView, statusText } from "./table.js";
import { catchDoubleTaps } from "./taps.js";
import { troubleView } from "./trouble.js";

const LONG_PROMPT = 40;
const RETRY_MS = 1000;

/** Each line's table as it was last seen, so that recording can go on after a look at another view while cut off.
 * @type {Map<string, [State, Keys]>} */
const lastSeen = new Map();

class Recorder {
  notice = "";
  /** @type {string | null} */
  turn = null;
  /** Set once the request that is out has taken long enough for the keys to be stale. */
  isSlow = false;
  /** @type {unknown} */
  flightAtLastTick = null;
  /** Whether the last press of Undo only took back a tap or a half-made choice. */
  wasUndoLocal = false;

  /** @param {State} state @param {Keys} keys */
  constructor(state, keys) {
    this.keys = keys;
    this.outbox = new Outbox(state, () => this.draw());
    this.history = new EntryList(state.game, state.branch, () => this.refresh());
    this.pad = new Keypad((tap) => this.tap({ ...tap, aside: !this.outbox.flight }));
    this.pad.extras = (actor) => this.extraKeys(actor);
    this.standing = h("div", { class: "felt" });
    this.panels = h("div", { class: "felt" });
    this.last = h("p", { "aria-live": "polite" });
    this.prompt = h("p", { class: "prompt", "aria-live": "polite" });
    this.saved = h("p", { class: "saved", role: "status" });
    this.trouble = h("div", { class: "trouble" });
    const list = button("Entries", () => this.history.openSheet(), { class: "quiet" });
    const undo = button("Undo", () => this.undo());
    const note = button("Note", () => noteSheet(this.aside));
    const anyway = button(keys.refereed ? "It happened anyway" : "Type a line", () => this.anyway());
    const rows = [
      this.trouble,
      h("div", { class: "last" }, this.last, list),
      h("div", { class: "asking" }, this.prompt, this.saved),
      this.pad.node,
      h("div", { class: "tools" }, undo, note, anyway),
    ];
    const desk = h("div", { class: "desk" }, rows);
    const scroll = h("div", { class: "scroll" }, this.panels, this.history.node);
    this.parts = [h("div", { class: "board" }, this.standing, scroll), desk];
    catchDoubleTaps(desk, {
      isMidRoll: (event) =>
        event.target === undo ? this.wasUndoLocal : this.pad.isDieKey(event) && this.outbox.draft.length > 0,
      isUnanswered: () => this.outbox.isSending && !this.outbox.outage,
      onSlip: () => this.tell("That looked like a double tap, so it counted once."),
    });
  }

  /** @param {Tap} tap */
  tap(tap) {
    this.notice = "";
    this.outbox.add(tap);
  }

  /** A note or a ruling, which may come in the middle of a roll. @param {string} line */
  aside = (line) => this.tap({ line, aside: true });

  undo() {
    const { taps, flight } = this.outbox;
    this.wasUndoLocal = true;
    if (this.pad.stepBack()) return;
    this.wasUndoLocal = taps.length > (flight?.ids.length ?? 0);
    this.tap({ undo: true });
  }

  /** @param {string} notice */
  tell(notice) {
    this.notice = notice;
    this.draw();
  }

  async anyway() {
    const { state } = this.outbox;
    const asked = get(gamePath(state.game, "keys"), { branch: state.branch }, RETRY_MS);
    const keys = await asked.catch(() => ({ ...this.keys, out_of_turn: [] }));
    const miscount = () => {
      for (const tap of this.outbox.draft) tap.loose = true;
      this.pad.set({ isMiscounted: true });
    };
    anywaySheet(state, keys, this.aside, this.pad.roll?.pool && !this.pad.isBlind ? miscount : null);
  }

  /** After the end, what to do next. Without a referee, a key for each verb. @param {string} actor */
  extraKeys(actor) {
    const { state, draft } = this.outbox;
    const { game, branch } = state;
    if (state.over) {
      const again = () => rematch(game).catch((error) => this.tell(error.message));
      const replay = h("a", { class: "button", href: linkTo({ game, branch, view: "replay" }) }, "Replay");
      return [replay, button("Rematch", again, { class: "primary" })];
    }
    const forms = this.keys.forms.filter((shape) => !shape.ruling && (shape.by !== "player" || actor !== "table"));
    const keys = forms.map((shape) => {
      const atOnce = () => this.aside(`${shape.by === "table" ? "table" : actor}: ${shape.verb}`);
      const ask = () => formSheet(shape, state, actor, this.aside);
      return button(shape.verb || "other", shape.slots.length || shape.lists_players ? ask : atOnce);
    });
    return keys.length > 0 && !draft.length && h("div", { class: "verbs" }, keys);
  }

  async refresh() {
    const { game, branch } = this.outbox.state;
    this.outbox.see(await get(gamePath(game, "state"), { branch }));
  }

  /** Once a second: send again what could not be sent, and notice a request that hangs. */
  tick() {
    const { flight } = this.outbox;
    const wasSlow = this.isSlow;
    this.isSlow = Boolean(flight) && flight === this.flightAtLastTick;
    this.flightAtLastTick = flight;
    if (this.isSlow !== wasSlow) this.draw();
    this.outbox.send();
  }

  drawKeys() {
    const { state, draft, flight, outage } = this.outbox;
    const { refereed, cut_off } = this.keys;
    const anyone = refereed ? [] : [...new Set([state.turn ?? state.players[0] ?? "", ...state.players, "table"])];
    if (state.turn !== this.turn) this.pad.actor = "";
    this.turn = state.turn;
    // Until the server answers, nobody can say what is legal next. Dice are taken meanwhile, and in time every verb.
    this.pad.isWaiting = refereed && Boolean(flight);
    this.pad.isBlind = this.pad.isWaiting && Boolean(outage || (this.isSlow && flight === this.flightAtLastTick));
    this.pad.show(this.pad.isBlind ? cut_off : state.offers, this.pad.isWaiting ? [] : draft, anyone);
  }

  draw() {
    const { state, taps, flight, held, outage, undone } = this.outbox;
    lastSeen.set(`${state.game}/${state.branch}`, [state, this.keys]);
    this.drawKeys();
    fill(this.standing, seatsView(state, true));
    fill(this.panels, state.panels.length > 0 && panelsView(state));
    const asked = this.pad.isBlind ? "Tap each thing as it happens" : statusText(state);
    fill(this.prompt, h("small", {}, `Round ${state.round}`), asked);
    this.prompt.classList.toggle("long", asked.length > LONG_PROMPT);
    const notice = this.notice || (undone && `Took back “${undone}”.`);
    fill(this.last, notice || (state.last && [h("b", {}, state.last.entry), state.last.says.join(" ")]));
    const unsent = (flight ? taps.length : 0) + (held?.taps.length ?? 0);
    const status = unsent ? `${unsent} unsent` : taps.length ? "Mid-roll" : outage ? "✓ Saved, offline" : "✓ Saved";
    if (this.saved.textContent !== status) fill(this.saved, status);
    this.saved.classList.toggle("unsent", status !== "✓ Saved");
    fill(this.trouble, troubleView(this.outbox));
    if (!outage) this.history.follow(state);
  }
}

/** @param {string} game @param {string} branch @returns {View & { setOutage(why: string): void }} */
export function recordView(game, branch) {
  const node = h("main", { class: "record" });
  /** @type {Recorder | undefined} */
  let recorder;
  let isClosed = false;

  async function load() {
    const asked = Promise.all(["state", "keys"].map((part) => get(gamePath(game, part), { branch })));
    const [state, keys] = await asked.catch((error) => lastSeen.get(`${game}/${branch}`) ?? Promise.reject(error));
    if (recorder || isClosed) return;
    recorder = new Recorder(state, keys);
    fill(node, recorder.parts);
    recorder.outbox.see(state);
    recorder.outbox.send();
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const isOurs = !(
      document.querySelector("dialog") ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      event.repeat
    );
    if (isOurs && /^[1-6]$/.test(event.key)) recorder?.pad.tapDie(Number(event.key));
    if (isOurs && event.key === "Backspace") recorder?.undo();
  }

  const refresh = () => (recorder ? recorder.refresh() : load().catch((error) => fill(node, problem(error))));
  const ticks = setInterval(() => recorder?.tick(), RETRY_MS);
  addEventListener("keydown", onKey);
  refresh();
  return {
    node,
    refresh,
    setOutage(why) {
      if (!recorder || recorder.outbox.outage === why || (!why && recorder.outbox.flight)) return;
      recorder.outbox.outage = why;
      recorder.draw();
    },
    close() {
      isClosed = true;
      if (recorder) recorder.outbox.isClosed = true;
      clearInterval(ticks);
      removeEventListener("keydown", onKey);
    },
  };
}
