// What this browser keeps, shared by all its tabs. One tab at a time may send, so that no two change a queue at once.

import { newKey } from "../base/api.js";

const SENDER = "tablelog-sender";
const SENDER_SILENT_MS = 3000;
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

export function keptKeys() {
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
