// A game's More tab: its house rules, renaming, archiving, and checking a seal.

import { gamePath, get, nullIfUntrusted, post } from "../base/api.js";
import { openDialog } from "../base/dialog.js";
import { button, fill, h, problem, section } from "../base/dom.js";
import { onArchived } from "../base/follow.js";
import { host } from "../base/host.js";
import { go } from "../base/places.js";
import { botsArePlaying, keepsSecrets } from "../cards/viewpoint.js";
import { lineForm } from "../entry/forms.js";
import { outboxOf } from "../entry/outbox.js";
import { branchNamed } from "../replay/tree.js";
import { shareDialog } from "../season/sharing.js";
import { optionText } from "./options.js";
import { writesView } from "./writes.js";

/** @param {string} game @param {AbortSignal} signal */
export function sealCheck(game, signal) {
  const verdict = h("div", { role: "status" });
  /** @param {string} typed */
  async function check(typed) {
    const seal = typed.replace(/^seal:?\s*/i, "");
    /** @type {Audit} */
    const { ok, problems } = await get(gamePath(game, "audit"), { seal }, { signal });
    fill(verdict, ok ? "✓ The game still holds all that this seal covered." : problem(`✗ ${problems[0]?.why}`));
  }
  const box = lineForm("A seal that you kept", "Check", (seal) =>
    check(seal).catch((error) => fill(verdict, problem(error))),
  );
  return section("Check a seal", box, verdict);
}

/** The notice that is shown above every view of an archived game.
 * @param {string} game @param {boolean} mayRecord @param {AbortSignal} signal */
export function archivedNotice(game, mayRecord, signal) {
  const trouble = h("div");
  const bringBack = () =>
    post(gamePath(game, "archive"), { undo: true }, { signal }).then(
      () => fill(trouble),
      (error) => fill(trouble, problem(error)),
    );
  const words = h("p", {}, h("b", {}, "This game is archived."), " It takes no entries.");
  const node = h("div", { class: "archived", role: "status" });
  const parts = [words, mayRecord && button("Bring it back", bringBack), trouble];
  onArchived((isArchived) => isArchived !== node.hasChildNodes() && fill(node, isArchived && parts), signal);
  return node;
}

/** Rules that are not trusted describe no option, so those have only their values.
 * @param {State} state @param {OwnRules} own */
function rulesView({ title, players, options }, own) {
  const items = Object.entries(options).map(([name, value]) => {
    const { meaning, default: usual = value } = own.options.find((option) => option.name === name) ?? {};
    const tag = value !== usual && h("span", { class: "tag" }, "house rule");
    return h("li", {}, h("b", {}, `${name}: ${optionText(value)} `), tag, h("p", { class: "hint" }, meaning));
  });
  return section(
    own.title,
    title && h("p", {}, title),
    h("p", {}, players.join(", ")),
    h("ul", { class: "options" }, items),
  );
}

/** @param {State} state @param {string} old @param {{ branch?: string, player?: string }} what
 * @param {(name: string) => Place} placeAfter */
function renameDialog({ game, branch }, old, what, placeAfter) {
  const { show, close, attempt, signal } = openDialog(`Rename ${old}`);
  /** @param {string} name */
  async function rename(name) {
    if (outboxOf(game, branch).queue.taps.length)
      throw new Error("Some taps are not recorded yet. Settle those first.");
    await post(gamePath(game, "rename"), { ...what, name }, { signal });
    close();
    go({ game, branch, view: "more", ...placeAfter(name) });
  }
  show(lineForm("New name", "Rename", (name) => attempt(() => rename(name)), old, true));
}

/** @param {State} state @param {string | undefined} seat which stays taken after a renaming */
function namesView(state, seat) {
  const { game, branch, players } = state;
  const keys = [
    button("The game", () => renameDialog(state, game, {}, (name) => ({ game: name, seat }))),
    branch !== "main" &&
      button("This branch", () => renameDialog(state, branch, { branch }, (name) => ({ branch: name, seat }))),
    players.map((player) =>
      button(player, () =>
        renameDialog(state, player, { player }, (name) => ({ seat: seat === player ? name : seat })),
      ),
    ),
  ];
  return section("Rename", h("div", { class: "actions" }, keys));
}

/** @param {State} state @param {Branch[]} branches */
function archiveView({ game, branch, archived: isArchived }, branches) {
  const trouble = h("div");
  /** @param {string} label @param {object} body @param {() => void} then */
  const key = (label, body, then = () => {}) =>
    button(label, () => post(gamePath(game, "archive"), body).then(then, (error) => fill(trouble, problem(error))));
  const keys = [
    !isArchived && key("Archive the game", {}, () => go({})),
    branch !== "main" && !branchNamed(branches, branch)?.archived && key("Archive this branch", { branch }),
    branches.map(({ name, archived }) => archived && key(`Bring back ${name}`, { branch: name, undo: true })),
  ];
  const hint = h(
    "p",
    { class: "hint" },
    "Nothing is deleted. The list of games can show an archived one, and bring it back.",
  );
  return section("Archive", h("div", { class: "actions" }, keys), trouble, hint);
}

/** @param {FollowedGame} source @param {string} branch @param {boolean} mayRecord @returns {View} */
export function moreView(source, branch, mayRecord) {
  const node = h("main", { class: "narrow" });
  const writes = writesView(mayRecord);
  source.follow(async (signal) => {
    const [state, history, branches, own] = await Promise.all([
      get(gamePath(source.game, "state"), { branch }, { signal }),
      get(gamePath(source.game, "history"), { branch }, { signal }),
      source.branches({ signal }),
      get(gamePath(source.game, "rules"), { branch }, { signal }),
    ]);
    const keys =
      source.seat || botsArePlaying(state)
        ? await get(gamePath(source.game, "keys"), { branch }, { signal }).catch(nullIfUntrusted)
        : null;
    const isSecret = keepsSecrets(source.seat, keys, state);
    const later = h("p", { class: "hint" }, "It has every hand that was dealt, so it is shown once the game is over.");
    writes.show(state, history);
    const share = state.over && branch === "main" && button("Share the result", () => shareDialog(state.game));
    fill(
      node,
      share,
      host.parts?.shareKey(state.game),
      rulesView(state, own),
      mayRecord && [namesView(state, source.seat), archiveView(state, branches)],
      isSecret ? section("History", later) : writes.node,
    );
  });
  return { node };
}
