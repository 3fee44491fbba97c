// The page as the server serves it.

import { gamePath, get, serverSource, withQuery } from "./api.js";
import { auditView } from "./audit.js";
import { compareView } from "./compare.js";
import { h, section } from "./dom.js";
import { gamesView } from "./games.js";
import { gameBar, here, route } from "./places.js";
import { recordView } from "./record.js";
import { studyView } from "./study.js";

const POLL_MS = 600;
const POLL_PATIENCE_MS = 4000;
const EXPORTS = { html: "Viewer in one file", tlog: "Notation", jsonl: "Whole journal", csv: "Spreadsheet" };

// The token is in a cookie by now. Out of the URL, it is not shared along with a link to a position.
if (location.search) history.replaceState(null, "", location.pathname + location.hash);
const { may_record: mayRecord } = await get("session");

/** @param {string} game @param {string} branch */
function exportLinks(game, branch) {
  const links = Object.entries(EXPORTS).map(([format, label]) =>
    h(
      "a",
      { class: "button", download: true, href: `api/${withQuery(gamePath(game, "export"), { format, branch })}` },
      `${label} (.${format})`,
    ),
  );
  return section("Export", h("div", { class: "actions" }, links));
}

/** @param {Place} place @returns {View & { setOutage?(why: string): void }} */
function viewFor(place) {
  const { game, branch = "main" } = place;
  document.title = game ? `${game} - tablelog` : "tablelog";
  if (!game) return gamesView(mayRecord);
  /** @type {[string, string, () => View][]} */
  const views = [
    ["record", "Record", () => recordView(game, branch)],
    ["replay", "Replay", () => studyView(game, branch, place.at, mayRecord)],
    ["compare", "Compare", () => compareView(serverSource(game), place)],
    ["audit", "Audit", () => auditView(serverSource(game), exportLinks(game, branch))],
  ];
  const open = views.slice(mayRecord ? 0 : 1);
  const [name, , make] = open.find(([other]) => other === place.view) ?? /** @type {typeof views[0]} */ (views[1]);
  const view = make();
  const bar = gameBar(
    { ...place, view: name },
    open.map(([other, label]) => [other, label]),
    true,
  );
  return { ...view, node: h("div", { class: `page-${name}` }, bar, view.node) };
}

/** @type {() => (View & { setOutage?(why: string): void }) | undefined} */
const shownView = route(viewFor);

// Asking for the seal is cheap, needs no open connection, and shows writes from any device or command.
let lastSeal = "";
for (;;) {
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  const { game } = here();
  if (!game || document.hidden) continue;
  try {
    const { seal } = await get(gamePath(game, "seal"), {}, POLL_PATIENCE_MS);
    if (seal !== lastSeal) await shownView()?.refresh?.();
    lastSeal = seal;
    shownView()?.setOutage?.("");
  } catch (error) {
    lastSeal = "";
    shownView()?.setOutage?.(error instanceof Error ? error.message : String(error));
  }
}
