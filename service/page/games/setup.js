// The form for a new game. It offers the games, names and ways of winning that were used before.

import { button, field, fill, form, h } from "../base/dom.js";
import { optionFields, optionsIn } from "./options.js";

const GAMES_OFFERED = 6;
const NAMES_OFFERED = 12;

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

/** @param {RuleSet[]} sets @param {GameInfo[]} games newest first @param {(stem: string, header: object) => unknown} onStart */
export function newGameForm(sets, games, onStart) {
  const known = games.filter((game) => !game.simulated && sets.some((set) => set.name === game.rules));
  const latest = [...new Map(known.toReversed().map((game) => [game.playing, game])).values()];
  const played = known.filter((game) => latest.includes(game));
  const rules = h(
    "select",
    { onchange: () => showRules() },
    sets.map(({ name, title }) => h("option", { value: name }, title)),
  );
  const playing = h("input", { maxlength: 80, list: "played", autocomplete: "off", onchange: recallPlaying });
  const playingField = field("What is it called?", playing);
  const players = h("input", { required: true, placeholder: "Ann, Bob, Cy" });
  const names = [...new Set(known.flatMap((game) => game.players))].filter((each) => !/^Anonymous\b/.test(each));
  const chips = nameChips(players, names.slice(0, NAMES_OFFERED));
  const name = h("input", { maxlength: 90, placeholder: "Today's date" });
  const [options, about] = [h("div", { class: "stack" }), h("small")];

  /** @param {GameInfo} [like] */
  function showRules(
    like = known.find((game) => game.rules === rules.value && game.playing === sets[rules.selectedIndex]?.title),
  ) {
    const set = sets[rules.selectedIndex];
    if (!set) return;
    playingField.hidden = set.refereed;
    fill(about, set.refereed && `${set.about} For ${set.players} players.`);
    fill(options, optionFields(set, like?.options ?? {}));
  }

  function recallPlaying() {
    const like = played.find((game) => game.rules === rules.value && isSame(game.playing, playing.value.trim()));
    if (like) showRules(like);
  }

  /** @param {GameInfo} game */
  function copy(game) {
    rules.value = game.rules;
    playing.value = game.playing === sets[rules.selectedIndex]?.title ? "" : game.playing;
    players.value = game.players.join(", ");
    chips.draw();
    showRules(game);
  }

  function submit() {
    const game = playingField.hidden ? "" : playing.value.trim();
    const stem = name.value.trim() || (game && `${game.replace(/[/@~]/g, " ")} ${new Date().toLocaleDateString("sv")}`);
    onStart(stem, { rules: rules.value, game, players: namesIn(players.value), options: optionsIn(options) });
  }

  if (known[0]) copy(known[0]);
  else showRules();
  const again = played.slice(0, GAMES_OFFERED).map((game) => button(game.playing, () => copy(game)));
  const fields = [
    again.length > 1 && h("div", { class: "chips", role: "group", "aria-label": "Games played before" }, again),
    field("Game", rules),
    about,
    playingField,
    h(
      "datalist",
      { id: "played" },
      played.map((game) => h("option", { value: game.playing })),
    ),
    options,
    field("Players", players, "In seat order, with commas between."),
    chips.node,
    field("Name", name),
  ];
  rules.autofocus = again.length < 2;
  return form(submit, fields, h("button", { class: "primary save-all" }, "Start"));
}
