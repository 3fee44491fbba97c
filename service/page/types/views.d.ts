// What the page's views are given, and what they give back.

/** Where the page is. All of it is in the URL. `seat` is the player that the user plays as, against bots.
 * `seen` is whose view of secret hands is shown: a player's, the "table"'s, or all of them if it is empty. */
type Place = {
  game?: string;
  branch?: string;
  view?: string;
  at?: string;
  other?: string;
  seat?: string;
  seen?: string;
} & SeasonFilters &
  SeasonPage;
type SeasonFilters = { playing?: string; since?: string; until?: string };
/** Whose season it is, and which night's recap. */
type SeasonPage = { player?: string; date?: string };

type ChartPoint = { at: number; values: Record<string, number> };
/** A sign on the line of `name`. */
type ChartMarker = { at: number; name: string; kind: string; sign: string };
/** With a `unit` the scale is 0 to 100. One that is zoomed spans only the values. */
type ChartLook = { unit?: string; isZoomed?: boolean; markers?: ChartMarker[] };

type Wait = import("../base/api.js").Wait;

/** One game, read from the server or from an exported file. */
type GameReader = {
  game: string;
  /** `at` is a number or a position such as `r3t2`. Without it, the line's end. With `head`, the line must be that one still. */
  frame(branch: string, at: number | string | undefined, wait: Wait, head?: string): Promise<Frame>;
  story(branch: string, wait: Wait): Promise<Story>;
  /** Oldest first, with those that are archived. */
  branches(wait: Wait): Promise<Branch[]>;
  diff(left: string, right: string, wait: Wait): Promise<Diff>;
  audit(wait: Wait): Promise<Audit>;
};

/** One view's reader. `follow` calls `read` now, and until the view ends, whenever the game changes or a reading fails. */
type FollowedGame = GameReader & {
  follow(read: (reading: AbortSignal) => Promise<unknown>): unknown;
  /** The seat of someone who is playing against bots. */
  seat?: string | undefined;
};

/** A branch as the replay has read it. */
type Line = {
  branch: string;
  end: Frame;
  turns: Turn[];
  entries: Told[];
  findings: Finding[];
  branches: Branch[];
  showsHands: boolean;
};

/** What the replay may offer on this device, for this game. */
type Powers = { mayRecord: boolean; hasBots: boolean };

/** `move` takes a new place within the same view. */
type View = { node: HTMLElement; move?(place: Place): void };

type Child = Node | string | number | false | null | undefined | Child[];

/** What to do with a later entry that no longer fits. */
type Decision = { at: number; how: How; line?: string };

/** One position, as read from an exported file. Its moment, seats and panels are indexes of `parts`. */
type Still = {
  told: Told | null;
  moment: number;
  seats: number[];
  panels: number[];
  headings: Heading[];
};
