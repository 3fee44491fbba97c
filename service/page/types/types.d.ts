// The API's JSON, as far as the page reads it.

type Offer = { actor: string | null; verb: string; optional: boolean } & (
  | { kind: "roll"; count: number | null; sides: number; pool: boolean; only: number | null }
  | { kind: "draw"; cards: string[] }
  | { kind: "choose"; choices: string[] }
  | { kind: "take"; faces: number[] | null }
  | { kind: "order"; players: string[] }
);
type OfferOf<Kind> = Extract<Offer, { kind: Kind }>;

type Told = { at: number; time: string; entry: string; says: string[]; ruling: string | null; simulated: boolean };
type Seat = {
  name: string;
  score: number | null;
  pool: number | null;
  borrowed: number;
  change: number;
  badges: string[];
};
type PanelLine = { label: string; text: string; faces: number[]; cards: string[] };
type Panel = { title: string; lines: PanelLine[]; is_track: boolean };

/** What the table is drawn from. An exported file has no more than this. */
type Frame = {
  head: string;
  at: number;
  length: number;
  rules: string;
  title: string;
  players: string[];
  round: number;
  turn: string | null;
  over: boolean;
  winners: string[];
  seats: Seat[];
  panels: Panel[];
  warning: string | null;
  awaiting?: string;
};
type State = Frame & {
  game: string;
  branch: string;
  options: HouseRules;
  offers: Offer[];
  last: Told | null;
  footing: string;
  owed: string | null;
  left: string[];
};
type HouseRules = Record<string, number | boolean | string>;

type Turn = { round: number; number: number; title: string; entries: Told[]; standing: Record<string, number> };
type Story = { opening: string[]; turns: Turn[] };
type Result = { over: boolean; winners: string[]; entries: number };
type Branch = Result & {
  name: string;
  origin: string | null;
  shared: number;
  made_at: number;
  corrected_at: number | null;
  simulated: boolean;
  archived: boolean;
};
type GameInfo = Result & {
  name: string;
  rules: string;
  players: string[];
  title: string;
  date: string;
  archived: boolean;
  problem: string | null;
};
type Difference = { words: string[] };
type Diff = { parts_at: number | null; differences: Difference[] };
type Change = { at: number; removed: string[]; added: string[] };
type Audit = {
  ok: boolean;
  seal: string;
  rows: number;
  problems: { seq: number | null; why: string }[];
  rulings: { at: number; branch: string; entry: string }[];
  corrections: { branch: string; why: string; changes: Change[] }[];
};

type Estimate = { p: number; low: number; high: number };
type Wins = Record<string, Estimate>;
type Alternative = {
  entry: string;
  played: boolean;
  who: string;
  win: Wins;
  gain: Estimate | null;
  verdict: string | null;
  before_dice: { entry: string; win: Wins } | null;
};
type WhatIf = { bot: string; games: number; lines: Alternative[] };
type Mistake = { at: number; played: string; better: string; cost: Estimate };
type Review = {
  bot: string;
  games: number;
  points: { at: number; win: Wins }[];
  turning_points: { last: number; round: number; who: string; before: number; after: number; cause: string }[];
  costliest: Mistake[];
};

type RuleOption = { name: string; default: number | boolean; meaning: string; least: number; most: number };
type RuleSet = { name: string; title: string; about: string; players: string; options: RuleOption[] };

/** Where the page is. All of it is in the URL. */
type Place = { game?: string; branch?: string; view?: string; at?: string; other?: string };

type Wait = import("../base/api.js").Wait;

/** One game, read from the server or from an exported file. */
type Reader = {
  game: string;
  /** `at` is a number or a position such as `r3t2`. Without it, the line's end. */
  frame(branch: string, at: number | string | undefined, wait: Wait): Promise<Frame>;
  story(branch: string, wait: Wait): Promise<Story>;
  /** Oldest first, with those that are archived. */
  branches(wait: Wait): Promise<Branch[]>;
  diff(left: string, right: string, wait: Wait): Promise<Diff>;
  audit(wait: Wait): Promise<Audit>;
};

/** One view's reader. `follow` calls `read` now, and until the view ends, whenever the game changes or a reading fails. */
type Source = Reader & { follow(read: (reading: AbortSignal) => Promise<unknown>): unknown };

/** A branch as the replay has read it. */
type Line = { branch: string; end: Frame; turns: Turn[]; entries: Told[]; branches: Branch[] };

/** What the replay may offer on this device, for this game. */
type Powers = { mayRecord: boolean; hasBots: boolean };

/** A game in an exported file, as service/exports.py writes it. */
type Exported = {
  game: string;
  branch: string;
  at: number;
  branches: Branch[];
  audit: Audit;
  lines: [string, ExportedLine][];
  stills: [
    before: number | null,
    told: Still["told"],
    moment: number,
    seats: number[],
    panels: number[],
    headings: Still["headings"],
    content: number,
  ][];
  parts: (Moment | Seat | Panel)[];
};
type Moment = [round: number, turn: string | null, over: boolean, winners: string[]];
/** One position, as replay/reel.py draws it. Its moment, seats and panels are indexes of `parts`. */
type Still = {
  told: Told | null;
  moment: number;
  seats: number[];
  panels: number[];
  headings: [at: number, first: number, round: number, number: number, title: string][];
  content: number;
};
type ExportedLine = {
  state: Pick<Frame, "head" | "length" | "rules" | "title" | "players" | "warning">;
  awaiting: string;
  scored: boolean;
  opening: string[];
  last: number;
  unlike_main: [fact: string, words: [what: string, onMain: string, here: string]][];
};

/** `move` takes a new place within the same view. */
type View = { node: HTMLElement; move?(place: Place): void };

type Child = Node | string | number | false | null | undefined | Child[];
