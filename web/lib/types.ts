// The values that go in and out. Their fields are named as in the CSVs and in Python.

/** The keys of a rules file. */
export type Rules = Record<string, string | number | boolean>;

/** A preset's name, or keys over the preset that `base` names, such as `{ base: "partners", target: 100 }`. */
export type RulesLike = string | Rules;

/** Its two numbers, the smaller first. */
export type Tile = [number, number];

/** One hand with every tile visible, as `boneyard replay` reads it. */
export interface HandRecord {
  rules: RulesLike;
  hands: string[][];
  moves: string[];
  [field: string]: unknown;
}

export interface GameResult {
  /** The side, or null for a tie. */
  winner: number | null;
  scores: number[];
  leader: number;
  hands: number;
  blocked_hands: number;
  tiles: number;
}

/** A figure, and the ends of its 95% interval. */
export interface Score {
  score: number;
  score_low: number;
  score_high: number;
}

/** A move, with the chance of winning after it. */
export interface Advice extends Score {
  move: string;
}

/** A turn with a choice. */
export interface Decision {
  line: number;
  turn: number;
  seat: number;
  move: string;
  best_move: string;
  score: number;
  best_score: number;
  loss: number;
  is_mistake: boolean;
  reason: string | null;
}

/** How one seat played one game. */
export interface SeatReview {
  line: number;
  seat: number;
  player: string | null;
  hands: number;
  at_deal: number;
  thrown_away: number;
  luck: number;
  at_end: number;
}

export interface Review {
  decisions: Decision[];
  seats: SeatReview[];
}

/** A row of `standings.csv`, or with an `opponent` of `pairings.csv`. */
export interface Row extends Score {
  strategy: string;
  games: number;
  wins: number;
  losses: number;
  ties: number;
  [column: string]: string | number | boolean | null;
}

export interface Results {
  /** Best first. */
  standings: Row[];
  pairings: Row[];
  games_played: number;
  /** The line of shell that gives the same results. */
  command: string;
  /** A caution for each network that wasn't trained by these rules. */
  notes: string[];
}
