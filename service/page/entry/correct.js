// Correcting an earlier entry, with whatever that does to the later ones, as one write.

import { gamePath, get, hasMoved, insist, newKey, post } from "../base/api.js";
import { changesView, inWords } from "../base/changes.js";
import { openDialog } from "../base/dialog.js";
import { button, fill, h, leftOutText } from "../base/dom.js";
import { holdsPicker } from "../cards/holds.js";
import { entryEditor, wayKeys } from "./editor.js";
import { lineForm } from "./forms.js";
import { misfitsView, swapFor } from "./misfits.js";
import { NumberPad } from "./numbers.js";
import { outboxOf } from "./outbox.js";
import { partsOf } from "./rulings.js";

/** @type {Record<string, string>} */
const HEADINGS = { revert: "Taken back:", restore: "Gone back:" };

/** @param {string[]} lines */
const bullets = (lines) =>
  h(
    "ul",
    { class: "bullets" },
    lines.map((line) => h("li", {}, line)),
  );

/** @param {Corrected} done @param {string} heading */
function reportView({ changes, outcome, later_rulings, left_out }, heading) {
  const differences = inWords(outcome);
  const changed = changes.map(({ at, removed, added }) => {
    const sides = [removed, added].map((lines) => lines.join(" / ") || "nothing");
    return `@${at} ${sides.join(" → ")}`;
  });
  return [
    h("p", { role: "status" }, changes.length ? heading : "No entry has changed."),
    bullets(changed),
    left_out.length > 0 && h("p", { class: "problem" }, leftOutText(left_out)),
    h("p", {}, differences.length ? "What changed at the table:" : "The outcome is the same."),
    bullets(differences.map((words) => `${words[0]}: ${words[1]} → ${words[2]}`)),
    later_rulings.length > 0 && h("p", {}, "These rulings come later. Check that each is still needed:"),
    bullets(later_rulings.map((later) => `@${later.at} ${later.entry}`)),
  ];
}

/** A dialog that previews a change, asks about the later entries that no longer fit, and saves the change. */
class Correction {
  /** The end of the branch as it was when the user made their decisions. @type {State | undefined} */
  end;
  /** Where the entry, or the write, that is being corrected stands now. @type {() => Promise<{ at?: number, ago?: number }>} */
  locate = async () => ({});
  /** The line that a later entry would become, if it were to swap cards with the one that is being corrected.
   * @type {(misfit: Misfit) => string | undefined} */
  swap = () => undefined;

  /** @param {string} title @param {string} game @param {string} branch @param {() => void} onDone */
  constructor(title, game, branch, onDone) {
    this.dialog = openDialog(title);
    this.game = game;
    this.branch = branch;
    this.onDone = onDone;
  }

  /** Repeat a request until it is answered. The dialog accepts nothing else meanwhile.
   * @param {(wait: Wait) => Promise<any>} request */
  ask(request) {
    const { signal, complain } = this.dialog;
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
      if (!preview?.misfits.length) return this.report(await this.write(route, body, end), HEADINGS[route]);
      const again = (/** @type {Decision[]} */ decisions, isLast = false) =>
        this.dialog.attempt(() => this.propose(route, change, decisions, isLast));
      return misfitsView(this.dialog.show, preview, end.players, later, again, this.swap);
    } catch (error) {
      if (!hasMoved(error)) throw error;
      // More has been recorded. The user's decisions still apply if the entries that they were about are unchanged.
      const [now, then] = [await this.read(), await this.read(end.at).catch(() => null)];
      this.end = now;
      return this.propose(route, change, then?.footing === end.footing ? later : []);
    }
  }

  /** Take back the correction whose head is the row `seq`, and nothing else. @param {number} seq */
  revert(seq) {
    this.locate = async () => {
      /** @type {Write[]} */
      const history = await this.ask((wait) => get(gamePath(this.game, "history"), { branch: this.branch }, wait));
      const write = history.find((each) => each.seq === seq);
      if (!write) throw new Error("That correction is no longer in the history.");
      return { ago: write.ago };
    };
    return this.propose("revert", {});
  }

  /** @param {Corrected} done */
  report(done, heading = "Corrected:") {
    const { show, close, attempt } = this.dialog;
    const takeBack = () => attempt(() => this.revert(Number.parseInt(done.head, 10)));
    const keys = [
      done.changes.length > 0 && button("Take it back", takeBack),
      button("Done", close, { class: "primary" }),
    ];
    show(reportView(done, heading), h("div", { class: "row" }, keys));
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
    correction.dialog.show();
    throw new Error(`“${wanted.entry}” has been changed or removed since. Close this, and choose the entry again.`);
  };
}

/** @param {string} game @param {string} branch @param {{ at: number, entry?: string }} told @param {() => void} onDone */
export function correctDialog(game, branch, told, onDone, firstWay = "Replace") {
  const correction = new Correction(`Correct entry ${told.at}`, game, branch, onDone);
  const { show, attempt } = correction.dialog;
  /** @param {string} how @param {string} [line] */
  const amend = (how, line) => attempt(() => correction.propose("amend", { how, line }));
  /** It is read only for a `holds`. @type {Stock | null} */
  let stock = null;

  /** @param {State & { isOutOfTurn?: boolean }} before @param {string} entry */
  function replacer(before, entry) {
    /** @param {string} line */
    function replace(line) {
      correction.swap = (misfit) => swapFor(misfit, entry, line);
      amend("replace", line);
    }
    if (!stock) return entryEditor(before, entry, replace);
    const { actor: who, words: cards } = partsOf(entry);
    // What is known of the hands here may rest on the entry that is being corrected.
    const sizes = Object.entries(before.hands ?? {}).map(([name, { count }]) => [name, { count, cards: [] }]);
    const table = { ...before, hands: Object.fromEntries(sizes) };
    return [holdsPicker(stock, table, replace, { who, cards }), lineForm("Or type it", "Save", replace, entry)];
  }

  /** @param {State} before @param {State} after @param {string} way */
  function draw(before, after, way) {
    const entry = after.last?.entry ?? "";
    const ways = {
      Replace: () => draw(before, after, "Replace"),
      "Add after": () => draw(before, after, "Add after"),
      Delete: () => amend("delete"),
    };
    const editor =
      way === "Replace" ? replacer(before, entry) : entryEditor(after, "", (line) => amend("insert", line));
    show(h("p", { class: "quote" }, entry), wayKeys(ways, way), editor);
  }

  /** An entry that was made out of turn is corrected with its own player's keys.
   * @param {State} before @param {Told | null} made */
  async function momentOf(before, made) {
    const { actor, verb, ruling } = partsOf(made?.entry ?? "");
    /** @param {Offer} offer */
    const isForIt = (offer) => (offer.actor ?? actor) === actor && offer.verb === verb;
    if (ruling === undefined || before.offers.some(isForIt)) return before;
    /** @type {Keys} */
    const keys = await correction.ask((wait) => get(gamePath(game, "keys"), { branch, at: before.at }, wait));
    const own = keys.out_of_turn.filter((offer) => offer.actor === actor);
    return own.some(isForIt) ? { ...before, offers: own, isOutOfTurn: true } : before;
  }

  attempt(async () => {
    // The list that was tapped may be out of date.
    const hidesCards = told.entry?.endsWith(" ?"); // It may have been told as one player saw it.
    const { at } = told.entry && !hidesCards ? await tracker(correction, told)() : told;
    const [before, after] = await Promise.all([correction.read(at - 1), correction.read(at)]);
    correction.locate = tracker(correction, { ...after.last, at });
    if (before.hands && partsOf(after.last?.entry ?? "").verb === "holds") {
      ({ stock } = await correction.ask((wait) => get(gamePath(game, "keys"), { branch }, wait)));
    }
    draw(await momentOf(before, after.last), after, firstWay);
  });
}

/** Correct one cell of the score sheet. If `holdsRows` is true, deleting it moves the later scores up a row.
 * @param {State} state @param {string} who @param {Cell} cell @param {boolean} holdsRows @param {() => void} onDone */
export function cellDialog({ game, branch }, who, { at, text }, holdsRows, onDone) {
  const correction = new Correction(`Correct the score of ${who}`, game, branch, onDone);
  const { show, attempt, signal } = correction.dialog;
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

/** Fill an empty cell of a finished game, with a score that goes in before the end.
 * @param {State} state @param {string} who @param {number} row @param {number} endedAt @param {() => void} onDone */
export function emptyCellDialog({ game, branch }, who, row, endedAt, onDone) {
  const correction = new Correction(`Add a score for ${who}`, game, branch, onDone);
  const { show, attempt, signal } = correction.dialog;
  const typed = h("p", { class: "quote typed", role: "status" });
  /** @param {string} points */
  const save = (points) => correction.propose("amend", { how: "insert", line: `${who}: score ${points} row ${row}` });
  const numbers = new NumberPad(
    "Save",
    () => fill(typed, numbers.text),
    (points) => points && attempt(() => save(points)),
  );
  addEventListener("keydown", (event) => typed.isConnected && numbers.onKey(event), { signal });
  attempt(async () => {
    const { last } = await correction.read(endedAt);
    const findEnd = tracker(correction, { ...last, at: endedAt });
    correction.locate = async () => ({ at: (await findEnd()).at - 1 });
    show(typed, numbers.node);
  });
}

/** Open a dialog whose `save` changes some of a game's options.
 * @param {string} title @param {State} state @param {() => void} onDone */
export function optionsCorrection(title, { game, branch }, onDone) {
  const correction = new Correction(title, game, branch, onDone);
  const { dialog } = correction;
  /** @param {HouseRules} options */
  const save = (options) => dialog.attempt(() => correction.propose("options", { options }));
  return { dialog, save };
}

/** @param {State} state @param {number} seq the head of the correction to take back */
export function revertDialog({ game, branch }, seq) {
  const correction = new Correction("Take a correction back", game, branch, () => {});
  correction.dialog.attempt(() => correction.revert(seq));
}

/** Go back to a branch as it was some writes before `end`, once the user has seen what will go.
 * @param {State} end @param {number} ago */
export function restoreDialog(end, ago) {
  const correction = new Correction("Go back in time", end.game, end.branch, () => {});
  const { show, close, attempt } = correction.dialog;
  async function goBack() {
    try {
      correction.report(await correction.write("restore", { ago }, end), HEADINGS.restore);
    } catch (error) {
      if (!hasMoved(error)) throw error;
      show();
      throw new Error("More has been written since, so nothing was changed. Close this, and choose again.");
    }
  }
  attempt(async () => {
    /** @type {GoingBack} */
    const { changes } = await correction.post("restore", { ago, head: end.head, preview: true });
    const lost = changes.reduce((sum, { at, removed }) => sum + (at ? removed.length : 0), 0);
    const warning = `This undoes all that was written since: ${lost} ${lost === 1 ? "entry" : "entries"} will go.`;
    const keys = [button("Leave it", close), button("Go back", () => attempt(goBack), { class: "primary" })];
    show(
      h("p", { role: "status" }, changes.length ? `${warning} Nothing is changed yet.` : "Nothing would change."),
      h("div", { class: "writes" }, changesView(changes)),
      changes.length > 0 && h("div", { class: "row" }, keys),
    );
  });
}

/** @param {string} game @param {string} branch @param {string} origin @param {() => void} onDone */
export function carryDialog(game, branch, origin, onDone) {
  const correction = new Correction(`Carry over the correction of ${origin}`, game, branch, onDone);
  correction.dialog.attempt(() => correction.propose("carry", {}));
}
