// What this browser keeps, shared by all its tabs.
//
// One tab at a time sends. But tabs hear of each other's writes a moment late, so the one that was sending can store
// a queue that lacks a tap just made in another. Each queue therefore says when the scribe last changed it, and a tab
// that finds an older one in place of its own puts its own back.

import { newKey } from "../base/api.js";

const SENDER = "tablelog-sender";
const SENDER_SILENT_MS = 3000;
/** How long a tab defends its queue, and so how long an emptied one must stay to show that it is newer. */
const DEFENDED_MS = 3_600_000;
const thisTab = newKey();

/** Holds the values for as long as the page lasts, if the browser will not store them.
 * @type {Map<string, string | null>} */
const unstored = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return JSON.parse((unstored.has(key) ? unstored.get(key) : localStorage.getItem(key)) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {object | null} value */
export function keep(key, value) {
  const text = value && JSON.stringify(value);
  try {
    if (text) localStorage.setItem(key, text);
    else localStorage.removeItem(key);
    unstored.delete(key);
  } catch {
    unstored.set(key, text);
  }
}

/** The queues as this tab last stored them. @type {Map<string, KeptQueue>} */
const ownQueues = new Map();

/** @param {KeptQueue | null | undefined} queue */
const isDefended = (queue) => Date.now() - (queue?.changed ?? 0) < DEFENDED_MS;

/** @param {string} key @returns {KeptQueue | null} */
export function recallQueue(key) {
  const [own, stored] = [ownQueues.get(key), recall(key)];
  if (!(own && isDefended(own) && (own.changed ?? 0) > (stored?.changed ?? 0))) return stored;
  keep(key, own);
  return recall(key);
}

/** @param {string} key @param {KeptQueue} queue @param {boolean} isByScribe */
export function keepQueue(key, queue, isByScribe) {
  const changed = isByScribe ? Math.max(Date.now(), (queue.changed ?? 0) + 1) : queue.changed;
  const kept = queue.taps.length ? { ...queue, changed } : { taps: [], changed };
  ownQueues.set(key, structuredClone(kept));
  keep(key, kept);
}

/** The keys of the queues that have taps. It clears away those that have long been empty. @param {string} prefix */
export function waitingQueues(prefix) {
  const queues = keptKeys().flatMap((key) => (key.startsWith(prefix) ? [{ key, queue: recallQueue(key) }] : []));
  for (const { key, queue } of queues) if (!queue?.taps.length && !isDefended(queue)) keep(key, null);
  return queues.filter(({ queue }) => queue?.taps.length).map(({ key }) => key);
}

function keptKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** Make this tab the sender. The sender is the tab that was last opened or tapped. */
export const becomeSender = () => keep(SENDER, { tab: thisTab, time: Date.now() });

/** Whether this tab may send. It takes over if the sender has gone quiet. */
export function isSender() {
  const sender = recall(SENDER);
  if (sender && sender.tab !== thisTab && Math.abs(Date.now() - sender.time) < SENDER_SILENT_MS) return false;
  becomeSender();
  return true;
}
