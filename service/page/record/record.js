// Recording at the table, one-handed.

import { gamePath, get, nullIfUntrusted, withRemedy } from "../base/api.js";
import { keepAwake } from "../base/awake.js";
import { button, fill, h, problem } from "../base/dom.js";
import { slipNotice } from "../base/doubletaps.js";
import { whenLifted } from "../base/finger.js";
import { follow } from "../base/follow.js";
import { linkTo } from "../base/places.js";
import { panelsView, roundText, seatsView, statusText } from "../base/table.js";
import { correctDialog } from "../entry/correct.js";
import { formDialog, textDialog } from "../entry/forms.js";
import { Keypad } from "../entry/keypad.js";
import { onOutboxNews, outboxOf } from "../entry/outbox.js";
import { isSettled } from "../entry/queue.js";
import { rematch } from "../games/starting.js";
import { LiveChances } from "../replay/live.js";
import { shareDialog } from "../season/sharing.js";
import { anywayDialog } from "./anyway.js";
import { ScoreCard } from "./card.js";
import { CardDesk } from "./cards.js";
import { SheetDesk } from "./desk.js";
import { Doubles } from "./doubles.js";
import { EntryList } from "./entries.js";
import { HandPad } from "./hands.js";
import { outlookOf } from "./outlook.js";
import { heldView, unsentView } from "./trouble.js";

/** @typedef {import("../entry/outbox.js").Outbox} Outbox */

const LONG_PROMPT = 40;

/** The branches that this tab has recorded on. With these it can go on recording offline after a look at another
 * view.
 * @type {Map<string, { outbox: Outbox, state: State, keys: Keys }>} */
const opened = new Map();

/** Make `parts` the children of `node`. If they already are, they are left alone, so that they keep their scroll.
 * @param {HTMLElement} node @param {Node[]} parts */
function keepOnly(node, parts) {
  if (parts.some((part, index) => part !== node.childNodes[index])) fill(node, parts);
}

class Recorder {
  /** Why the table may be out of date, if it may. */
  stale = "";
  surprises = -1;
  /** It ends the wake lock. There is none once the game is over. @type {AbortController | undefined} */
  awake;

  /** @param {Outbox} outbox @param {State} state @param {Keys} keys @param {AbortSignal} signal */
  constructor(outbox, state, keys, signal) {
    this.outbox = outbox;
    this.state = outbox.state ?? state;
    this.keys = keys;
    this.signal = signal;
    this.card = ScoreCard.of(this.state, outlookOf(outbox, this.state, keys).boxes ?? []);
    this.pad = new Keypad({
      add: (press) => this.tap(press),
      mark: (taps, more) => outbox.mark(taps, more),
      extras: (actor) => this.extraKeys(actor),
      placeBoxes: (boxes) => this.card?.place(boxes) ?? boxes,
    });
    const hasSheet = keys.forms.some((shape) => shape.verb === "team");
    this.sheet = hasSheet
      ? new SheetDesk(
          outbox,
          this.state,
          (press) => this.tap(press),
          () => this.draw(),
        )
      : undefined;
    this.hands = keys.ahead
      ? new HandPad(
          outbox,
          this.state,
          keys,
          (press) => this.tap(press),
          () => this.draw(),
        )
      : undefined;
    this.cards = keys.stock ? new CardDesk(outbox, this.state, keys, keys.stock, this.hands, this) : undefined;
    this.slot = h("div", { class: "pad-slot" });
    this.board = h("div", { class: "board" });
    this.ending = this.endingKeys();
    this.history = new EntryList((told) => this.correct(told));
    this.doubles = new Doubles(
      outbox,
      (face) => this.pad.tapDie(face),
      (told) => this.correct(told, "Add after"),
    );
    this.standing = h("div", { class: "felt" });
    this.panels = h("div", { class: "felt" });
    this.last = h("p", { "aria-live": "polite" });
    this.trouble = h("div", { class: "trouble" });
    this.slip = h("div", { class: "doubles" });
    this.prompt = h("p", { class: "prompt", "aria-live": "polite" });
    this.saved = h("p", { class: "saved", role: "status" });
    this.live = keys.has_bots ? new LiveChances(state.game, signal) : undefined;
    // In the part that scrolls, the chances take no room from the keys.
    const table = this.card?.node ?? this.panels;
    this.invitation = h("p", { class: "hint" }, "Tap in what happens at the table. Tap an entry here to correct it.");
    const story = h("div", { class: "so-far" }, this.live?.key, this.invitation, this.history.node);
    const scroll = h("div", { class: "scroll" }, this.live?.node, table, story);
    this.table = [this.standing, scroll];
    this.node = this.layOut();
  }

  /** The score sheet's pad, if one is on show in place of the ordinary keypad. */
  get sheetPad() {
    return this.cards?.isAsking ? undefined : (this.sheet ?? this.hands)?.pad;
  }

  layOut() {
    const { keys, submit } = this;
    const tools = [
      button("Undo", () => this.undo()),
      button("Note", () => textDialog("Note", "What happened?", (note) => submit({ note }))),
      ...(this.hands?.otherKeys.values() ?? []),
      this.cards?.tools,
      keys.refereed && button("It happened anyway", () => anywayDialog(this.state, keys, this.pad, submit)),
      !keys.refereed && (this.sheet?.tools(submit) ?? this.lineKey()),
    ];
    const list = button("Entries", () => this.history.openList(), { class: "quiet" });
    const asking = h("div", { class: "asking" }, this.prompt, this.saved);
    return h(
      "main",
      { class: `record ${this.card ? "with-card" : ""}`, onslip: (/** @type {Event} */ slip) => this.showSlip(slip) },
      this.board,
      h(
        "div",
        { class: "news" },
        this.slip,
        this.sheet?.scores.warning,
        this.doubles.node,
        this.cards?.warning,
        this.trouble,
        h("div", { class: "last" }, list, this.last),
      ),
      h("div", { class: "desk" }, this.sheet?.tabs, asking, this.slot, h("div", { class: "tools" }, tools)),
    );
  }

  /** What to do after the end. It is above the table, where a second tap on the game's last key cannot land. */
  endingKeys() {
    const { game, branch } = this.state;
    const again = () =>
      rematch(game, { head: branch === "main" ? this.state.head : undefined }).catch((error) =>
        fill(this.trouble, error.message),
      );
    const replay = h("a", { class: "button", href: linkTo({ game, branch, view: "replay" }) }, "Replay");
    const share = branch === "main" && button("Share", () => shareDialog(game));
    return h("div", { class: "row ending" }, replay, share, button("Rematch", again, { class: "primary" }));
  }

  lineKey() {
    return button("Type a line", () =>
      textDialog("Type a line", "Any line of the notation", (line) => this.submit({ line })),
    );
  }

  /** @param {Press} press */
  tap(press) {
    const tap = this.outbox.add(press);
    if (tap.note === undefined) this.doubles.follow(tap);
    return tap;
  }

  undo() {
    if (!(this.sheetPad ?? this.pad).stepBack()) this.outbox.undo();
  }

  /** Record from a dialog. A quick refusal is shown in the dialog, and a late one is held like any other.
   * @type {import("../entry/forms.js").Submit} */
  submit = (press) =>
    new Promise((resolve, reject) => {
      const { outbox } = this;
      const waiting = new AbortController();
      if (press.note === undefined) this.pad.reset();
      const tap = this.tap(press);
      function look() {
        const { flight, hold, delay } = outbox.queue;
        if (flight && !delay) return;
        waiting.abort();
        if (!(hold?.ids.includes(tap.id) && document.querySelector("dialog"))) return resolve();
        outbox.replace([tap]);
        reject(new Error(hold.ruling ? `${hold.why}\nIf it really happened, type: ${hold.ruling}` : hold.why));
      }
      onOutboxNews(look, waiting.signal);
      look();
    });

  /** @param {{ at: number }} told @param {string} [way] */
  correct(told, way) {
    correctDialog(this.state.game, this.state.branch, told, () => this.draw(), way);
  }

  /** @param {Event} slip */
  showSlip(slip) {
    const face = this.pad.faces.keys.indexOf(/** @type {HTMLButtonElement} */ (slip.target)) + 1;
    if (this.doubles.keep(face)) slip.stopPropagation();
    else fill(this.slip, slipNotice(slip));
    this.sheet?.scores.showCursor();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (document.querySelector("dialog") || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    if (this.state.archived || this.sheetPad?.onKey(event)) return;
    if (!this.sheetPad && /^[1-9]$/.test(event.key) && this.pad.sides <= 9) this.pad.tapDie(Number(event.key));
    if (event.key === "Backspace") this.undo();
  }

  /** Without a referee, a key for each verb. @param {string} actor */
  extraKeys(actor) {
    const { players, over } = this.state;
    if (over) return null;
    const keys = this.keys.forms
      .filter((shape) => !(this.cards && shape.verb === "holds"))
      .filter((shape) => !shape.ruling && !(this.sheet && ["team", "end"].includes(shape.verb)))
      .map((shape) => {
        const who = shape.by === "table" ? "table" : actor;
        const needsMore = !who || shape.slots.length > 0 || shape.lists_players;
        const atOnce = () => this.tap({ line: `${who}: ${shape.verb}` });
        const ask = () => formDialog(shape, players, actor, this.submit);
        const disabled = shape.by === "player" && actor === "table";
        return button(shape.verb || "other", needsMore ? ask : atOnce, { disabled });
      });
    return keys.length > 0 && h("div", { class: "verbs" }, keys, this.sheet && this.lineKey());
  }

  /** @param {AbortSignal} signal */
  async refresh(signal) {
    await this.history.catchUp(await this.outbox.refresh(signal), signal);
    this.draw();
    await this.hands?.lookAhead(signal).then(() => this.draw());
  }

  draw() {
    whenLifted(() => {
      const { turn } = this.state;
      this.state = this.outbox.state ?? this.state;
      this.drawKeys(turn);
      this.drawTable();
      this.drawPads();
      this.drawNews();
      this.drawChances();
      this.stayAwakeInPlay();
    });
  }

  stayAwakeInPlay() {
    if (this.state.over || this.state.archived) {
      this.awake?.abort();
      this.awake = undefined;
    } else if (!this.awake) {
      this.awake = new AbortController();
      keepAwake(AbortSignal.any([this.signal, this.awake.signal]));
    }
  }

  /** With taps unsent or the server away, the last position that it knows may not be the table's. */
  drawChances() {
    const { branch, head, at, players } = this.state;
    const isCurrent = !this.stale && !this.outbox.queue.taps.length;
    this.live?.show(players, isCurrent ? { branch, head, at } : null);
  }

  /** Draw the keypad. A half-made entry belongs to one table, so it is dropped when someone else changes the table.
   * @param {string | null} turnBefore */
  drawKeys(turnBefore) {
    const { outbox, pad, state, keys } = this;
    const outlook = outlookOf(outbox, state, keys);
    this.hands?.follow(state, this.history.entries);
    pad.show(this.cards?.narrow(outlook, state) ?? outlook);
    if (this.surprises === outbox.surprises) return;
    const isNewTurn = this.surprises < 0 || state.turn !== turnBefore;
    const followsTurn = !keys.refereed && isNewTurn && !outbox.queue.taps.length;
    pad.reset(followsTurn ? (state.turn ?? "") : undefined);
    fill(this.slip); // The dropped tap's key would now mean something else.
    this.surprises = outbox.surprises;
  }

  drawTable() {
    const { state } = this;
    const { sight, draft } = this.pad.outlook;
    const isBlind = sight === "blind";
    const advice = draft[0]?.actor ? "Tap Done after this roll's last die" : "Tap each thing as it happens";
    const asked = isBlind ? advice : statusText(state);
    fill(this.standing, seatsView(state, true));
    if (this.card) this.card.show(state);
    else fill(this.panels, state.panels.length > 0 && panelsView(state));
    fill(this.prompt, !isBlind && state.round > 0 && h("small", {}, roundText(state)), asked);
    this.prompt.classList.toggle("long", asked.length > LONG_PROMPT);
    this.invitation.hidden = state.at > 0;
    this.history.extend(state);
    this.history.draw();
  }

  drawPads() {
    const sheet = this.sheet ?? this.hands;
    sheet?.show(this.state, this.history.entries);
    this.cards?.show(this.history.findings);
    const cards = this.cards?.isAsking ? this.cards : undefined;
    const asker = cards ?? this.sheetPad;
    if (asker) fill(this.prompt, asker.prompt);
    if (asker) this.prompt.classList.remove("long");
    const board = cards?.board ?? sheet?.board;
    keepOnly(this.slot, [...(this.card ? [this.card.rest] : []), (this.sheetPad ?? this.pad).node]);
    keepOnly(this.board, [this.ending, ...(board ? [board] : this.table)]);
    this.node.classList.toggle("by-card", Boolean(cards));
    this.ending.hidden = !this.state.over;
    this.node.classList.toggle("over", this.state.over);
    this.node.classList.toggle("closed", this.state.archived);
  }

  drawNews() {
    const { outbox, state, stale } = this;
    const { queue, notice } = outbox;
    const delay = queue.delay || stale;
    const held = heldView(outbox, state, this.history.entries);
    fill(this.trouble, held ?? (delay ? unsentView(outbox, state, delay) : state.warning));
    fill(this.last, notice || (state.last && [h("b", {}, state.last.entry), " ", state.last.says.join(" ")]));
    let status = stale ? "Offline" : "✓ Saved";
    if (queue.taps.length) status = isSettled(queue) && !queue.flight ? "Mid-roll" : `${queue.taps.length} unsent`;
    if (this.sheet?.scores.isHalfMade && !queue.taps.length) status = "Mid-score";
    if (this.hands?.isHalfMade && !this.cards?.isAsking && !queue.taps.length) status = "Mid-hand";
    if (held) status = `${queue.taps.length} held`;
    if (this.saved.textContent !== status) fill(this.saved, status);
    this.saved.classList.toggle("unsent", status !== "✓ Saved");
  }
}

/** @param {string} game @param {string} branch @param {AbortSignal} signal @returns {View} */
export function recordView(game, branch, signal) {
  const node = h("div", { class: "record-view" });
  const line = `${game}/${branch}`;
  /** @type {Recorder | undefined} */
  let recorder;

  function open() {
    const known = opened.get(line);
    if (!known || known.outbox !== outboxOf(known.state.game, known.state.branch)) return; // The game has been renamed.
    const made = new Recorder(known.outbox, known.state, known.keys, signal);
    onOutboxNews(() => made.draw(), signal);
    addEventListener("keydown", (event) => made.onKey(event), { signal });
    made.draw();
    fill(node, made.node);
    recorder = made;
  }

  /** @param {AbortSignal} reading */
  async function read(reading) {
    if (!recorder) {
      /** @param {string} part */
      const ask = (part) => get(gamePath(game, part), { branch }, { signal: reading });
      const [state, keys] = await Promise.all([ask("state"), ask("keys").catch(nullIfUntrusted)]);
      if (!keys) throw new Error(withRemedy(state.warning, state.warning_remedy)); // The caller will try again.
      const outbox = outboxOf(state.game, state.branch);
      outbox.see(state);
      opened.set(line, { outbox, state, keys });
      open();
    }
    await recorder?.refresh(reading);
  }

  /** @param {string} why */
  function onStale(why) {
    if (!recorder) return fill(node, why && problem(why));
    recorder.stale = why;
    return recorder.draw();
  }

  open();
  follow(game, read, onStale, signal);
  return { node };
}
