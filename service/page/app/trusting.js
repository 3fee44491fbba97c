// Rules from elsewhere are shown, and run only once the user has agreed to the very text that was shown.

import { gamePath, get, post, upload } from "../base/api.js";
import { button, field, fill, h, problem } from "../base/dom.js";
import { go, linkTo } from "../base/places.js";
import { working } from "../base/waiting.js";
import { newGameDialog } from "../games/starting.js";

/** @typedef {{ source: string, sha256: string }} Shown */

/** These would not show, or would reorder the text around them. */
const UNSEEN = /([^\P{C}\t]|[\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}])/u;

/** @param {string} line */
const lineView = (line) =>
  line.split(UNSEEN).map((part, index) => {
    const code = part.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
    return index % 2 ? h("mark", {}, `U+${code}`) : part;
  });

/** Lines end where Python ends them, and long ones wrap, so no code is out of sight. @param {Shown} shown */
function sourceView({ source, sha256 }) {
  const lines = source.replace(/\n$/, "").split(/\r\n?|\n/);
  const items = lines.map((line) => h("li", {}, lineView(line)));
  return [h("ol", { class: "source", "aria-label": "The source" }, items), h("small", {}, `SHA-256: ${sha256}`)];
}

const codeWarning = () =>
  h(
    "p",
    { class: "problem" },
    h("b", {}, "These rules are a program. "),
    "If you agree, it can do all that this app can: read, change or delete all your games, or send them to someone. " +
      "Agree only if you have read it, or trust its author. You agree to this exact text, for every game that has it.",
  );

/** @param {string} game @param {AbortSignal} signal */
async function untrustedSources(game, signal) {
  /** @type {(Shown & { rules: string, trusted: boolean })[]} */
  const sources = await get(gamePath(game, "sources"), {}, { signal });
  return sources.filter(({ trusted }) => !trusted);
}

/** It is shown above every view of a game whose rules have not been trusted.
 * @param {Place} place @param {AbortSignal} signal */
export function trustNotice({ game = "", branch }, signal) {
  const node = h("section", { class: "keeping strip" });
  const parts = [
    h("p", {}, h("b", {}, "This game has rules of its own."), h("small", {}, "You can replay it without them.")),
    h("a", { class: "button", href: linkTo({ game, branch, view: "trust" }) }, "Read the rules"),
  ];
  // The view below says why, if the game cannot be read.
  untrustedSources(game, signal).then(
    (waiting) => fill(node, waiting.length > 0 && parts),
    () => {},
  );
  return node;
}

/** A game's branches may have several sources. Each is agreed to by itself.
 * @param {Place} place @param {AbortSignal} signal @returns {View} */
export function trustView({ game = "", branch }, signal) {
  const back = { game, branch, view: "replay" };
  const main = h("main", { class: "narrow" }, working("Reading the rules…"));
  const trouble = h("div");

  async function showNext() {
    const [shown] = await untrustedSources(game, signal);
    if (!shown) return location.replace(linkTo(back));
    const agree = () =>
      post(gamePath(game, "trust"), { sha256: shown.sha256 }, { signal })
        .then(showNext)
        .catch((error) => fill(trouble, problem(error)));
    const keys = [button("Not now", () => go(back)), button("Trust these rules", agree, { class: "primary" })];
    const heading = h("h2", {}, `The rules “${shown.rules}”`);
    fill(main, heading, codeWarning(), sourceView(shown), trouble, h("div", { class: "row" }, keys));
    scrollTo(0, 0);
  }

  showNext().catch((error) => fill(main, problem(error)));
  const home = h("a", { href: linkTo(back), class: "home", "aria-label": "Back to the game" }, "‹");
  return { node: h("div", {}, h("header", { class: "bar" }, home, h("h1", {}, game)), main) };
}

/** If a file that was chosen in Import is rules or house rules, take the dialog over.
 * @param {File} file @param {Dialog} dialog */
export async function takeRulesFile(file, { show, close, attempt, signal }) {
  if (!/\.(py|json)$/i.test(file.name)) return false;
  const bytes = await file.arrayBuffer();
  /** @param {string} path @param {Record<string, string>} more */
  const send = (path, more = {}) => upload(bytes, { file_name: file.name, ...more }, { signal }, path);
  /** @type {{ rules: (Shown & { name: string, taken: string[], is_code: boolean }) | null }} */
  const { rules: shown } = await send("rules/read");
  if (!shown) return false;
  const { sha256, taken, is_code: isCode } = shown;
  const name = h("input", { value: shown.name, maxlength: 50, autocapitalize: "off", oninput: warn });
  const replaces = h("small", {}, "This replaces the rules that have this name. Games already begun keep theirs.");

  function warn() {
    replaces.hidden = !taken.includes(
      name.value
        .trim()
        .toLowerCase()
        .replace(/[\s_]+/g, "-"),
    );
  }

  /** @param {string} rules */
  async function start(rules) {
    /** @type {{ games: GameInfo[] }} */
    const { games } = await get("games", {}, { signal });
    close();
    newGameDialog(games.reverse(), rules);
  }

  async function add() {
    const added = await send("rules/add", { sha256, name: name.value.trim() });
    show(
      h("p", { role: "status" }, `“${added.name}” is added. New game and the lab now offer it.`),
      button("Start a game", () => attempt(() => start(added.name)), { class: "primary" }),
    );
  }

  warn();
  const addKey = button(isCode ? "Trust and add" : "Add", () => attempt(add), { class: "primary" });
  show(
    h("h3", {}, file.name),
    isCode
      ? codeWarning()
      : h("p", {}, "These are house rules. They only set a game's options, and are not a program."),
    sourceView(shown),
    field("Name", name),
    replaces,
    h("div", { class: "row" }, button("Not now", close), addKey),
  );
  return true;
}
