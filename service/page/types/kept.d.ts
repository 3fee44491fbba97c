// What the list of games, an import and a branch's history work with.

type Write = { ago: number; seq: number; time: string; why: string; changes: Change[] };
type Imported = {
  game: string;
  outcome: "new" | "extended" | "unchanged";
  entries: number;
  comments: number;
  left_out: string[];
  stopped: string | null;
  simulated_on: string | null;
};
