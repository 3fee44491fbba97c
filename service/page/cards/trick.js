// The table of a game of tricks: each player's card, bid and tricks, the last trick, and trump.

import { h } from "../base/dom.js";
import { shortNames } from "../base/names.js";
import { cardParts, panelsView, playingCard, roundText, statusText, suitSign, tableView } from "../base/table.js";
import { SUIT_NAMES } from "./deck.js";

/** The panels that say in lines what the trick's own view draws. */
const DRAWN_PANELS = ["This hand", "This trick", "Last trick"];
const ROW_LETTERS = 40;

/** A designer's game may have a key called `trick` that means something else. @param {Frame} frame */
export const hasTricks = ({ trick, tricks, bids, hands }) =>
  Boolean(hands && tricks && bids) && Array.isArray(trick) && trick.every((each) => each?.who && each.card);

/** Whether cards were recorded in this hand, or in the one that has just ended. @param {Frame} frame */
export const isByCard = (frame) => hasTricks(frame) && Boolean(frame.trick?.length || frame.last_trick);

/** As "♥ hearts". @param {string} suit */
const suitText = (suit) => (SUIT_NAMES.has(suit) ? `${suitSign(suit)} ${SUIT_NAMES.get(suit)}` : suit);

/** As "♥ hearts led", or empty between tricks. @param {Frame} frame */
export function ledText({ trick = [] }) {
  const [, suit] = cardParts(trick[0]?.card ?? "") ?? [];
  return suit ? `${suitText(suit)} led` : "";
}

/** A whole hand is one turn, so the offers say who is next. @param {Frame & { offers?: Offer[] }} frame */
function nextToPlay({ offers = [] }) {
  const [first, ...others] = new Set(offers.filter((offer) => !offer.optional).map((offer) => offer.actor));
  return others.length ? undefined : first;
}

/** @param {Frame} frame @param {string} name */
function figuresOf({ bids = {}, tricks = {}, points = {} }, name) {
  /** @param {Record<string, number>} figures */
  const own = (figures) => (Object.hasOwn(figures, name) ? figures[name] : undefined);
  const [bid, took, taken] = [own(bids), own(tricks), own(points)];
  const parts = [bid !== undefined && `bid ${bid}`, took !== undefined && `took ${took}`];
  return [...parts, taken !== undefined && `${taken} ${taken === 1 ? "pt" : "pts"}`].filter(Boolean);
}

/** Until the next lead, the last trick stays on the table. @param {Frame} frame */
export function trickView(frame) {
  const { trick = [], last_trick: last, trump, players } = frame;
  const lying = trick.length ? trick : (last?.cards ?? []);
  const labels = shortNames(players, Math.floor(ROW_LETTERS / players.length));
  const next = nextToPlay(frame);
  const places = frame.seats.map(({ name, score, badges }) => {
    const card = lying.find(({ who }) => who === name)?.card;
    const mark = !trick.length && last?.winner === name ? "takes it" : lying[0]?.who === name && "led";
    return h(
      "li",
      { "aria-current": name === next ? "true" : undefined, class: mark === "takes it" && "taker" },
      h("span", { class: "name", title: name }, frame.winners.includes(name) && "★ ", labels.get(name)),
      h("span", { class: "amount" }, score, badges.length > 0 && h("small", {}, ` ${badges.join(" · ")}`)),
      h("span", { class: "place" }, card && playingCard(card), mark && h("small", {}, mark)),
      h(
        "span",
        { class: "figures" },
        figuresOf(frame, name).map((text) => [h("span", {}, text), " "]),
      ),
    );
  });
  const lastCards = last?.cards.map(({ card }) => playingCard(card));
  const notes = [
    trump && h("span", { class: "trump" }, trump === "none" ? "No trump" : `Trump ${suitSign(trump) ?? trump}`),
    last && h("span", { class: "last-trick" }, "Last trick", lastCards, h("span", {}, `to ${labels.get(last.winner)}`)),
  ];
  const list = h("ul", { class: trick.length ? "" : "taken", "aria-label": "The trick" }, places);
  return h("div", { class: "trick" }, list, h("p", {}, notes));
}

/** @param {Frame} frame */
const otherPanels = (frame) =>
  panelsView({ ...frame, panels: frame.panels.filter(({ title }) => !DRAWN_PANELS.includes(title)) });

/** Any game's table, with the trick on it if the game is being played card by card. @param {Frame} frame */
export function tableWithTrick(frame) {
  const isAnyKnown = Object.values(frame.hands ?? {}).some((hand) => hand?.cards?.length);
  if (!(isByCard(frame) || (hasTricks(frame) && isAnyKnown))) return tableView(frame);
  const status = h("p", { class: "status" }, h("b", {}, roundText(frame)), statusText(frame));
  return h("div", { class: "felt" }, status, trickView(frame), otherPanels(frame));
}
