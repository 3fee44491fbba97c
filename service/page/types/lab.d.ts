// The lab's JSON. tests/project/test_page_types.py holds it to real answers.

type Trial = {
  rules: string;
  players: number | null;
  options: HouseRules;
  versus: HouseRules;
  against: string | null;
  sweeps: Record<string, string>;
  bot: string | null;
  bots: string[];
  games: number;
  seed: number;
  keep: number;
};
/** An element's tag, attributes and children. */
type Drawing = [string, Record<string, string>, (Drawing | string)[]];
type LabRun = {
  id: string;
  asked: Trial;
  state: "running" | "done" | "failed" | "cancelled";
  problem: string | null;
  done: number;
  total: number;
  result: { kept: { name: string }[] } | null;
  drawing: Drawing | null;
};
type LabStatus = { run: LabRun | null; finished: string | null };
