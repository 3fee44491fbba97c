// The data in an exported viewer. tests/project/test_page_types.py holds it to a real file.

/** A game in an exported file, as service/exports.py writes it. */
type Exported = {
  game: string;
  branch: string;
  at: number;
  branches: Branch[];
  audit: Audit;
  review: Review | null;
  lines: [string, ExportedLine][];
  stills: [
    before: number | null,
    told: Told | null,
    moment: number,
    seats: number[],
    panels: number[],
    headings: Heading[],
  ][];
  parts: (Moment | Seat | Panel)[];
  /** Each has indexes of `differences`. */
  comparisons: [left: string, right: string, parts_at: number | null, differences: number[]][];
  differences: [what: string, left: string, right: string][];
};
type Moment = [round: number, turn: string | null, over: boolean, winners: string[]];
type Heading = [at: number, first: number, round: number, number: number, title: string];
type ExportedLine = {
  state: Pick<Frame, "head" | "length" | "rules" | "title" | "players" | "warning">;
  awaiting: string;
  scored: boolean;
  opening: string[];
  last: number;
};
