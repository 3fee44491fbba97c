// Taps wait here, in the browser's storage, until the server has them. They are sent whichever view is open.
//
// One request is out at a time. It names the head that its taps were made on, and a key that stays the same through
// every retry, reload and tab, so it can be neither recorded twice nor recorded on another table.

import { gamePath, get, isFinal, newKey, onRenamed, PATIENCE, post } from "../base/api.js";
import { fill, h, leftOutText } from "../base/dom.js";
import { whenLifted } from "../base/finger.js";
import { slowText } from "../base/host.js";
import { linkTo } from "../base/places.js";
import * as queues from "./queue.js";
import { becomeSender, isSender, keep, keepQueue, recall, recallQueue, waitingQueues } from "./storage.js";
import { givenTo, tapsText, withoutNotes } from "./taps.js";

const PREFIX = "tablelog-taps/";
const HALF_PREFIX = "tablelog-figures/";
const RETRY_MS = 1000;
const SLOW_MS = 700;
const WENT_BACK = "An older copy of the log was put back, so the latest entries are gone.";
const NO_TABLE = { head: "", footing: "", at: 0, offers: [] };

/** @type {Map<string, Outbox>} */
const outboxes = new Map();
const news = new EventTarget();

/** @param {() => void} listener @param {AbortSignal} signal */
export const onOutboxNews = (listener, signal) => news.addEventListener("change", listener, { signal });

/** @param {State} state */
const rowsOf = (state) => Number.parseInt(state.head, 10);

export class Outbox {
  /** The newest table that this tab has seen. @type {State | undefined} */
  state;
  /** How many times that table has been changed by something other than these taps. */
  surprises = 0;
  /** What the last answer did that the table does not show. */
  notice = "";
  /** For each recorded tap, the entry that it made and the state's `footing` after it. A footing is a key that
   * changes with every write but a note, so two states with the same footing accept the same taps.
   * @type {Map<string, Pick<State, "last" | "footing">>} */
  landed = new Map();
  isSending = false;
  announced = "";

  /** @param {string} game @param {string} branch */
  constructor(game, branch) {
    this.game = game;
    this.branch = branch;
    this.key = `${PREFIX}${game}/${branch}`;
    this.halfKey = `${HALF_PREFIX}${game}/${branch}`;
  }

  /** Figures that make no entry yet. They are kept beside the queue, and never sent. @returns {Half | null} */
  get half() {
    return recall(this.halfKey);
  }

  set half(half) {
    keep(this.halfKey, half);
  }

  /** Always read afresh, since another tab may have changed it. @returns {Queue} */
  get queue() {
    const queue = recallQueue(this.key);
    if (queue && withoutNotes(queue.taps).length) return /** @type {Queue} */ (queue);
    return { taps: [], flight: null, hold: null, ...queue, base: this.state ? queues.baseOf(this.state) : NO_TABLE };
  }

  /** @template T @param {(queue: Queue) => T} edit */
  store(edit, isByScribe = false) {
    const { queue } = this;
    const result = edit(queue);
    queues.freeChangedRoll(queue);
    queues.holdIfDoubted(queue);
    queues.bindFirst(queue);
    keepQueue(this.key, queue, isByScribe);
    return result;
  }

  /** Apply a change that the scribe makes to the queue, and send what is ready.
   * @template T @param {(queue: Queue) => T} edit */
  change(edit) {
    becomeSender();
    this.notice = "";
    const result = this.store(edit, true);
    this.send();
    return result;
  }

  /** @param {Press} press */
  add(press) {
    const tap = { ...press, id: newKey() };
    this.change((queue) => queue.taps.push(tap));
    return tap;
  }

  undo() {
    this.change((queue) => queues.undo(queue, newKey()));
  }

  /** @param {Tap[]} taps @param {Press} more */
  mark(taps, more) {
    const ids = taps.map((tap) => tap.id);
    this.change((queue) => {
      const isOpen = (/** @type {Tap} */ tap) => ids.includes(tap.id) && !queue.flight?.ids.includes(tap.id);
      for (const tap of queue.taps.filter(isOpen)) Object.assign(tap, more);
    });
  }

  /** @param {Press} press @param {string} nextId */
  insert(press, nextId) {
    return this.change((queue) => queues.insert(queue, { ...press, id: newKey() }, nextId));
  }

  /** Take taps out, and perhaps put a line in their place. @param {Tap[]} taps @param {string} [line] */
  replace(taps, line) {
    const ids = taps.map((tap) => tap.id);
    this.change((queue) => {
      if (line !== undefined && ids[0]) queues.insert(queue, { line, id: newKey() }, ids[0]);
      queues.remove(queue, ids);
    });
  }

  /** Release the held taps, to be applied to the table as it is now. */
  release(taps = this.queue.taps) {
    const { state } = this;
    if (state) this.change((queue) => queues.release(queue, taps, state));
  }

  /** As `release`, with the first taps for another player or, with no name, for whoever is named next.
   * @param {string | undefined} actor */
  releaseFor(actor) {
    this.release(givenTo(this.queue.taps, actor));
  }

  /** @param {string} actor */
  handOver(actor) {
    this.change((queue) => queues.handOver(queue, actor));
  }

  /** @param {Face} die */
  addToHeldRoll(die) {
    this.change((queue) => queues.addToHeldRoll(queue, die, newKey()));
  }

  /** Take out taps that another device has recorded, up to a position. If that is all that it recorded, the table is
   * the one that the other taps were made for, so they go on.
   * @param {{ taps: Tap[], at: number, isAll: boolean }} repeated @param {State} state */
  skip({ taps, at, isAll }, state) {
    const ids = taps.map((tap) => tap.id);
    this.change((queue) => {
      queues.remove(queue, ids);
      if (isAll) Object.assign(queue, { base: queues.baseOf(state), hold: null });
      else queue.base.at = at;
    });
  }

  /** Take in the scribe's own correction, without holding the waiting taps as another device's change would.
   * @param {string} footing @param {State} after */
  corrected(footing, after) {
    const wasTheirTable = this.queue.base.footing === footing;
    this.surprises++;
    this.see(after);
    if (wasTheirTable) this.change((queue) => Object.assign(queue, { base: queues.baseOf(after), hold: null }));
  }

  /** @param {State} state */
  see(state) {
    if (!this.state || rowsOf(state) >= rowsOf(this.state)) this.state = state;
  }

  /** Read the table again. @param {AbortSignal} [signal] @param {number} [patience] */
  async refresh(signal, patience) {
    const [known, { base }] = [this.state, this.queue];
    /** @type {State} */
    const state = await get(gamePath(this.game, "state"), { branch: this.branch }, { signal, patience });
    await new Promise((resolve) => whenLifted(() => resolve(null)));
    const { flight, taps, base: baseNow } = this.queue;
    if (!flight && this.state && state.footing !== this.state.footing && this.state === known) this.surprises++;
    // If no other answer came meanwhile, this state is the newest, even if a restored backup has left it fewer rows.
    if (this.state === known && known && rowsOf(state) < rowsOf(known)) this.notice = WENT_BACK;
    if (this.state === known) this.state = state;
    else this.see(state);
    if (taps.length && !flight && baseNow.head === base.head && isSender()) {
      this.store((queue) => queues.checkBase(queue, state));
    }
    this.announce();
    return state;
  }

  announce() {
    const now = JSON.stringify([this.queue, this.half, this.state?.head, this.notice]);
    if (now === this.announced) return;
    this.announced = now;
    news.dispatchEvent(new Event("change"));
  }

  async send() {
    while (!this.isSending && this.queue.taps.length && isSender()) {
      const flight = this.store(queues.requestToSend);
      if (!flight) break;
      this.isSending = true;
      this.announce();
      const slow = setTimeout(() => this.setDelay(this.queue.delay || slowText()), SLOW_MS);
      const delay = await this.deliver(flight).catch((error) => error.message);
      clearTimeout(slow);
      this.isSending = false;
      if (delay) return this.setDelay(delay);
    }
    return this.announce();
  }

  /** @param {string} why */
  setDelay(why) {
    if (isSender()) this.store((queue) => Object.assign(queue, { delay: why }));
    this.announce();
  }

  /** @param {Flight} flight */
  async deliver({ ids, route, body }) {
    const { game, branch } = this;
    /** @param {(queue: Queue) => void} edit */
    const settle = (edit) => this.queue.flight?.body.key === body.key && isSender() && this.store(edit);
    try {
      /** @type {State & { changes?: Change[], left_out: string[] }} */
      const answer = await post(gamePath(game, route), { ...body, branch }, { patience: PATIENCE.quick });
      for (const id of ids) this.landed.set(id, { last: answer.last, footing: answer.footing });
      settle((queue) => {
        const orphans = queues.markRecorded(queue, answer);
        const undone = answer.changes?.[0]?.removed.join(" / ");
        if (undone) this.notice = `Took back “${undone}”.`;
        if (answer.left_out.length) this.notice = leftOutText(answer.left_out);
        if (orphans.length) this.notice = `That ended the roll, so “${tapsText(orphans)}” is left out.`;
      });
      this.see(answer);
    } catch (error) {
      if (!isFinal(error) || error.code === "archived") throw error; // Retry until it is unarchived.
      const { code, message: why, ruling } = error;
      const table = code === "conflict" ? await this.refresh(undefined, PATIENCE.quick) : null;
      settle((queue) => {
        queues.markRefused(queue, table ? null : { why, ruling });
        if (table) queues.checkBase(queue, table);
      });
    }
  }
}

/** @param {string} game @param {string} branch */
export function outboxOf(game, branch) {
  const outbox = outboxes.get(`${game}/${branch}`) ?? new Outbox(game, branch);
  outboxes.set(`${game}/${branch}`, outbox);
  return outbox;
}

/** @param {string} old @param {string} name */
function moveQueues(old, name) {
  for (const [line, { game, branch, key, queue, halfKey, half }] of outboxes) {
    if (game !== old) continue;
    const moved = outboxOf(name, branch);
    if (moved.queue.taps.length) continue; // The new name already has taps, which are sent first.
    keepQueue(moved.key, queue, true);
    keepQueue(key, { ...queue, taps: [] }, true);
    moved.half ??= half;
    keep(halfKey, null);
    outboxes.delete(line);
  }
}

/** From now on, send the taps that wait for any branch: from before a reload, another tab, or a view since closed. */
export function sendLeftovers() {
  function sendAll() {
    for (const key of waitingQueues(PREFIX)) {
      const [, game = "", branch = ""] = key.split("/");
      outboxOf(game, branch);
    }
    for (const outbox of outboxes.values()) outbox.send();
  }
  onRenamed(moveQueues);
  becomeSender();
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && sendAll());
  addEventListener("online", sendAll);
  setInterval(sendAll, RETRY_MS);
  sendAll();
}

/** For the views that have no keypad: a way back to taps that are not recorded yet. @param {AbortSignal} signal */
export function unsentNotice(signal) {
  const node = h("div", { class: "unsent-notice", role: "status" });
  function draw() {
    const waiting = [...outboxes.values()].filter(({ queue }) => queue.taps.length);
    const links = waiting.map(({ game, branch, queue: { taps } }) => {
      const some = taps.length === 1 ? "1 tap is" : `${taps.length} taps are`;
      return h("a", { href: linkTo({ game, branch, view: "record" }) }, `${some} not recorded yet in ${game}`);
    });
    fill(node, links);
  }
  onOutboxNews(() => whenLifted(draw), signal);
  draw();
  return node;
}
