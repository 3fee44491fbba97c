// Every view and position has a URL: the part after # says where the page is.

import { onRenamed } from "./api.js";
import { fill, h, titled } from "./dom.js";
import { succession } from "./signals.js";

/** Safari throws once a page has rewritten its URL 100 times in 30 seconds. */
const REWRITE_MS = 400;

/** @param {string} hash @returns {Place} */
const placeOf = (hash) => Object.fromEntries(new URLSearchParams(hash.slice(1)));

/** @param {Place} place */
export function linkTo(place) {
  const given = Object.entries(place).filter(([, value]) => value !== undefined);
  return `#${new URLSearchParams(given)}`;
}

/** @param {Place} place */
export function go(place) {
  location.hash = linkTo(place);
}

const rewrite = { timer: 0, last: Number.NEGATIVE_INFINITY };

/** Put the position in the tabs' links at once, and in the URL soon after. @param {number} position */
export function keepPosition(position) {
  /** @param {string} hash */
  const moved = (hash) => linkTo({ ...placeOf(hash), at: String(position) });
  for (const tab of document.querySelectorAll(".bar nav a")) {
    tab.setAttribute("href", moved(tab.getAttribute("href") ?? ""));
  }
  const { hash } = location;
  function write() {
    if (location.hash !== hash) return; // The page has gone elsewhere since.
    rewrite.last = performance.now();
    history.replaceState(null, "", moved(hash));
  }
  clearTimeout(rewrite.timer);
  rewrite.timer = setTimeout(write, Math.max(0, rewrite.last + REWRITE_MS - performance.now()));
}

/** The bar above a game.
 * @param {Place} place @param {string[]} views @param {boolean} hasHome @param {string} [title] */
export function gameBar({ game, branch = "main", view, at, seat }, views, hasHome, title = game) {
  const tabs = views.map((name) => {
    const href = linkTo({ game, branch, view: name, at, seat });
    return h("a", { href, "aria-current": name === view ? "page" : undefined }, titled(name));
  });
  return h(
    "header",
    { class: "bar game-bar" },
    hasHome && h("a", { href: "#", class: "home", "aria-label": "All games" }, "‹"),
    h("h1", {}, h("span", {}, title), branch !== "main" && h("small", { class: "branch-name" }, `/ ${branch}`)),
    h("nav", { "aria-label": "Views" }, tabs),
  );
}

/** Show the view for the URL, now and whenever it changes. A view's signal ends it when the next one comes.
 * @param {(place: Place, signal: AbortSignal) => View} viewFor */
export function route(viewFor) {
  const app = /** @type {HTMLElement} */ (document.getElementById("app"));
  const nextSignal = succession(new AbortController().signal);
  /** @type {View | undefined} */
  let view;
  let shown = "";
  function show() {
    const place = placeOf(location.hash);
    const { game, branch, other } = place;
    // The other parts of a place are positions within one view.
    const identity = linkTo({ game, branch, other, view: place.view, seen: place.seen });
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    if (view?.move && identity === shown) return view.move(place);
    view = viewFor(place, nextSignal());
    shown = identity;
    fill(app, view.node);
    scrollTo(0, 0);
  }
  addEventListener("hashchange", show);
  onRenamed((old, game) => {
    const place = placeOf(location.hash);
    if (place.game?.toLowerCase() === old.toLowerCase()) location.replace(linkTo({ ...place, game }));
  });
  show();
}
