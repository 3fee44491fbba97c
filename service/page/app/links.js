// One game as a link. The game is in the part after #, which a browser sends to no server.

import { gamePath, get, getFile, post, Refused } from "../base/api.js";
import { openDialog } from "../base/dialog.js";
import { button, field, fill, form, h, problem } from "../base/dom.js";
import { go, linkTo } from "../base/places.js";
import { working } from "../base/waiting.js";
import { filmedView } from "../replay/filmed.js";
import { share, shareOrDownload } from "./handing.js";
import { askToPersist, isApartFromTheApp } from "./installing.js";

/** In a place, a packed game stands where a game's name would, after a mark that no name can have. */
const MARK = "~";
/** A Telegram message holds no more than this. */
const SHORT_MESSAGE = 4096;

/** @param {string} packed */
const urlOf = (packed) => `${location.origin}${location.pathname}#game=${MARK}${packed}`;

/** @param {Place} place */
export const isLinked = (place) => Boolean(place.game?.startsWith(MARK));

/** @param {string} url @param {HTMLElement} news */
async function copy(url, news) {
  try {
    await navigator.clipboard.writeText(url);
    fill(news, "The link is copied.");
  } catch {
    fill(news, field("The browser would not copy it, so here it is", h("input", { readonly: true, value: url })));
  }
}

/** Both the link and the file are made before the tap, since a browser shares only straight after one.
 * @param {string} game */
export function shareGameDialog(game) {
  const { show, attempt, signal } = openDialog("Share the game");
  const news = h("div", { class: "hint", role: "status" });

  /** @param {string} url */
  function linkView(url) {
    const send = async () => (await share({ url })) === "unable" && copy(url, news);
    const length = `The link has ${url.length.toLocaleString("en")} characters.`;
    const canShare = navigator.canShare?.({ url });
    return [
      h("p", {}, "Anyone with the link can replay the game and keep it, with its names, notes and corrections."),
      canShare && button("Share the link", send, { class: "primary" }),
      button("Copy the link", () => copy(url, news), { class: !canShare && "primary" }),
      url.length > SHORT_MESSAGE &&
        h("small", {}, `${length} If an app cuts it short, as Telegram does, send the file.`),
    ];
  }

  /** @param {unknown} error */
  function tooLarge(error) {
    if (error instanceof Refused && error.code === "limit") return h("p", {}, error.message);
    throw error;
  }

  attempt(async () => {
    const link = await get(gamePath(game, "link"), {}, { signal }).then(
      ({ packed }) => linkView(urlOf(packed)),
      tooLarge,
    );
    const { file } = await getFile(gamePath(game, "export"), { format: "jsonl" }, { signal });
    const sendFile = () => shareOrDownload(new File([file], `${game}.jsonl`, { type: file.type }));
    show(
      link,
      button("Send it as a file", sendFile),
      h("small", {}, "Whoever gets the file opens it with Import."),
      news,
    );
  });
}

/** An installed app has no address bar, and on an iPhone a tapped link opens in Safari. */
export function pasteLinkForm() {
  const pasted = h("input", { required: true, autocomplete: "off", autocapitalize: "off" });
  const trouble = h("div");
  function open() {
    // A link that was copied from an email may have been broken into lines.
    const game = new URLSearchParams(pasted.value.replace(/\s/g, "").split("#")[1]).get("game") ?? "";
    if (isLinked({ game })) go({ game });
    else fill(trouble, problem("That is not a link to a shared game. Expected one with “#game=~” in it."));
  }
  const row = h("div", { class: "row" }, field("Or paste a link to a game", pasted), h("button", {}, "Open"));
  return form(open, row, trouble);
}

/** @type {Record<string, (game: string) => string>} */
const KEPT = {
  new: (game) => `Kept as “${game}”.`,
  updated: (game) => `You had it as “${game}”, which now has all that is in the link.`,
  unchanged: (game) => `You have all of it already, as “${game}”.`,
};

/** @param {string} packed @param {Exported} exported @param {AbortSignal} signal */
function keepNotice(packed, exported, signal) {
  const news = h("div", { class: "hint" });
  const key = button("Keep", keep, { class: "primary" });
  const about = [
    h("b", {}, "This game came in a link."),
    !exported.audit.rules_checked && h("small", {}, "Keep it to read its rules."),
    isApartFromTheApp() &&
      h(
        "small",
        {},
        "Keep saves it in this browser. For the installed app, ",
        button("copy the link", () => copy(urlOf(packed), news), { class: "inline" }),
        " and paste it in Import there.",
      ),
  ];
  const node = h("section", { class: "keeping strip", role: "status" }, h("p", {}, about), key, news);

  async function keep() {
    key.disabled = true;
    try {
      /** @type {{ game: string, outcome: string, adapted: string[] }} */
      const { game, outcome, adapted } = await post("link/keep", { packed }, { signal });
      const words = [h("b", {}, KEPT[outcome]?.(game)), adapted.map((line) => h("small", {}, line))];
      fill(node, h("p", {}, words), h("a", { class: "button", href: linkTo({ game, view: "replay" }) }, "Open it"));
      askToPersist();
    } catch (error) {
      fill(news, problem(error));
      key.disabled = false;
    }
  }
  return node;
}

/** The last game that was opened, since each of its views needs it. @type {{ packed: string, exported: Exported }=} */
let opened;

/** @param {Place} place @param {AbortSignal} signal @returns {View} */
export function linkedView(place, signal) {
  const { game = "" } = place;
  const packed = game.slice(MARK.length);
  const home = h("a", { href: "#", class: "home", "aria-label": "All games" }, "‹");
  const status = h("main", { class: "narrow" }, working("Opening the game…"));
  const node = h("div", {}, h("header", { class: "bar" }, home, h("h1", {}, "A shared game")), status);
  /** @type {View} */
  const view = { node };

  async function open() {
    if (opened?.packed !== packed) opened = { packed, exported: await post("link/open", { packed }, { signal }) };
    const { exported } = opened;
    const above = keepNotice(packed, exported, signal);
    const filmed = filmedView(exported, { ...place, game }, { hasHome: true, above }, signal);
    document.title = `${exported.game} - tablelog`;
    view.move = filmed.move;
    fill(node, filmed.node);
  }

  document.title = "A shared game - tablelog";
  open().catch((error) => fill(status, problem(error)));
  return view;
}
