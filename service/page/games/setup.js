// The form for a new game: a search for what is played, then the players, then Start.

import { button, field, fill, form, h } from "../base/dom.js";
import { optionFields, optionsIn, padText } from "./options.js";
import { practiceFields } from "./practice.js";

const NAMES_OFFERED = 12;
const MOST_MATCHES = 60;

/** @param {string} text */
const namesIn = (text) => text.split(",").flatMap((name) => name.trim() || []);

/** @param {string} one @param {string} other */
const isSame = (one, other) => one.toLowerCase() === other.toLowerCase();

/** A tap seats a player last, or takes them away. @param {HTMLInputElement} players @param {string[]} known */
function nameChips(players, known) {
  const node = h("div", { class: "chips", role: "group", "aria-label": "Players used before" });
  function draw() {
    const seated = namesIn(players.value);
    const chips = known.map((name) => {
      const others = seated.filter((other) => !isSame(other, name));
      const isSeated = others.length < seated.length;
      function toggle() {
        players.value = (isSeated ? others : [...seated, name]).join(", ");
        draw();
      }
      return button(name, toggle, { "aria-pressed": isSeated });
    });
    fill(node, chips);
  }
  players.addEventListener("input", draw);
  return { node, draw };
}

/** @param {string} text */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

/** The search box and its matches. What matches nothing can be played on a plain pad.
 * @param {Setups} known @param {(setup: Setup) => string} about @param {(setup: Setup) => void} onPick */
function searchView({ pad_rules, setups }, about, onPick) {
  const box = h("input", { type: "search", maxlength: 80, placeholder: "Search, or type any title", oninput: draw });
  const list = h("div", { class: "setups" });
  /** @type {Setup[]} */
  let matches = [];
  function draw() {
    const [typed, wanted] = [box.value.trim(), folded(box.value)];
    const rank = (/** @type {Setup} */ { title }) =>
      folded(title) === wanted ? 0 : folded(title).startsWith(wanted) ? 1 : 2;
    matches = setups.filter(({ title }) => folded(title).includes(wanted)).toSorted((a, b) => rank(a) - rank(b));
    matches = matches.slice(0, MOST_MATCHES);
    if (!matches.some((setup) => rank(setup) === 0)) {
      const options = { wins: "highest" };
      matches.push({ title: typed, rules: pad_rules, source: "plain", options, players: [], house_rules: null });
    }
    const key = (/** @type {Setup} */ setup) => {
      const title = setup.title || "Any other game";
      return button([title, h("small", {}, about(setup))], () => onPick(setup), { "aria-label": title });
    };
    fill(list, matches.map(key));
  }
  draw();
  return form(() => matches[0] && onPick(matches[0]), field("Game", box), list);
}

/** @param {RuleSet[]} sets @param {Setups} known @param {GameInfo[]} games newest first
 * @param {(stem: string, header: object) => unknown} onStart @param {string} [rules] */
export function newGameForm(sets, known, games, onStart, rules) {
  const node = h("div");
  const real = games.filter((game) => !game.simulated);
  const players = h("input", { required: true, placeholder: "Ann, Bob, Cy" });
  const names = [...new Set(real.flatMap((game) => game.players))].filter((each) => !/^Anonymous\b/.test(each));
  const chips = nameChips(players, names.slice(0, NAMES_OFFERED));
  const name = h("input", { maxlength: 90, placeholder: "Today's date" });
  /** @param {Setup} setup */
  const setOf = (setup) => sets.find((set) => set.name === setup.rules);

  /** @param {Setup} setup */
  function about(setup) {
    if (setup.source === "rules") return `Refereed, for ${setOf(setup)?.players} players`;
    return `${setup.source === "last" ? "As last time" : "Score pad"}: ${padText(setup.options)}`;
  }

  const search = () => fill(node, searchView(known, about, pick));

  /** The settings are drawn afresh from the setup, so that none is left over from another game. @param {Setup} setup */
  function pick(setup) {
    const set = setOf(setup);
    if (!set) return;
    const isAPad = setup.source !== "rules";
    const options = h("div", { class: "stack" }, optionFields(set, setup.house_rules ?? setup.options));
    players.value = (setup.players.length ? setup.players : (real[0]?.players ?? [])).join(", ");
    chips.draw();
    /** @type {ReturnType<typeof practiceFields> | undefined} */
    let practice;
    const seats = h("div", { class: "stack" });
    const practiceKey = button("Practice against bots", () => drawSeats(!practice), {
      hidden: !set.practice_seats.length,
    });
    const seatsHint = isAPad ? "In seat order, with commas between." : `${set.players}, in seat order.`;
    const drawSeats = (/** @type {boolean} */ isPractice) => {
      practice = isPractice ? practiceFields(set, namesIn(players.value)[0] ?? "Player") : undefined;
      practiceKey.ariaPressed = String(isPractice);
      fill(seats, practice?.fields ?? [field("Players", players, seatsHint), chips.node]);
    };
    drawSeats(false);
    function submit() {
      const title = `${setup.title.replace(/[/@~]/g, " ")}${practice ? " practice" : ""}`;
      const dated = `${title} ${new Date().toLocaleDateString("sv")}`;
      const header = { rules: setup.rules, game: isAPad ? setup.title : "", options: optionsIn(options) };
      onStart(name.value.trim() || dated.trim(), { ...header, players: namesIn(players.value), ...practice?.header() });
    }
    const chosen = h(
      "div",
      {},
      h("h3", {}, setup.title || "Any other game"),
      h("small", {}, isAPad ? about(setup) : set.about),
    );
    const fields = [
      h("div", { class: "chosen-setup" }, chosen, button("Change", search)),
      practiceKey,
      seats,
      options,
      field("Name", name),
    ];
    fill(node, form(submit, fields, h("button", { class: "primary save-all" }, "Start")));
    node.closest("dialog")?.scrollTo(0, 0); // The list of games may have been scrolled far down.
  }

  const given = known.setups.find((setup) => setup.source === "rules" && setup.rules === rules);
  if (given) pick(given);
  else search();
  return node;
}
