// What the server adds to the viewer: win chances, "What if?", and letting bots finish a branch.

import { freeName, gamePath, get, newKey, post, Refused, serverSource } from "./api.js";
import { correctSheet } from "./correct.js";
import { button, fill, h, percent, problem, section, sheet } from "./dom.js";
import { lineForm } from "./forms.js";
import { go, linkTo } from "./places.js";
import { Viewer } from "./replay.js";

const CAUSES = { luck: "luck", choice: "a choice", ruling: "a ruling" };
const BOTS_MS = 60_000;

/** @param {Estimate} estimate */
const plusOrMinus = ({ p, low, high }) =>
  `${(Math.abs(p) * 100).toFixed(1)} ± ${((high - low) * 50).toFixed(1)} points`;

/** @param {Viewer} viewer */
async function drawReview(viewer) {
  const { source, branch, study, end } = viewer;
  fill(
    study,
    section(
      "Win chances",
      h("p", { class: "hint working", role: "status" }, "Bots are playing the game out from each turn…"),
    ),
  );
  try {
    /** @type {Review} */
    const review = await get(gamePath(source.game, "review"), { branch });
    if (viewer.end?.head !== end?.head) return;
    const points = review.points.map(({ at, win }) => ({
      at,
      values: Object.fromEntries(Object.entries(win).map(([name, { p }]) => [name, p * 100])),
    }));
    /** @param {number} at @param {string} text */
    const jump = (at, text) =>
      h(
        "li",
        {},
        button([h("span", { class: "at" }, at), text], () => viewer.go(at)),
      );
    const turns = review.turning_points.map(({ last, who, before, after, cause }) =>
      jump(
        last,
        `${who} from ${percent(before)} to ${percent(after)}, by ${CAUSES[/** @type {keyof typeof CAUSES} */ (cause)]}`,
      ),
    );
    const slips = review.costliest.map(({ at, played, better, cost }) =>
      jump(at, `“${better}” beat “${played}” by ${plusOrMinus(cost)}`),
    );
    const lists = Object.entries({ "Turning points": turns, "Costliest choices": slips }).filter(
      ([, items]) => items.length,
    );
    const method = h("p", { class: "hint" }, `From ${review.games} games a point by the ${review.bot} bot.`);
    fill(
      study,
      section(
        "Win chances",
        viewer.addChart("Win chances", points, "%"),
        lists.map(([title, items]) => [h("h3", {}, title), h("ul", { class: "entries" }, items)]),
        method,
      ),
    );
  } catch (error) {
    fill(study, !(error instanceof Refused && error.code === "invalid") && section("Win chances", problem(error)));
  }
}

/** @param {string} entry @param {string} who @param {Wins} win @param {string} verdict @param {Child} action */
function chanceRow(entry, who, win, verdict, action) {
  const { p = 0, low = 0, high = 0 } = win[who] ?? {};
  const chance = h(
    "span",
    { class: "chance" },
    h("meter", { value: p, "aria-hidden": true }),
    `${who} ${percent(p)} ±${Math.round((high - low) * 50)}`,
  );
  return h("li", {}, h("div", {}, h("b", {}, entry), chance, h("small", {}, verdict)), action);
}

/** @param {Viewer} viewer @param {Told} told @param {boolean} mayRecord */
function whatIfSheet(viewer, told, mayRecord) {
  const { game } = viewer.source;
  const { body, attempt } = sheet(`What if, at @${told.at}?`);
  const choices = h("div", {}, h("p", { class: "hint working", role: "status" }, "Bots are playing each choice out…"));
  const key = newKey();

  /** A choice to roll has no entry until its dice are in, so its branch ends just before. @param {string} line */
  async function branchWith(line) {
    const name = freeName(`what-if ${told.at}`, viewer.branches);
    const from = /: (roll|draw)$/.test(line) ? { at: told.at - 1 } : { at: told.at, instead: line };
    const made = await post(gamePath(game, "branches"), { name, branch: viewer.branch, key, ...from });
    go({ game, branch: made.branch, view: "replay" });
  }

  /** @param {WhatIf} found */
  function draw({ lines, games, bot }) {
    const rows = lines.map(({ entry, who, win, gain, verdict, before_dice }) => {
      const action =
        mayRecord && button("Branch", () => attempt(() => branchWith(entry)), { "aria-label": `Branch with ${entry}` });
      if (gain)
        return chanceRow(
          entry,
          who,
          win,
          verdict?.startsWith("too") ? verdict : `${verdict} by ${plusOrMinus(gain)}`,
          action,
        );
      return [
        chanceRow(entry, who, win, "played", null),
        before_dice && chanceRow(before_dice.entry, who, before_dice.win, "played, before the dice", null),
      ];
    });
    fill(
      choices,
      h("ul", { class: "alternatives" }, rows),
      h("p", { class: "hint" }, `From ${games} games a line by the ${bot} bot. Intervals are 95%.`),
    );
  }

  get(gamePath(game, "whatif"), { branch: viewer.branch, at: told.at }).then(draw, (error) =>
    fill(choices, h("p", { class: "hint" }, error.message)),
  );
  fill(
    body,
    choices,
    mayRecord &&
      lineForm("Or branch with any line in its place", "Branch", (line) => attempt(() => branchWith(line)), told.entry),
  );
}

/** Ways to go on with a branch that is not over. @param {Viewer} viewer */
function goingOn(viewer) {
  const { source, branch, end, branches } = viewer;
  const origin = branches.find(({ name }) => name === branch)?.origin;
  if (!origin || !end || end.over || viewer.at < end.length) return null;
  const key = newKey();
  /** @param {string} [follow] */
  const finish = (follow) =>
    post(gamePath(source.game, "play"), { branch, follow, head: end.head, key }, BOTS_MS).then(
      () => viewer.refresh(),
      (error) => viewer.now.append(problem(error)),
    );
  return [
    h("a", { class: "button", href: linkTo({ game: source.game, branch, view: "record" }) }, "Go on by hand"),
    button("Let bots finish", () => finish(), { class: "primary" }),
    button(`Finish with the dice of ${origin}`, () => finish(origin)),
  ];
}

/** @param {string} game @param {string} branch @param {string | undefined} at @param {boolean} mayRecord */
export function studyView(game, branch, at, mayRecord) {
  const viewer = new Viewer(serverSource(game), branch, at);
  viewer.actions = (told) => {
    const correct = () => told && correctSheet(game, branch, viewer.end?.head ?? "", told, () => viewer.refresh());
    const compare = h("a", { class: "button", href: linkTo({ game, branch, view: "compare" }) }, "Compare");
    return h(
      "div",
      { class: "actions" },
      told && button("What if?", () => whatIfSheet(viewer, told, mayRecord)),
      told && mayRecord && button("Correct", correct),
      branch !== "main" && compare,
      mayRecord && goingOn(viewer),
    );
  };
  viewer.onLoad = () => {
    if (viewer.end?.over) drawReview(viewer);
    else
      fill(
        viewer.study,
        viewer.entries.length > 0 &&
          section(
            "Win chances",
            button("Work them out", () => drawReview(viewer)),
          ),
      );
  };
  return viewer.view();
}
