// A night's recap, as text for a group chat.

import { get, isFinal } from "../base/api.js";
import { button, fill, h, problem, section } from "../base/dom.js";
import { followByClock } from "../base/follow.js";
import { linkTo } from "../base/places.js";
import { working } from "../base/waiting.js";
import { shareDialog, shareKey } from "./sharing.js";

const AGE_MS = 10_000;

/** @param {Recap} recap @returns {Child} */
function recapPage({ text, games, earlier, later }) {
  const [words, status] = [h("p", { class: "card recap" }, text), h("div", { role: "status" })];
  /** Plain HTTP has no `navigator.clipboard`. */
  function copy() {
    getSelection()?.selectAllChildren(words);
    fill(status, document.execCommand("copy") ? "Copied." : "The text is selected. Copy it from the browser's menu.");
  }
  /** @param {string} label @param {string | null} date */
  const night = (label, date) => date && h("a", { class: "button", href: linkTo({ view: "recap", date }) }, label);
  const share = shareKey("Share", { text }, (error) => fill(status, problem(error)));
  const pictures = games.map(({ game, playing, headline }) =>
    button(`${playing}: ${headline}`, () => shareDialog(game)),
  );
  return [
    h("div", { class: "row" }, share, button("Copy", copy), night("‹ Earlier", earlier), night("Later ›", later)),
    status,
    words,
    section("Share a picture", h("div", { class: "actions" }, pictures)),
  ];
}

/** @param {Place} place @param {Child} notices @param {(why: string) => void} onStale @param {AbortSignal} signal
 * @returns {View} */
export function recapView({ date }, notices, onStale, signal) {
  const body = h("main", { class: "narrow" }, working("Writing the recap…"));
  let shown = "";

  /** @param {AbortSignal} reading */
  async function read(reading) {
    try {
      const recap = await get("recap", { date }, { signal: reading });
      if (JSON.stringify(recap) !== shown) fill(body, recapPage(recap));
      shown = JSON.stringify(recap);
    } catch (error) {
      if (!isFinal(error)) throw error;
      shown = "";
      fill(body, problem(error));
    }
  }

  followByClock(() => AGE_MS, read, onStale, signal);
  const home = h("a", { href: linkTo({ view: "season" }), class: "home", "aria-label": "The season" }, "‹");
  return {
    node: h("div", { class: "season" }, h("header", { class: "bar" }, home, h("h1", {}, "Recap")), notices, body),
  };
}
