// The API's JSON, as far as the page reads it. tests/project/test_page_types.py holds it to real answers.

type Failure = { code: string; message: string; ruling: string | null; renamed?: string };
type Session = { may_record: boolean };
type Seal = { seal: string; archived: boolean };

/** A number, or a name. In a game with several kinds of named dice, the kind comes first, as in "green brain". */
type Face = number | string;
/** `known` of them are in a throw, and others may be drawn for it. The only kind of a game has no name. */
type DieKind = { name: string; faces: string[]; known: number; in_cup: number };

/** What secret hands are dealt from, with repeats. With no `deck`, the cards are the faces of a die. */
type Stock = { deck: string | null; cards: string[] };
type PlayedCard = { who: string; card: string };
/** Entry `at` broke a rule, as entry `shown_at` proved. */
type Finding = { at: number; rule: string; shown_at: number; why: string };

type Offer = { actor: string | null; verb: string; optional: boolean } & (
  | {
      kind: "roll";
      count: number | null;
      sides: number;
      pool: boolean;
      only: number | null;
      loose?: boolean;
      named?: DieKind[];
    }
  | { kind: "draw"; cards: string[] }
  | {
      kind: "choose";
      choices: string[];
      notes?: string[];
      parts?: string[][];
      barred?: string[];
      /** The rest are for choices from a secret hand. With a `count` it is the whole hand, and otherwise one card. */
      stock?: Stock;
      known?: string[];
      legal?: string[];
      claiming?: string[];
      count?: number | null;
    }
  | { kind: "take"; faces: Face[] | null; names?: string[]; handfuls?: Face[][]; implied_by?: string }
  | { kind: "show"; count: number; sides: number }
  | { kind: "order"; players: string[] }
  | { kind: "figures"; players: string[]; least: number; most: number; total: number | null; taken?: number[] }
);

type Told = { at: number; time: string; entry: string; says: string[]; ruling: string | null; simulated: boolean };
type Seat = {
  name: string;
  score: number | null;
  pool: number | null;
  borrowed: number;
  change: number;
  badges: string[];
};
type PanelLine = { label: string; text: string; faces: Face[]; cards: string[]; cells: string[] };
type Panel = { title: string; lines: PanelLine[]; is_track: boolean; columns: string[] };

/** What the user can do about a refusal or a warning. */
type Remedy = { action: string; argument: string; words: string };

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
  teams?: Record<string, { players: string[]; score: number }>;
  sheet?: Sheet | null;
  dealer?: string;
  end_due?: boolean;
  payments?: Payment[];
  places?: Record<string, number>;
  hands?: Record<string, { count: number; cards: string[] }>;
  /** A game of tricks has these. */
  trick?: PlayedCard[];
  last_trick?: { cards: PlayedCard[]; winner: string } | null;
  trump?: string | null;
  bids?: Record<string, number>;
  tricks?: Record<string, number>;
  points?: Record<string, number>;
};
type Cell = { at: number; text: string; label: string };
type Payment = { from: string; to: string; amount: number };
type SheetRow = {
  label: string;
  round: number;
  name: string;
  scores: Record<string, number>;
  cells: Record<string, Cell>;
  /** The rule set's words for each cell, and the positions of the round's entries, if it writes notes. */
  notes?: Record<string, string>;
  entries?: number[];
};
type Sheet = {
  rows: SheetRow[];
  totals: Record<string, number>;
  leaders: string[];
  next_rows: Record<string, number>;
};
type State = Frame & {
  warning_remedy: Remedy | null;
  game: string;
  branch: string;
  options: HouseRules;
  offers: Offer[];
  last: Told | null;
  footing: string;
  archived: boolean;
  version: number;
  playing: string;
  owed: string | null;
  left: string[];
  automata: string[];
  decks: Record<string, { drawn: string[] }>;
  new_findings?: Finding[];
};
type Choice = { seat: string; awaiting: string; offers: Offer[]; pass_line: string | null };
type Played = State & { entries: Told[]; choice: Choice | null };
type Hint = { line: string };
type Dilemma = { state: State; choice: Choice };
type HouseRules = Record<string, number | boolean | string>;

type Turn = { round: number; number: number; title: string; entries: Told[]; standing: Record<string, number> };
type Story = { opening: string[]; turns: Turn[]; findings: Finding[]; shows_hands?: boolean };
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
  playing: string;
  options: HouseRules;
  archived: boolean;
  simulated: boolean;
  practice: boolean;
  problem: string | null;
};
type Samples = { games: string[] };
type Games = { games: GameInfo[] };
type Difference = { words: string[] | null };
type Diff = { parts_at: number | null; differences: Difference[] };
type Change = { at: number; removed: string[]; added: string[] };
type Audit = {
  ok: boolean;
  rules_checked: boolean;
  seal: string;
  rows: number;
  problems: { seq: number | null; why: string }[];
  findings: Finding[];
  rulings: { at: number; branch: string; entry: string }[];
  corrections: { branch: string; why: string; changes: Change[] }[];
};

type Estimate = { p: number; low: number; high: number };
type ByPlayer = Record<string, Estimate>;
type Unit = "win" | "points";
type Chances = {
  win: ByPlayer;
  points: Record<string, number> | null;
  exact: boolean;
  basis: string;
  method: string;
  rough: boolean;
};
type Alternative = {
  entry: string;
  played: boolean;
  who: string;
  worth: ByPlayer;
  exact: boolean;
  gain: Estimate | null;
  verdict: string | null;
  win_chances: ByPlayer | null;
  turn_points: number | null;
  before_dice: Alternative | null;
  label: string;
  reason: string | null;
  luck: string | null;
};
type WhatIf = {
  lines: Alternative[];
  unit: Unit;
  basis: string;
  method: string;
  rough: boolean;
  hand: string | null;
  advice: string | null;
  paid_off: boolean;
};
type Grade = "slip" | "blunder";
type ReviewedChoice = {
  at: number;
  who: string;
  played: string;
  better: string | null;
  gain: Estimate | null;
  margin: number | null;
  grade: Grade | null;
  verdict: string;
  advice: string | null;
  reason: string | null;
  paid_off: boolean;
};
type Account = { start: number; luck: number; cost: number; result: number };
type Review = {
  unit: Unit;
  points: { at: number; worth: ByPlayer }[];
  turning_points: { last: number; who: string; before: number; after: number; reason: string; choices: number[] }[];
  costliest: ReviewedChoice[];
  choices: ReviewedChoice[];
  players: Record<string, Account>;
  exact: boolean;
  lowest_wins: boolean;
  by_hand: boolean;
  basis: string;
  method: string;
  rough: boolean;
};
type Job = { doing: string; done: number; total: number };
type Preparation = { jobs: Job[] };

type RuleOption = {
  name: string;
  default: number | boolean | string;
  meaning: string;
  least: number;
  most: number;
  choices: string[];
  tacit: boolean;
  lists: "" | "names" | "numbers";
  pattern?: string;
};
type OwnRules = { title: string; options: RuleOption[] };
type RuleSet = {
  name: string;
  title: string;
  about: string;
  players: string;
  refereed: boolean;
  has_bots: boolean;
  practice_seats: number[];
  options: RuleOption[];
  house_rules: HouseRules;
};

type Setup = {
  title: string;
  rules: string;
  source: "rules" | "last" | "built-in" | "plain";
  options: HouseRules;
  players: string[];
  house_rules: HouseRules | null;
};
type Setups = { pad_rules: string; setups: Setup[] };

type Slot = { name: string; kind: string; after: string; optional: boolean; among: string[]; closed: boolean };
type Form = { verb: string; meaning: string; slots: Slot[]; by: string; ruling: boolean; lists_players: boolean };
type Step = { round: number; offer: Offer };
type Keys = {
  refereed: boolean;
  has_bots: boolean;
  ahead: Step[] | null;
  stock: Stock | null;
  forms: Form[];
  out_of_turn: Offer[];
  cut_off: (Offer & { actors: string[] })[];
};

type Corrected = State & { changes: Change[]; outcome: Difference[]; later_rulings: Told[]; left_out: string[] };
type How = "ruling" | "replace" | "insert" | "delete" | "cut";
type Misfit = {
  at: number;
  entry: string;
  why: string;
  ruling: string | null;
  how: How | null;
  line: string | null;
  offers: Offer[];
  offers_after: Offer[] | null;
};
type Preview = { fits: boolean; unchecked: number; misfits: Misfit[] };

type Write = {
  ago: number;
  seq: number;
  time: string;
  why: string;
  changes: Change[];
  effect: "stands" | "reverted" | "overwritten" | null;
};
type GoingBack = { changes: Change[] };
type ColumnShown = { letter: string; heading: string; key: string; role: string };
type TableShown = {
  sheet: string;
  heading_row: number;
  columns: ColumnShown[];
  rows: string[][];
  cells: string;
};
type PlayShown = {
  name: string;
  players: { player: string; score: number | null }[];
  winners: string[];
  outcome: "new" | "updated" | "unchanged";
};
type ImportAnswer = { meaning: string; result: string; choices: Record<string, string | Record<string, string>> };
type Question = { why: string; where: string; answers: ImportAnswer[] };
type ImportedMany = {
  new: number;
  updated: number;
  unchanged: number;
  read_as: string;
  adapted: string[];
  problems: { where: string; why: string }[];
  tables: TableShown[];
  plays: PlayShown[];
  games: { playing: string; wins: string }[];
  sheets: string[];
  question: Question | null;
};
type ImportUndone = { archived: string[]; restored: string[]; kept: string[] };
type Imported = {
  game: string;
  outcome: "new" | "extended" | "updated" | "unchanged";
  entries: number;
  comments: number;
  left_out: string[];
  stopped: string | null;
  simulated_on: string | null;
};
