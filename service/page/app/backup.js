// Making a backup, and saying how old the last one is.

import { get, getFile } from "../base/api.js";
import { button, fill, h, problem } from "../base/dom.js";
import { shareOrDownload } from "./handing.js";

const LAST_BACKUP = "tablelog last backup";

/** @typedef {{ games: number, version: string }} Contents */

/** @returns {{ time: number, version: string } | null} */
const lastBackup = () => JSON.parse(localStorage.getItem(LAST_BACKUP) ?? "null");

/** The time if it was today, and otherwise the date. @param {Date} time */
const whenText = (time) =>
  time.toDateString() === new Date().toDateString()
    ? `at ${time.toLocaleTimeString(undefined, { timeStyle: "short" })}`
    : time.toLocaleDateString(undefined, { dateStyle: "medium" });

/** The version is asked for first, so a write that slips in between counts as one that the backup lacks.
 * @param {AbortSignal} signal */
async function backUp(signal) {
  /** @type {Contents} */
  const { version } = await get("contents", {}, { signal });
  const { file } = await getFile("backup", {}, { signal });
  const name = `tablelog-${new Date().toLocaleDateString("sv")}.db`;
  const outcome = await shareOrDownload(new File([file], name, { type: file.type }));
  if (outcome === "cancelled") return "Cancelled, so no backup was made.";
  localStorage.setItem(LAST_BACKUP, JSON.stringify({ time: Date.now(), version }));
  return outcome === "downloaded" && `Look for ${name} in your downloads, and keep a copy off this device.`;
}

/** A row for the list of games. `show` brings it up to date. @param {AbortSignal} signal */
export function backupRow(signal) {
  const age = h("b");
  const since = h("small");
  const news = h("div", { class: "hint", role: "status" });
  const key = button("Back up", onTap);
  const node = h("section", { class: "card keeping backup", hidden: true }, h("p", {}, age, since), key, news);

  /** @param {Contents} contents */
  function show({ games, version }) {
    const last = lastBackup();
    const isCurrent = last?.version === version;
    fill(age, last ? `Backed up ${whenText(new Date(last.time))}` : "Never backed up");
    if (last) fill(since, isCurrent ? "Nothing has changed since." : "The games have changed since.");
    else fill(since, "This device has the only copy.");
    node.classList.toggle("behind", !isCurrent);
    node.hidden = games === 0;
  }

  async function onTap() {
    key.disabled = true;
    fill(news, "Making the backup…");
    try {
      fill(news, await backUp(signal));
      show(await get("contents", {}, { signal }));
    } catch (error) {
      fill(news, problem(error));
    }
    key.disabled = false;
  }

  return { node, show };
}
