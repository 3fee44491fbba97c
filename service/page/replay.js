// Stepping through a game: the table, the entries, charts and the tree of branches.

import { chart } from "./chart.js";
import { button, fill, h, problem, resultText, section } from "./dom.js";
import { linkTo } from "./places.js";
import { tableView, toldView } from "./table.js";

const AUTOPLAY_MS = 900;
const TURNS_AROUND = 150;

/** @type {[string, string, string, string[]][]} Name, sign, size of step, and keys. */
const STEPS = [
  ["Start", "⇤", "-game", ["Home"]],
  ["Back a round", "‹‹‹", "-round", ["PageUp", "["]],
  ["Back a turn", "‹‹", "-turn", ["ArrowUp"]],
  ["Back an entry", "‹", "-entry", ["ArrowLeft"]],
  ["Forward an entry", "›", "+entry", ["ArrowRight"]],
  ["Forward a turn", "››", "+turn", ["ArrowDown"]],
  ["Forward a round", "›››", "+round", ["PageDown", "]"]],
  ["End", "⇥", "+game", ["End"]],
];

/** @param {string} game @param {Branch[]} branches @param {string} current */
function treeView(game, branches, current) {
  const names = branches.map((branch) => branch.name);
  /** @param {string | null} origin @returns {Child} */
  function level(origin) {
    const children = branches.filter(
      (branch) => (names.includes(branch.origin ?? "") ? branch.origin : null) === origin,
    );
    const items = children.map(({ name, shared, simulated, entries, ...result }) => {
      const at = origin ? String(Math.min(entries, shared + 1)) : undefined;
      const about = [origin && `from @${shared}`, resultText({ ...result }), simulated && "simulated"].filter(Boolean);
      const link = h(
        "a",
        {
          href: linkTo({ game, branch: name, view: "replay", at }),
          "aria-current": name === current ? "true" : undefined,
        },
        name,
      );
      return h("li", {}, link, h("small", {}, about.join(" · ")), level(name));
    });
    return items.length > 0 && h("ul", { class: "tree" }, items);
  }
  return level(null);
}

export class Viewer {
  at = 0;
  /** @type {Story} */
  story = { opening: [], turns: [] };
  /** @type {Told[]} */
  entries = [];
  /** @type {Branch[]} */
  branches = [];
  /** The table at the branch's end. @type {Frame | undefined} */
  end;
  /** @type {Map<string, (at: number) => void>} */
  cursors = new Map();
  /** What only a server can add: buttons for an entry, and work to do when the line has been read.
   * @type {(told: Told | undefined) => Child} */
  actions = () => null;
  onLoad = () => {};
  listed = [0, -1];
  timer = 0;
  isLoading = false;
  isClosed = false;

  /** @param {Source} source @param {string} branch @param {string | undefined} at */
  constructor(source, branch, at) {
    this.source = source;
    this.branch = branch;
    this.wanted = at;
    this.table = h("div");
    this.now = h("div", { class: "now card", "aria-live": "polite" });
    this.moves = h("div", { class: "moves" });
    this.standing = h("div");
    this.study = h("div", { class: "study" });
    this.tree = h("div");
    this.slider = h("input", {
      type: "range",
      min: 0,
      "aria-label": "Position",
      oninput: () => this.go(this.slider.valueAsNumber),
    });
    this.counter = h("span", { class: "counter" });
    this.player = button("▶", () => this.autoplay(!this.timer), {
      "aria-label": "Autoplay",
      "aria-pressed": false,
      title: "Autoplay (P)",
    });
    const keys = STEPS.map(([name, sign, size, [key]]) =>
      button([sign, h("small", {}, size.includes("game") ? name : size.slice(1))], () => this.step(size), {
        "aria-label": name,
        title: `${name} (${key})`,
      }),
    );
    const controls = h(
      "div",
      { class: "controls" },
      h("div", { class: "row" }, this.slider, this.counter),
      h("div", { class: "steps" }, keys.slice(0, 4), this.player, keys.slice(4)),
    );
    this.node = h(
      "main",
      { class: "replay" },
      h("div", { class: "stage" }, this.now, this.table, controls),
      h("div", { class: "side" }, section("Entries", this.moves), this.tree),
      h("div", { class: "charts" }, this.standing, this.study),
    );
    addEventListener("keydown", this.onKey);
  }

  /** @param {KeyboardEvent} event */
  onKey = (event) => {
    if (document.querySelector("dialog") || event.ctrlKey || event.metaKey || event.altKey) return;
    const size = STEPS.find(([, , , keys]) => keys.includes(event.key))?.[2];
    if (size) this.step(size);
    else if (event.key === "p") this.autoplay(!this.timer);
    else return;
    event.preventDefault();
  };

  /** Where each round begins, as its number and position. */
  get rounds() {
    const firsts = this.story.turns.filter((turn, index, turns) => turn.round !== turns[index - 1]?.round);
    return firsts.map((turn) => [turn.round, (turn.entries[0]?.at ?? 1) - 1]);
  }

  /** @param {string} size such as "+turn" */
  step(size) {
    const end = this.entries.length;
    /** @type {Record<string, (number | undefined)[]>} */
    const between = {
      entry: [this.at - 1, this.at + 1],
      turn: this.story.turns.map((turn) => turn.entries.at(-1)?.at),
      round: this.rounds.map(([, at]) => at),
    };
    const stops = [0, ...(between[size.slice(1)] ?? []), end].filter((stop) => stop !== undefined);
    this.autoplay(false);
    this.go(
      (size[0] === "+" ? stops.find((stop) => stop > this.at) : stops.findLast((stop) => stop < this.at)) ?? this.at,
    );
  }

  /** @param {boolean} isOn */
  autoplay(isOn) {
    clearInterval(this.timer);
    if (isOn && this.at === this.entries.length) this.go(0);
    const tick = () => (this.at < this.entries.length ? this.go(this.at + 1) : this.autoplay(false));
    this.timer = isOn ? setInterval(tick, AUTOPLAY_MS) : 0;
    this.player.setAttribute("aria-pressed", String(isOn));
    fill(this.player, isOn ? "❚❚" : "▶");
  }

  /** Read the line again. Someone who is at its end stays at its end. */
  async refresh() {
    const { source, branch } = this;
    const [end, story, branches] = await Promise.all([source.frame(branch), source.story(branch), source.branches()]);
    const wasAtEnd = this.end ? this.at === this.entries.length : this.wanted === undefined;
    const at = this.end ? this.at : Number(this.wanted) || 0;
    const isNew = end.head !== this.end?.head;
    Object.assign(this, { end, story, branches, entries: story.turns.flatMap((turn) => turn.entries) });
    fill(this.tree, section("Branches", treeView(source.game, branches, branch)));
    if (!isNew || this.isClosed) return;
    this.listed = [0, -1];
    this.slider.max = String(this.entries.length);
    this.drawStanding(end);
    await this.go(wasAtEnd ? this.entries.length : at, false);
    this.onLoad();
  }

  /** @param {Frame} end */
  drawStanding(end) {
    const points = this.story.turns.map((turn) => ({ at: turn.entries.at(-1)?.at ?? 0, values: turn.standing }));
    const isScored = end.seats.some((seat) => seat.score !== null);
    const title = isScored ? "Scores" : "Pools";
    const first = { at: 0, values: isScored ? {} : (points[0]?.values ?? {}) };
    fill(this.standing, points.length > 0 && section(title, this.addChart(title, [first, ...points])));
  }

  /** @param {string} title @param {{ at: number, values: Record<string, number> }[]} points @param {string} [unit] */
  addChart(title, points, unit) {
    const names = [...new Set([...(this.end?.players ?? []), ...(this.end?.seats.map((seat) => seat.name) ?? [])])];
    const { node, mark } = chart(title, points, { names, unit, rounds: this.rounds, onPick: (at) => this.go(at) });
    this.cursors.set(title, mark);
    mark(this.at);
    return node;
  }

  /** A very long game lists only the turns near the position. */
  drawMoves() {
    const { turns } = this.story;
    const [from = 0, to = -1] = this.listed;
    if (this.at < from || this.at > to) {
      const near = Math.max(
        0,
        turns.findIndex((turn) => (turn.entries.at(-1)?.at ?? 0) >= this.at),
      );
      const shown = turns.slice(Math.max(0, near - TURNS_AROUND), near + TURNS_AROUND);
      this.listed = [(shown[0]?.entries[0]?.at ?? 1) - 1, shown.at(-1)?.entries.at(-1)?.at ?? 0];
      const item = (/** @type {Told} */ told) =>
        h(
          "li",
          {},
          button(toldView(told), () => this.go(told.at), { "data-at": told.at, tabindex: -1 }),
        );
      const blocks = shown.map((turn) => [
        h("h3", {}, turn.title, h("small", {}, `round ${turn.round}`)),
        h("ol", { class: "entries" }, turn.entries.map(item)),
      ]);
      fill(this.moves, blocks.length ? blocks : h("p", { class: "hint" }, "Nothing has been recorded yet."));
    }
    this.moves.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = this.moves.querySelector(`[data-at="${this.at}"]`);
    current?.setAttribute("aria-current", "step");
    this.moves.scrollTop = current instanceof HTMLElement ? current.offsetTop - this.moves.clientHeight / 2 : 0;
  }

  /** @param {number} position @param {boolean} isChosen whether the URL should name it from now on */
  async go(position, isChosen = true) {
    const at = Math.max(0, Math.min(this.entries.length, Math.trunc(position)));
    const told = this.entries[at - 1];
    this.at = at;
    this.slider.value = String(at);
    fill(this.counter, `${at} / ${this.entries.length}`);
    fill(
      this.now,
      h(
        "p",
        {},
        told
          ? toldView(told)
          : h("span", { class: "told" }, h("span", { class: "entry" }, "The start"), this.end?.title),
      ),
      this.actions(told),
    );
    for (const mark of this.cursors.values()) mark(at);
    this.drawMoves();
    if (this.isLoading) return; // The request that is out will ask again for wherever this has got to.
    this.isLoading = true;
    const shown = await this.source
      .frame(this.branch, at)
      .then((frame) => [frame.warning && problem(frame.warning), tableView(frame)], problem);
    this.isLoading = false;
    if (this.isClosed) return;
    fill(this.table, shown);
    if (at !== this.at) await this.go(this.at);
    else if (isChosen || this.wanted !== undefined) this.showInUrl();
  }

  showInUrl() {
    this.wanted = String(this.at);
    history.replaceState(
      null,
      "",
      linkTo({ game: this.source.game, branch: this.branch, view: "replay", at: this.wanted }),
    );
  }

  /** @returns {View} */
  view() {
    this.refresh().catch((error) => fill(this.table, problem(error)));
    return {
      node: this.node,
      refresh: () => this.refresh(),
      move: ({ at }) => this.go(at === undefined ? this.entries.length : Number(at) || 0),
      close: () => {
        this.isClosed = true;
        this.autoplay(false);
        removeEventListener("keydown", this.onKey);
      },
    };
  }
}
