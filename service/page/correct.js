// Correcting an earlier entry.

import { gamePath, get, newKey, post } from "./api.js";
import { button, fill, h, sheet } from "./dom.js";
import { lineForm, linePad } from "./forms.js";

/** @param {string} game @param {string} branch @param {string} head @param {Told} told @param {() => void} onDone */
export function correctSheet(game, branch, head, told, onDone) {
  const { body, close, attempt } = sheet(`Correct @${told.at}`);
  const key = newKey();

  /** @param {Corrected} done */
  function report(done) {
    const takeBack = () => post(gamePath(game, "restore"), { branch, head: done.head, ago: 1, key: `${key}-back` });
    const outcome = done.outcome.map(({ words }) => h("li", {}, `${words[0]}: ${words[1]} → ${words[2]}`));
    const rulings = done.later_rulings.map((later) => h("li", {}, `@${later.at} ${later.entry}`));
    fill(
      body,
      h(
        "p",
        { role: "status" },
        outcome.length ? "Corrected. What changed at the table:" : "Corrected. The outcome is the same.",
      ),
      h("ul", { class: "bullets" }, outcome),
      rulings.length > 0 && [
        h("p", {}, "These later rulings may no longer be needed:"),
        h("ul", { class: "bullets" }, rulings),
      ],
      h(
        "div",
        { class: "row" },
        button("Take it back", () => attempt(() => takeBack().then(close).then(onDone))),
        button("Done", close, { class: "primary" }),
      ),
    );
    onDone();
  }

  /** @param {string} how @param {string} [line] */
  function amend(how, line) {
    attempt(() => post(gamePath(game, "amend"), { branch, head, key, at: told.at, how, line }, 60_000).then(report));
  }

  /** @param {"replace" | "insert"} how */
  async function ask(how) {
    /** @type {State} */
    const state = await get(gamePath(game, "state"), { branch, at: how === "insert" ? told.at : told.at - 1 });
    /** @param {"replace" | "insert"} mode @param {string} label */
    const tab = (mode, label) => button(label, () => attempt(() => ask(mode)), { "aria-pressed": mode === how });
    fill(
      body,
      h("p", { class: "quote" }, told.entry),
      h(
        "div",
        { class: "row" },
        tab("replace", "Replace"),
        tab("insert", "Add after"),
        button("Delete", () => amend("delete")),
      ),
      linePad(state.offers, (line) => amend(how, line), state.players),
      lineForm("Or type it", "Save", (line) => amend(how, line), how === "replace" ? told.entry : ""),
    );
  }

  attempt(() => ask("replace"));
}
