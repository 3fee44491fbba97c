// The tab bar that leads between Games, Season and Lab. A game's own views have none, so that the game gets the room.

import { h, svg } from "./dom.js";
import { linkTo } from "./places.js";

/** Each tab has the views that belong to it, of which it opens the first, and the outline of its icon. */
const TABS = [
  {
    label: "Games",
    views: [undefined],
    icon: "M7 3h10a4 4 0 0 1 4 4v10a4 4 0 0 1-4 4H7a4 4 0 0 1-4-4V7a4 4 0 0 1 4-4zM8 8h.4v.4H8zM11.8 11.8h.4v.4h-.4zM15.6 15.6h.4v.4h-.4z",
  },
  {
    label: "Season",
    views: ["season", "recap"],
    icon: "M7 3h10v7a5 5 0 0 1-10 0zM7 5H3v2a4 4 0 0 0 4 4M17 5h4v2a4 4 0 0 1-4 4M12 15v6M8 21h8",
  },
  {
    label: "Lab",
    views: ["lab"],
    icon: "M8 3h8M10 3v6l-5.6 9.7A1.5 1.5 0 0 0 5.7 21h12.6a1.5 1.5 0 0 0 1.3-2.3L14 9V3M7 15h10",
  },
];

/** @param {View} view @param {Place} place @returns {View} */
export function withTabs(view, place) {
  const current = TABS.find(({ views }) => views.some((name) => name === place.view)) ?? TABS[0];
  const tabs = TABS.map((tab) =>
    h(
      "a",
      { href: linkTo({ view: tab.views[0] }), "aria-current": tab === current ? "page" : undefined },
      svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: tab.icon })),
      tab.label,
    ),
  );
  const bar = h("nav", { class: "tab-bar", "aria-label": "Sections" }, tabs);
  return { ...view, node: h("div", { class: "tabbed" }, view.node, bar) };
}
