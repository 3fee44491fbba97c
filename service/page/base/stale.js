// Saying that what is on the screen may be old.

import { fill, h } from "./dom.js";

/** `tell` takes why the view is out of date, or "" once it has caught up. */
export function staleNotice() {
  const node = h("p", { class: "stale", role: "status" });
  /** @param {string} why */
  const tell = (why) => fill(node, why && [h("b", {}, "Not up to date. "), why]);
  return { node, tell };
}
