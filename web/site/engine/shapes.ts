// What the module gives the site. `crate/src/site` writes these.

import type { Tile } from "../../lib/types.js";

export type { Tile };
export type Point = [x: number, y: number];

export interface Named {
  name: string;
  about: string;
}

export interface Catalogue {
  presets: Named[];
  strategies: Named[];
  terms: Named[];
}

export interface Description {
  hasNumerals: boolean;
  title: string;
  words: string[];
  keys: { name: string; value: string; choices: string[] }[];
  tiles: Tile[];
  players: number;
  sides: number;
  isMatch: boolean;
  numbersHands: boolean;
  target: number | null;
  length: number | null;
}

export interface OpenEnd {
  end: string;
  number: number;
  at: Point;
  isPlayable: boolean;
}

export interface Panel {
  name: string | null;
  isMarked: boolean;
  bounds: [left: number, top: number, width: number, height: number];
  tiles: { numbers: Tile; halves: [Point, Point]; isSpinner: boolean }[];
  ends: OpenEnd[];
}

/** All that one seat can see. */
export interface Scene {
  seat: number;
  seats: { name: string; tiles: number; lacks: number[] }[];
  hand: Tile[];
  /** The table that a line is expected to need. Trains and trees are rows, and have none. */
  size: [width: number, height: number] | null;
  panels: Panel[];
  latest: Tile | null;
  boneyard: number;
  endTotal: number | null;
  foot: string | null;
  hasNumerals: boolean;
}

export interface Choice {
  text: string;
  tile: Tile;
  end: string | null;
  place: string;
  points: number;
}

export interface Note {
  isBonus: boolean;
  seat: number;
  sentence: string;
}

export interface Hint {
  words: string[];
  /** The best first. */
  moves: { text: string; tile: Tile; words: string; chance: number; isMistake: boolean }[];
}

export interface GameState {
  title: string;
  rules: string[];
  stage: "your move" | "waiting" | "hand over" | "game over";
  turn: number | null;
  scene: Scene;
  choices: Choice[];
  log: Note[];
  totals: [side: string, total: number][];
  keepsScore: boolean;
  target: number | null;
  canTakeBack: boolean;
  result: { hand: string; game: string | null; left: { tiles: Tile[]; pips: number }[] } | null;
}

export interface NextMove {
  seat: number;
  text: string;
  play: Choice | null;
  isDraw: boolean;
  drawn: Tile | null;
}

export interface ToldState {
  title: string;
  scene: Scene;
  log: Note[];
  next: NextMove[];
}

export interface RecordedGame {
  title: string;
  seats: string[];
  records: string[];
}

export interface Moment {
  hand: number;
  events: number;
}

export interface ChartPoint {
  chance: number;
  label: string;
  title: string;
  hand: number;
  events: number | null;
  mark: "plain" | "swing" | "mistake";
}

export interface Turn {
  seat: number;
  events: number | null;
  number: number | null;
  sentence: string;
  score: string | null;
  loss: string | null;
  options: { label: string; play: string; chance: string; why: string | null }[];
  chain: string | null;
}

export interface SeatOutline {
  seat: number;
  verdict: string;
  ledger: [title: string, figure: string, remark: string][];
  chart: ChartPoint[] | null;
  /** The costliest first. */
  mistakes: Moment[];
}

export interface HandOutline {
  charts: [ChartPoint[]];
  turns: Turn[];
  result: string;
  score: string | null;
}

/** The review of one seat. */
export interface Outline {
  title: string;
  prize: string;
  seating: string | null;
  seats: [SeatOutline];
  hands: HandOutline[];
}
