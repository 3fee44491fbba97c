// The page as the server serves it.

import { get, insist, serverSource } from "./base/api.js";
import { h } from "./base/dom.js";
import { catchSlips } from "./base/doubletaps.js";
import { follow } from "./base/follow.js";
import { host } from "./base/host.js";
import { gameBar, route } from "./base/places.js";
import { staleNotice } from "./base/stale.js";
import { withTabs } from "./base/tabs.js";
import { sendLeftovers, unsentNotice } from "./entry/outbox.js";
import { exportLinks } from "./games/exporting.js";
import { gamesView } from "./games/games.js";
import { archivedNotice, moreView, sealCheck } from "./games/more.js";
import { labView } from "./lab/lab.js";
import { retryView } from "./play/retry.js";
import { seatView } from "./play/seat.js";
import { recordView } from "./record/record.js";
import { auditView } from "./replay/audit.js";
import { compareView } from "./replay/compare.js";
import { studyView } from "./replay/study.js";
import { recapView } from "./season/recap.js";
import { seasonView } from "./season/season.js";

/** A view that is not of one game.
 * @param {Place} place @param {boolean} mayRecord @param {Child} notices @param {(why: string) => void} onStale
 * @param {AbortSignal} signal @returns {View} */
function sectionView(place, mayRecord, notices, onStale, signal) {
  if (place.view === "season") return seasonView(place, mayRecord, notices, onStale, signal);
  if (place.view === "recap") return recapView(place, notices, onStale, signal);
  if (place.view === "lab") return labView(mayRecord, notices, onStale, signal);
  return gamesView(mayRecord, [notices, host.parts?.aboveGames(signal)], onStale, signal);
}

/** @param {Place} place @param {boolean} mayRecord @param {AbortSignal} signal @returns {View} */
function viewFor(place, mayRecord, signal) {
  const { game, branch = "main" } = place;
  document.title = game ? `${game} - tablelog` : "tablelog";
  const appView = host.parts?.view(place, signal);
  if (appView) return appView;
  const stale = staleNotice();
  const notices = () => h("div", { class: "notices" }, stale.node, unsentNotice(signal));
  if (!game) return withTabs(sectionView(place, mayRecord, notices(), stale.tell, signal), place);

  const seen = (place.seen ?? place.seat) || undefined; // Someone who plays against bots sees only their own hand.
  /** @type {FollowedGame} */
  const source = {
    ...serverSource(game, seen),
    seat: place.seat,
    follow: (read) => follow(game, read, stale.tell, signal),
  };
  const isSeated = place.view === "play" || (place.seat !== undefined && place.view !== "record");
  /** @type {Record<string, () => View>} */
  const views = {
    ...(mayRecord && !isSeated && place.view !== "retry" && { record: () => recordView(game, branch, signal) }),
    ...(mayRecord && isSeated && { play: () => seatView(source, place, signal) }),
    ...(place.view === "retry" && { retry: () => retryView(game, place, signal) }),
    replay: () => studyView(source, place, mayRecord, signal),
    compare: () => compareView(source, place),
    audit: () => auditView(source, [sealCheck(game, signal), exportLinks(game, branch, signal)]),
    more: () => moreView(source, branch, mayRecord),
  };
  const name = Object.keys(views).find((other) => other === place.view) ?? "replay";
  const view = /** @type {() => View} */ (views[name])();
  const bar = gameBar({ ...place, view: name }, Object.keys(views), true);
  const above = [
    bar,
    archivedNotice(game, mayRecord, signal),
    host.parts?.aboveGame(place, signal),
    name !== "record" && notices(),
  ];
  return { ...view, node: h("div", { class: `page-${name}` }, above, view.node) };
}

/** Whether this device may record. Until the server says, the page shows why it is waiting. */
async function askSession() {
  const stale = staleNotice();
  document.getElementById("app")?.append(stale.node);
  /** @param {Error} error */
  const explain = (error) => stale.tell(error.message);
  const asked = insist((patience) => get("session", {}, { patience }), new AbortController().signal, explain);
  asked.catch(explain);
  return Boolean((await asked).may_record);
}

// The token is in a cookie by now. Taking it out of the URL keeps it out of links that people share.
if (location.search) history.replaceState(null, "", location.pathname + location.hash);
catchSlips();
const mayRecord = await askSession();
sendLeftovers();
route((place, signal) => viewFor(place, mayRecord, signal));
