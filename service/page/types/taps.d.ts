// Taps, and the queue that turns them into entries.

/** One press of a key: a `die`, the `words` after an actor's name, a whole `line`, a `note` or an `undo`. */
type Press = {
  /** Missing while the tap is for whoever alone can make it, once the taps before it are in. */
  actor?: string;
  die?: Face;
  /** The die is part of a roll with the wrong number of dice. */
  loose?: boolean;
  /** The die is one of a turn's last dice, which are sent with this verb. */
  shows?: string;
  /** The die is its roll's last, and these words follow it. */
  ends?: string;
  words?: string;
  line?: string;
  /** What is sent for a `line` that came from a form. The line only shows it. */
  form?: Filled;
  note?: string;
  undo?: boolean;
  /** The position of the entry that an undo takes back. */
  at?: number;
  /** The ids of the half-entered dice that a ruling came ahead of. */
  before?: string[];
  /** Why the scribe must look at it again before it goes. */
  doubt?: string;
};
type Filled = { actor: string; verb: string; fields: Record<string, string>; players?: string[]; ruling?: string };
type Tap = Press & { id: string };

/** The taps that make one entry. `line` is missing for an undo, and while it is not whole or `actors` are several. */
type Pending = { taps: Tap[]; actors: string[]; isWhole: boolean; isShort?: boolean; line?: string };

/** The table that the first tap of a queue was made on. `footing` is a key that changes with every write but a note. */
type Base = { head: string; footing: string; at: number; offers: Offer[] };
/** A request that may have arrived, and so is repeated unchanged until it is answered.
 * If its taps are `givenTo` another player, it is repeated only to learn whether it had arrived. */
type Flight = {
  ids: string[];
  route: string;
  body: { key?: string; head?: string; line?: string; [field: string]: unknown };
  givenTo?: string;
};
/** Why a queue has stopped: the taps with these `ids` were refused as `line` or, with none, the table may not be the one that they were meant for. */
type Hold = { why: string; ids: string[]; ruling: string | null; line?: string };
/** `delay` is why the flight is not getting through, if it is not. */
type Queue = { base: Base; flight: Flight | null; hold: Hold | null; delay?: string } & KeptQueue;
/** All that is stored of an empty queue. `changed` is the time of the scribe's last change to it. */
type KeptQueue = { taps: Tap[]; changed?: number };
/** The figures that are tapped so far for an entry that needs more, and the step that they are for. */
type Half = { given: number[]; of: Step };

/**
 * What a keypad shows. The offers are those of this moment if it is `sure`, the last ones while it is `waiting`
 * briefly for an answer, and all that the game ever has while it is `blind`. `draft` is the roll being tapped in.
 */
type Outlook = {
  sight: "sure" | "waiting" | "blind";
  offers: Offer[];
  draft: Tap[];
  players: string[];
  /** Those who may give a roll as a count of one face. */
  counters?: string[];
  keepsName?: boolean;
  /** The game's offer of last dice, if it ever makes one, and the latest such dice among the taps. */
  anyShow?: OfferOf<"show">;
  lastDice?: Face[];
  /** Choices at their widest, whose keys are always there. */
  boxes?: OfferOf<"choose">[];
  largestDie?: number;
  /** The dice with named faces that the game has, if any. */
  namedDice?: DieKind[];
  /** A verb whose keys are spread out even while the page is blind. */
  spread?: string;
};

type OfferOf<Kind> = Extract<Offer, { kind: Kind }>;
type CardOffer = OfferOf<"choose"> & { stock: Stock; legal: string[] };
/** Choices whose keys keep their places. Those that `offer` lacks cannot be picked just now. */
type Boxes = { choices: string[]; offer: OfferOf<"choose"> | undefined; onPick(choice: string): void };
