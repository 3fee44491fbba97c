// Correcting an earlier entry, with whatever that does to the later ones, as one write.

import { gamePath, get, insist, newKey, post, Refused } from "../base/api.js";
import { button, fill, h, leftOutText } from "../base/dom.js";
import { sheet } from "../base/sheet.js";
import { entryEditor, wayKeys } from "./editor.js";
import { misfitsView } from "./misfits.js";
import { NumberPad } from "./numbers.js";
import { outboxOf } from "./outbox.js";

/** @param {unknown} error */
const isConflict = (error) => error instanceof Refused && error.code === "conflict";

/** @param {string[]} lines */
const bullets = (lines) =>
  h(
    "ul",
    { class: "bullets" },
    lines.map((line) => h("li", {}, line)),
  );

/** @param {Corrected} done */
function reportView({ changes, outcome, later_rulings, left_out }) {
  const changed = changes.map(({ at, removed, added }) => {
    const sides = [removed, added].map((lines) => lines.join(" / ") || "nothing");
    return `@${at} ${sides.join(" → ")}`;
  });
  return [
    h("p", { role: "status" }, changes.length ? "Corrected:" : "No entry has changed."),
    bullets(changed),
    left_out.length > 0 && h("p", { class: "problem" }, leftOutText(left_out)),
    h("p", {}, outcome.length ? "What changed at the table:" : "The outcome is the same."),
    bullets(outcome.map(({ words }) => `${words[0]}: ${words[1]} → ${words[2]}`)),
    later_rulings.length > 0 && h("p", {}, "These rulings come later. Check that each is still needed:"),
    bullets(later_rulings.map((later) => `@${later.at} ${later.entry}`)),
  ];
}

/** A sheet that previews a change, settles the entries that it upsets, and saves it. */
class Correction {
  /** The end of the branch, as the user's decisions know it. @type {State | undefined} */
  end;
  /** Where the entry that is being corrected stands now. @type {() => Promise<{ at?: number }>} */
  locate = async () => ({});

  /** @param {string} title @param {string} game @param {string} branch @param {() => void} onDone */
  constructor(title, game, branch, onDone) {
    this.sheet = sheet(title);
    this.game = game;
    this.branch = branch;
    this.onDone = onDone;
  }

  /** A request is repeated until it is answered, and the sheet takes nothing else meanwhile.
   * @param {(wait: Wait) => Promise<any>} request */
  ask(request) {
    const { signal, complain } = this.sheet;
    /** @param {Error} error */
    const onDelay = (error) => complain(`${error.message} Trying again…`);
    return insist((patience) => request({ signal, patience }), signal, onDelay);
  }

  /** @param {number} [at] @returns {Promise<State>} */
  read(at) {
    return this.ask((wait) => get(gamePath(this.game, "state"), { branch: this.branch, at }, wait));
  }

  /** @param {string} route @param {object} body */
  post(route, body) {
    return this.ask((wait) => post(gamePath(this.game, route), { ...body, branch: this.branch }, wait));
  }

  /** @param {string} route @param {object} body @param {State} end @returns {Promise<Corrected>} */
  async write(route, body, end) {
    const done = await this.post(route, { ...body, head: end.head, key: newKey() });
    outboxOf(done.game, done.branch).corrected(end.footing, done);
    this.onDone();
    return done;
  }

  /** Save a change, unless the user has later entries to look at first.
   * @param {string} route @param {object} change @param {Decision[]} later @returns {Promise<void>} */
  async propose(route, change, later = [], isApproved = false) {
    const end = later.length || isApproved ? (this.end ?? (await this.read())) : await this.read();
    const body = { ...change, ...(await this.locate()), later, anyway: true };
    this.end = end;
    try {
      /** @type {Preview | null} */
      const preview = isApproved ? null : await this.post(route, { ...body, head: end.head, preview: true });
      if (!preview?.misfits.length) return this.report(await this.write(route, body, end));
      const again = (/** @type {Decision[]} */ decisions, isLast = false) =>
        this.sheet.attempt(() => this.propose(route, change, decisions, isLast));
      return misfitsView(this.sheet.show, preview, end.players, later, again);
    } catch (error) {
      if (!isConflict(error)) throw error;
      // More has been recorded. The decisions stand if the entries that they were about do.
      const [now, then] = [await this.read(), await this.read(end.at).catch(() => null)];
      this.end = now;
      return this.propose(route, change, then?.footing === end.footing ? later : []);
    }
  }

  /** Take a correction back after more has been recorded, which a restore would lose. @param {Corrected} done */
  async reverse({ changes: [change, ...others] }) {
    if (change?.removed.length !== 1 || change.added.length !== 1 || others.length) {
      throw new Error("More has been recorded since, so it cannot be taken back whole. Correct each entry again.");
    }
    this.locate = tracker(this, { at: change.at, entry: change.added[0] });
    await this.propose("amend", { how: "replace", line: change.removed[0] });
  }

  /** @param {Corrected} done */
  report(done) {
    const { show, close, attempt } = this.sheet;
    const takeBack = async () => {
      try {
        await this.write("restore", { ago: 1 }, done);
        close();
      } catch (error) {
        if (!isConflict(error)) throw error;
        await this.reverse(done);
      }
    };
    const keys = [
      done.changes.length > 0 && button("Take it back", () => attempt(takeBack)),
      button("Done", close, { class: "primary" }),
    ];
    show(reportView(done), h("div", { class: "row" }, keys));
  }
}

/** Finds an entry again, though corrections made elsewhere may have moved it.
 * @param {Correction} correction @param {{ at: number, entry?: string, time?: string }} wanted */
function tracker(correction, wanted) {
  /** @param {Told | null} told */
  const isIt = (told) => told?.entry === wanted.entry && (!wanted.time || told?.time === wanted.time);
  return async () => {
    const there = await correction.read(wanted.at).catch(() => null);
    if (there && isIt(there.last)) return { at: wanted.at };
    const { game, branch } = correction;
    /** @type {Story} */
    const story = await correction.ask((wait) => get(gamePath(game, "story"), { branch }, wait));
    const [moved, ...alike] = story.turns.flatMap((turn) => turn.entries).filter(isIt);
    if (moved && wanted.time && !alike.length) return { at: moved.at };
    correction.sheet.show();
    throw new Error(`“${wanted.entry}” has been changed or removed since. Close this, and choose the entry again.`);
  };
}

/** @param {string} game @param {string} branch @param {{ at: number, entry?: string }} told @param {() => void} onDone */
export function correctSheet(game, branch, told, onDone, firstWay = "Replace") {
  const correction = new Correction(`Correct @${told.at}`, game, branch, onDone);
  const { show, attempt } = correction.sheet;
  /** @param {string} how @param {string} [line] */
  const amend = (how, line) => attempt(() => correction.propose("amend", { how, line }));

  /** @param {State} before @param {State} after @param {string} way */
  function draw(before, after, way) {
    const entry = after.last?.entry ?? "";
    const ways = {
      Replace: () => draw(before, after, "Replace"),
      "Add after": () => draw(before, after, "Add after"),
      Delete: () => amend("delete"),
    };
    const editor =
      way === "Replace"
        ? entryEditor(before, entry, (line) => amend("replace", line))
        : entryEditor(after, "", (line) => amend("insert", line));
    show(h("p", { class: "quote" }, entry), wayKeys(ways, way), editor);
  }

  attempt(async () => {
    const { at } = told.entry ? await tracker(correction, told)() : told; // The list that was tapped may be behind.
    const [before, after] = await Promise.all([correction.read(at - 1), correction.read(at)]);
    correction.locate = tracker(correction, { ...after.last, at });
    draw(before, after, firstWay);
  });
}

/** Correct one cell of the score sheet. If it `holdsRows`, later scores move up without it.
 * @param {State} state @param {string} who @param {Cell} cell @param {boolean} holdsRows @param {() => void} onDone */
export function cellSheet({ game, branch }, who, { at, text }, holdsRows, onDone) {
  const correction = new Correction(`Correct the score of ${who}`, game, branch, onDone);
  const { show, attempt, signal } = correction.sheet;
  /** @param {string} points */
  const save = (points) => attempt(() => correction.propose("amend", { cell: { who, points } }));
  const typed = h("p", { class: "quote typed", role: "status" }, `${text} → `);
  const numbers = new NumberPad(
    "Save",
    () => fill(typed, `${text} → ${numbers.text}`),
    (points) => points && save(points),
  );
  addEventListener("keydown", (event) => typed.isConnected && numbers.onKey(event), { signal });
  attempt(async () => {
    const { last, sheet: now } = await correction.read(at);
    if (!now?.rows.some(({ cells }) => cells[who]?.at === at && cells[who].text === text)) {
      throw new Error("This score has been changed since. Close this, and choose it again.");
    }
    correction.locate = tracker(correction, { ...last, at });
    show(
      h("p", { class: "hint" }, `@${at} ${last?.entry}`),
      typed,
      numbers.node,
      holdsRows &&
        h("p", { class: "hint" }, `Deleting it can move ${who}'s later scores up a row. A 0 keeps them in place.`),
      h(
        "div",
        { class: "row" },
        holdsRows && button("Set it to 0", () => save("0")),
        button("Delete it", () => save("")),
      ),
    );
  });
}

/** Put entries that were taken out back in, after a position.
 * @param {string} game @param {string} branch @param {number} at @param {string[]} lines */
export function putBackSheet(game, branch, at, lines) {
  const correction = new Correction(`Put back after @${at}`, game, branch, () => {});
  correction.sheet.attempt(() => correction.propose("amend", { at, how: "insert", line: lines.join("\n") }));
}

/** Go back to a branch as it was some writes before `end`. @param {State} end @param {number} ago */
export function restoreSheet(end, ago) {
  const correction = new Correction("Go back", end.game, end.branch, () => {});
  correction.sheet.attempt(async () => correction.report(await correction.write("restore", { ago }, end)));
}

/** @param {string} game @param {string} branch @param {string} origin @param {() => void} onDone */
export function carrySheet(game, branch, origin, onDone) {
  const correction = new Correction(`Carry over the correction of ${origin}`, game, branch, onDone);
  correction.sheet.attempt(() => correction.propose("carry", {}));
}
