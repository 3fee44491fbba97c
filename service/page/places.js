// Every view and position has a URL: the part after # says where the page is.

import { fill, h } from "./dom.js";

/** @returns {Place} */
export const here = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** @param {Place} place */
export function linkTo(place) {
  const given = Object.entries(place).filter(([, value]) => value !== undefined);
  return `#${new URLSearchParams(given)}`;
}

/** @param {Place} place */
export function go(place) {
  location.hash = linkTo(place);
}

/** The bar above a game. @param {Place} place @param {string[][]} tabs @param {boolean} hasHome */
export function gameBar(place, tabs, hasHome) {
  const { game, branch = "main", view } = place;
  const links = tabs.map(([name, label]) =>
    h("a", { href: linkTo({ game, branch, view: name }), "aria-current": name === view ? "page" : undefined }, label),
  );
  return h(
    "header",
    { class: "bar" },
    hasHome && h("a", { href: "#", class: "home", "aria-label": "All games" }, "‹"),
    h("h1", {}, game, branch !== "main" && h("small", { class: "branch-name" }, `/ ${branch}`)),
    h("nav", { "aria-label": "Views" }, links),
  );
}

/** Show the view for the URL, now and whenever it changes.
 * @param {(place: Place) => View} viewFor @returns {() => View | undefined} the view on show */
export function route(viewFor) {
  const app = /** @type {HTMLElement} */ (document.getElementById("app"));
  /** @type {View | undefined} */
  let view;
  let shown = "";
  function show() {
    const place = here();
    const identity = linkTo({ ...place, at: undefined });
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    if (view?.move && identity === shown) return view.move(place);
    view?.close?.();
    view = viewFor(place);
    shown = identity;
    fill(app, view.node);
    scrollTo(0, 0);
  }
  addEventListener("hashchange", show);
  show();
  return () => view;
}
