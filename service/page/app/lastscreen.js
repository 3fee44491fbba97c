// Python takes seconds to start. Meanwhile the app shows a copy of its last screen, which cannot be tapped.

import { h, svg } from "../base/dom.js";
import { keep, recall } from "../entry/storage.js";

const KEY = "tablelog-last-screen";
const SETTLE_MS = 300;
/** The copy shares the browser's few megabytes with the queue of taps, which matters more. */
const MOST_CHARACTERS = 200_000;

/** @param {Node} node @returns {Drawing | string} */
function copyOf(node) {
  if (!(node instanceof Element)) return node.textContent ?? "";
  const attributes = Object.fromEntries([...node.attributes].map(({ name, value }) => [name, value]));
  return [node.localName, attributes, [...node.childNodes].map(copyOf)];
}

/** @param {Drawing | string} copy @returns {Node | string} */
function drawn(copy, isInSvg = false) {
  if (typeof copy === "string") return copy;
  const [tag, { style = "", ...attributes }, children] = copy;
  const isSvg = isInSvg || tag === "svg";
  const inside = children.map((child) => drawn(child, isSvg));
  const node = isSvg ? svg(tag, attributes, inside) : h(/** @type {"div"} */ (tag), attributes, inside);
  if (style) node.style.cssText = String(style);
  return node;
}

/** Go back to the last place, unless the URL names one, and draw it in `cover`. It returns whether it drew anything.
 * @param {HTMLElement} cover */
export function showLastScreen(cover) {
  /** @type {{ hash: string, copy: (Drawing | string)[] } | null} */
  const last = recall(KEY);
  if (!last || (location.href.includes("#") && location.hash !== last.hash)) return false;
  history.replaceState(null, "", last.hash || "#");
  if (last.copy.length) cover.replaceChildren(...last.copy.map((each) => drawn(each)));
  return last.copy.length > 0;
}

/** @param {HTMLElement} app */
export function keepLastScreen(app) {
  let timer = 0;
  function save() {
    clearTimeout(timer);
    timer = 0;
    const last = { hash: location.hash, copy: [...app.childNodes].map(copyOf) };
    keep(KEY, JSON.stringify(last).length <= MOST_CHARACTERS ? last : { hash: last.hash, copy: [] });
  }
  const saveSoon = () => {
    timer ||= setTimeout(save, SETTLE_MS);
  };
  new MutationObserver(saveSoon).observe(app, { childList: true, subtree: true });
  document.addEventListener("visibilitychange", () => timer && save());
  saveSoon();
}
