// A finished playtest: its drawing and its report.

import { button, fill, h, svg } from "../base/dom.js";
import { linkTo } from "../base/places.js";

/** Where the report has the command that replays a kept game, the page has a link.
 * @param {Drawing | string} tree @param {string[]} kept @returns {Node | string} */
function built(tree, kept, isInSvg = false) {
  if (typeof tree === "string") return tree;
  const [tag, attributes, children] = tree;
  const game = tag === "code" && kept.find((name) => children[0] === `tablelog replay ${name}`);
  if (game) return h("a", { href: linkTo({ game, view: "replay" }) }, game);
  const isSvg = isInSvg || tag === "svg";
  const inside = children.map((child) => built(child, kept, isSvg));
  return isSvg ? svg(tag, attributes, inside) : h(/** @type {"div"} */ (tag), attributes, inside);
}

/** @param {string} invitation what to say until there is a result @param {(trial: Trial) => void} onTake */
export function resultView(invitation, onTake) {
  /** @type {LabRun | null} */
  let shown = null;
  // A shadow root keeps the report's CSS classes apart from the page's.
  const [host, drawing] = [h("div", { class: "lab-drawing" }), h("div")];
  host.attachShadow({ mode: "open" }).append(h("link", { rel: "stylesheet", href: "styles/report.css" }), drawing);
  const take = button("Put its settings in the form", () => shown && onTake(shown.asked));
  const outdated = h("div", { class: "lab-outdated" }, h("span", {}, "This result is for other settings."), take);
  const save = h("a", { class: "button", download: true }, "Save the report");
  const card = h("section", { class: "card", "aria-label": "Result", hidden: true }, outdated, host, save);
  const empty = h("p", { class: "empty" }, invitation);

  /** @param {import("./watching.js").Seen} seen @param {(run: LabRun) => boolean} isInForm */
  function show({ finished, isKept }, isInForm) {
    if (!finished?.drawing) return;
    if (finished !== shown) {
      fill(drawing, built(finished.drawing, finished.result?.kept.map(({ name }) => name) ?? []));
      save.href = `api/lab/report?id=${finished.id}`;
      shown = finished;
    }
    card.hidden = false;
    empty.hidden = true;
    outdated.hidden = isInForm(finished);
    save.hidden = !isKept;
  }

  return { node: h("div", { class: "lab-result" }, empty, card), show };
}
