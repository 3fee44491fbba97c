// What the page shows only in the app.

import { get } from "../base/api.js";
import { button, h } from "../base/dom.js";
import { followByClock } from "../base/follow.js";
import { backupRow } from "./backup.js";
import { askToPersist, installCard } from "./installing.js";
import { isLinked, linkedView, pasteLinkForm, shareGameDialog } from "./links.js";
import { takeRulesFile, trustNotice, trustView } from "./trusting.js";
import { offlineNotice } from "./updates.js";

const CONTENTS_AGE_MS = 1500;
/** A log's limit, which is the largest. A file is held whole before its own kind's limit is checked. */
const MOST_MEGABYTES = 512;

/** @type {AppParts} */
export const parts = {
  view(place, signal) {
    if (isLinked(place)) return linkedView(place, signal);
    return place.game && place.view === "trust" ? trustView(place, signal) : undefined;
  },

  aboveGames(signal) {
    const [install, backup] = [installCard(), backupRow(signal)];
    /** @param {AbortSignal} reading */
    async function read(reading) {
      const contents = await get("contents", {}, { signal: reading });
      backup.show(contents);
      await install.show(contents.games > 0);
    }
    const leaveToTheList = () => {}; // It says when the screen is out of date.
    followByClock(() => CONTENTS_AGE_MS, read, leaveToTheList, signal);
    return h("div", { class: "narrow above-games" }, install.node, backup.node, offlineNotice);
  },

  aboveGame(place, signal) {
    askToPersist();
    return trustNotice(place, signal);
  },

  shareKey: (game) => button("Share the game", () => shareGameDialog(game)),

  inImport: () =>
    h(
      "div",
      { class: "also-imported" },
      h("small", {}, "It also takes a file of rules, or house rules."),
      pasteLinkForm(),
    ),

  async takeFile(file, dialog) {
    if (file.size > MOST_MEGABYTES * 2 ** 20) throw new Error(`That is over the limit of ${MOST_MEGABYTES} MB a file.`);
    return takeRulesFile(file, dialog);
  },
};
