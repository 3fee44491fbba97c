// The season's answers. tests/project/test_page_types.py holds them to real ones.

type Standing = {
  player: string;
  games: number;
  wins: number;
  win_share: number;
  rating_points: number | null;
  ratings: { game: number; date: string; rating_points: number }[];
  scores: { playing: string; games: number; mean: number; best: number }[];
  against: Record<string, { ahead: number; behind: number; level: number }>;
  streak: { longest: number; current: number };
  money: number | null;
};
type BestScore = { score: number; players: string[]; date: string; game: string; is_lowest: boolean };
type Month = { month: string; games: number };
type GamePlayed = { playing: string; games: number; last_played: string; record: BestScore | null };
type Standings = {
  games: number;
  unfinished: number;
  left_out: number;
  standings: Standing[];
  by_game: GamePlayed[];
  by_month: Month[];
};
type OwnGame = { playing: string; games: number; wins: number; record: BestScore | null; money: number | null };
type PlayerSeason = Standing & {
  by_game: OwnGame[];
  by_month: Month[];
  rivals: { player: string; ahead: number; behind: number; level: number }[];
  partners: { player: string; games: number; wins: number }[];
};

type OutcomeSide = { name: string; rank: number; won: boolean; score: string };
type Outcome = {
  game: string;
  playing: string;
  date: string;
  headline: string;
  sides: OutcomeSide[];
  simulated: boolean;
  bgstats: string | null;
};
type Recap = {
  date: string;
  text: string;
  games: { game: string; playing: string; headline: string }[];
  earlier: string | null;
  later: string | null;
};
