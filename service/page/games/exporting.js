// The links that export a game. The viewer carries a review, so it may take a while, and the page shows why.

import { gamePath, getFile, withQuery } from "../base/api.js";
import { fill, h, section } from "../base/dom.js";
import { succession } from "../base/signals.js";
import { showWhenReady } from "../base/waiting.js";

const EXPORTS = { html: "Viewer in one file", tlog: "Notation", jsonl: "Whole journal", csv: "Spreadsheet" };

/** @param {string} game @param {string} branch @param {AbortSignal} signal */
export function exportLinks(game, branch, signal) {
  const path = gamePath(game, "export");
  const nextSignal = succession(signal);
  const status = h("div", { class: "exporting" });

  /** @param {Event} event */
  function fetchViewer(event) {
    event.preventDefault();
    const asking = nextSignal();
    const work = h("div");
    const href = `api/${withQuery(path, { format: "html", branch, no_review: true })}`;
    const plain = h("a", { href, download: true }, "Save it without the review");
    /** The link stays, for a browser that starts no download so long after a tap.
     * @param {{ file: Blob, headers: Headers }} answer */
    function save({ file, headers }) {
      const link = h("a", { href: URL.createObjectURL(file), download: `${game}.html` }, "Save it again");
      asking.addEventListener("abort", () => URL.revokeObjectURL(link.href));
      plain.remove();
      link.click();
      const why = headers.get("Tablelog-No-Review");
      const review = why ? `but it has no review. ${decodeURIComponent(why)}` : "with its review.";
      return h("p", {}, `The viewer is ready, ${review} `, link);
    }
    /** @param {Wait} wait */
    const ask = (wait) => getFile(path, { format: "html", branch }, wait);
    fill(status, work, plain);
    showWhenReady(work, "Reviewing the game for the viewer…", ask, save, asking);
    status.scrollIntoView({ block: "nearest" });
  }

  const links = Object.entries(EXPORTS).map(([format, label]) => {
    const href = `api/${withQuery(path, { format, branch, bom: format === "csv" })}`;
    const onclick = format === "html" && fetchViewer;
    return h("a", { class: "button", download: true, href, onclick }, `${label} (.${format})`);
  });
  return section("Export", h("div", { class: "actions" }, links), status);
}
