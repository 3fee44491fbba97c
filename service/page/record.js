// Recording at the table, one-handed.

import { gamePath, get, serverSource } from "./api.js";
import { correctSheet } from "./correct.js";
import { button, fill, h, problem, sheet } from "./dom.js";
import { anywaySheet, formSheet, noteSheet } from "./forms.js";
import { rematch } from "./games.js";
import { Keypad } from "./keypad.js";
import { Outbox } from "./outbox.js";
import { linkTo } from "./places.js";
import { panelsView, seatsView, statusText, toldView } from "./table.js";
import { tapText } from "./taps.js";

const ENTRIES_SHOWN = 200;
const LONG_PROMPT = 40;
const RETRY_MS = 1000;

/** While taps are unsent, nobody can say what is legal. So every verb is shown, and the server judges later.
 * @param {State} state @param {Keys} keys @param {Map<string, Offer>} seen @returns {Offer[]} */
function blindOffers(state, keys, seen) {
  const anyone = { actor: null, optional: false };
  const names = state.seats.map((seat) => seat.name);
  const verbs = Object.entries(keys.verbs).map(([verb, hasWords]) => {
    const known = seen.get(verb);
    if (known?.kind === "take") return { ...anyone, verb, kind: "choose", choices: ["all", "none"] };
    if (known && known.kind !== "choose") return { ...known, ...anyone };
    const words = known?.choices.some((choice) => !names.includes(choice)) ? known.choices : names;
    return { ...anyone, verb, kind: "choose", choices: hasWords ? words : [] };
  });
  return /** @type {Offer[]} */ ([
    { ...anyone, verb: "roll", kind: "roll", count: 1, sides: 6, pool: false, only: null },
    ...verbs,
  ]);
}

class Recorder {
  /** @type {Told[]} */
  entries = [];
  /** The latest offer of each verb. @type {Map<string, Offer>} */
  seen = new Map();
  storyHead = "";
  notice = "";
  /** @type {string | null} */
  turn = null;

  /** @param {State} state @param {Keys} keys */
  constructor(state, keys) {
    this.keys = keys;
    this.outbox = new Outbox(state, () => this.draw());
    this.pad = new Keypad((tap) => this.tap(tap));
    this.pad.isUnanswered = () => this.outbox.isSending && !this.outbox.outage;
    this.pad.onSlip = () => this.tell("That looked like a double tap, so it counted once.");
    this.pad.extras = (actor) => this.extraKeys(actor);
    this.standing = h("div", { class: "felt" });
    this.panels = h("div", { class: "felt" });
    this.history = h("ol", { class: "entries", "aria-label": "Entries, newest first. Choose one to correct it." });
    this.last = h("p", { "aria-live": "polite" });
    const recent = h(
      "div",
      { class: "last" },
      this.last,
      button("Entries", () => this.listEntries(), { class: "quiet" }),
    );
    this.prompt = h("p", { class: "prompt", "aria-live": "polite" });
    this.saved = h("p", { class: "saved", role: "status" });
    this.trouble = h("div", { class: "trouble" });
    const tools = [
      button("Undo", () => this.tap({ undo: true })),
      button("Note", () => noteSheet((line) => this.tap({ line }))),
      button(keys.refereed ? "It happened anyway" : "Type a line", () => this.anyway()),
    ];
    this.parts = [
      h("div", { class: "board" }, this.standing, h("div", { class: "scroll" }, this.panels, this.history)),
      h(
        "div",
        { class: "desk" },
        this.trouble,
        recent,
        h("div", { class: "asking" }, this.prompt, this.saved),
        this.pad.node,
        h("div", { class: "tools" }, tools),
      ),
    ];
  }

  /** @param {Tap} tap */
  tap(tap) {
    this.notice = "";
    if (tap.undo && !this.outbox.taps.length) this.pad.isMiscounted = false;
    this.outbox.add(tap);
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
    anywaySheet(state, keys, (line) => this.tap({ line }), this.pad.roll?.pool ? miscount : null);
  }

  /** @param {string} actor */
  extraKeys(actor) {
    const { state, draft } = this.outbox;
    if (state.over) {
      const replay = h(
        "a",
        { class: "button", href: linkTo({ game: state.game, branch: state.branch, view: "replay" }) },
        "Replay",
      );
      return [
        replay,
        button("Rematch", () => rematch(state.game).catch((error) => this.tell(error.message)), { class: "primary" }),
      ];
    }
    const forms = draft.length
      ? []
      : this.keys.forms.filter((shape) => !shape.ruling && (shape.by !== "player" || actor !== "table"));
    const keys = forms.map((shape) => {
      const atOnce = () => this.tap({ line: `${shape.by === "table" ? "table" : actor}: ${shape.verb}` });
      const ask = () => formSheet(shape, state, actor, (line) => this.tap({ line }));
      return button(shape.verb || "other", shape.slots.length || shape.lists_players ? ask : atOnce);
    });
    return keys.length > 0 && h("div", { class: "verbs" }, keys);
  }

  async refresh() {
    const { game, branch } = this.outbox.state;
    this.outbox.see(await get(gamePath(game, "state"), { branch }));
  }

  /** Add the newest entry to the list, or read the whole list again if more than that has changed. */
  async followStory() {
    const { game, branch, head, at, last } = this.outbox.state;
    if (head === this.storyHead) return;
    const isOneMore =
      last && at === this.entries.length + 1 && Number.parseInt(head, 10) === Number.parseInt(this.storyHead, 10) + 2;
    this.storyHead = head;
    const entries = isOneMore
      ? [...this.entries, last]
      : (await serverSource(game).story(branch)).turns.flatMap((turn) => turn.entries);
    if (head !== this.storyHead) return;
    this.entries = entries;
    fill(this.history, this.entryItems());
  }

  /** Newest first. Each opens its correction. */
  entryItems(onChosen = () => {}) {
    const { game, branch } = this.outbox.state;
    const head = this.storyHead;
    /** @param {Told} told */
    const correct = (told) => [onChosen(), correctSheet(game, branch, head, told, () => this.refresh())];
    const newest = this.entries.slice(-ENTRIES_SHOWN).reverse();
    return newest.map((told) =>
      h(
        "li",
        {},
        button(toldView(told), () => correct(told)),
      ),
    );
  }

  /** On a phone, a full table leaves little room for the list. */
  listEntries() {
    const { body, close } = sheet("Tap an entry to correct it");
    fill(body, h("ol", { class: "entries" }, this.entryItems(close)));
  }

  troubleView() {
    const { outbox } = this;
    const { halt, taps, state } = outbox;
    const waiting = taps.length > 0 && h("p", {}, "Unsent: ", h("b", {}, taps.map(tapText).join(" · ")));
    if (!halt)
      return outbox.outage
        ? [h("p", {}, `${outbox.outage} Taps are kept here, and sent when it is back.`), waiting]
        : state.warning;
    const isConflict = halt.code === "conflict";
    const why = isConflict
      ? `Someone else recorded first. The last entry is now “${state.last?.entry ?? "none"}”.`
      : halt.message;
    const choices = [
      halt.ruling && button("It happened anyway", () => outbox.insist(halt.ruling ?? "")),
      button(taps.length ? "Drop mine" : "OK", () => outbox.resolve(false)),
      taps.length > 0 && button(isConflict ? "Record mine too" : "Send the rest", () => outbox.resolve(true)),
    ];
    return [h("p", { role: "alert" }, why), waiting, h("div", { class: "row" }, choices)];
  }

  draw() {
    const { state, taps, draft, flight, outage, halt } = this.outbox;
    for (const offer of state.offers) this.seen.set(offer.verb, offer);
    const isBlind = Boolean(outage && flight && this.keys.refereed);
    const anyone = this.keys.refereed
      ? []
      : [...new Set([state.turn ?? state.players[0] ?? "", ...state.players, "table"])];
    if (state.turn !== this.turn) this.pad.actor = "";
    this.turn = state.turn;
    this.pad.show(isBlind ? blindOffers(state, this.keys, this.seen) : state.offers, draft, anyone);
    fill(this.standing, seatsView(state, true));
    fill(this.panels, state.panels.length > 0 && panelsView(state));
    fill(
      this.prompt,
      h("small", {}, `Round ${state.round}`),
      isBlind ? "Keep tapping as it happens" : statusText(state),
    );
    this.prompt.classList.toggle("long", statusText(state).length > LONG_PROMPT);
    const { last } = state;
    fill(this.last, this.notice || (last && [h("b", {}, last.entry), " ", last.says.join(" ")]));
    const unsent = flight || halt ? taps.length : 0;
    const status = unsent ? `${unsent} unsent` : draft.length ? "Mid-roll" : outage ? "✓ Saved, offline" : "✓ Saved";
    if (this.saved.textContent !== status) fill(this.saved, status);
    this.saved.classList.toggle("unsent", taps.length > 0 || Boolean(outage));
    fill(this.trouble, this.troubleView());
    this.followStory().catch(() => Object.assign(this, { storyHead: "" }));
  }
}

/** @param {string} game @param {string} branch @returns {View & { setOutage(why: string): void }} */
export function recordView(game, branch) {
  const node = h("main", { class: "record" });
  /** @type {Recorder | undefined} */
  let recorder;
  let isClosed = false;

  async function load() {
    const [state, keys] = await Promise.all(["state", "keys"].map((part) => get(gamePath(game, part), { branch })));
    if (recorder || isClosed) return;
    recorder = new Recorder(state, keys);
    fill(node, recorder.parts);
    recorder.outbox.see(state);
    recorder.outbox.send();
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (!recorder || document.querySelector("dialog") || event.ctrlKey || event.metaKey || event.altKey || event.repeat)
      return;
    if (/^[1-6]$/.test(event.key)) recorder.pad.tapDie(Number(event.key));
    if (event.key === "Backspace") recorder.tap({ undo: true });
  }

  const refresh = () => (recorder ? recorder.refresh() : load().catch((error) => fill(node, problem(error))));
  const retries = setInterval(() => recorder?.outbox.send(), RETRY_MS);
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
      clearInterval(retries);
      removeEventListener("keydown", onKey);
    },
  };
}
