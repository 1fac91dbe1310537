import * as engine from "./generated/engine.js";
import { checkLoaded, fetchNetworks } from "./load.js";
import type { Advice, GameResult, HandRecord, Rules, RulesLike, Tile } from "./types.js";

/** One game, which is a hand or a match. Draws, passes and new deals are made for you. */
export class Game {
  /** @internal */
  readonly inner: engine.Game;
  /** The rules in force, key by key. */
  readonly rules: Readonly<Rules>;

  /** It is dealt as round 0 of a tournament with that seed is. */
  constructor(rules: RulesLike = "classic", seed: number | bigint = 0) {
    checkLoaded();
    this.inner = new engine.Game(rules, String(seed));
    this.rules = Object.freeze(engine.readRules(rules) as Rules);
  }

  /** The seat to move, or null once the game is over. */
  get turn(): number | null {
    return this.inner.turn() ?? null;
  }

  /** How it went, or null until it is over. */
  get result(): GameResult | null {
    return this.inner.result() as GameResult | null;
  }

  /** The moves of the seat to move, such as "2-5 head", with the heaviest tile first. */
  moves(): string[] {
    return this.inner.moves();
  }

  /** Makes a move, in any spelling that the command takes. An illegal one throws, and changes nothing. */
  play(move: string): void {
    this.inner.play(String(move));
  }

  /** What a seat can see now. Later moves don't change it. */
  view(seat: number): View {
    return new View(this, this.inner.place(String(seat)));
  }

  /** The record of each hand so far, with every tile visible. */
  record(): HandRecord[] {
    return this.inner.records().map((line) => JSON.parse(line) as HandRecord);
  }
}

type Facts = Omit<View, "moves"> & { moves: string[] };

/** What one seat can see: its hand, the table, the history and the counts. */
export class View {
  readonly #game: Game;
  readonly #place: Uint32Array;
  #known?: Facts;

  /** @internal */
  constructor(game: Game, place: Uint32Array) {
    this.#game = game;
    this.#place = place;
  }

  /** Whose view it is. */
  get seat(): number {
    return this.#facts.seat;
  }

  get rules(): Readonly<Rules> {
    return this.#game.rules;
  }

  /** This seat's tiles, lightest first. */
  get hand(): Tile[] {
    return this.#facts.hand;
  }

  /** The tiles on the table, with any engine. */
  get laid(): Tile[] {
    return this.#facts.laid;
  }

  /** The tiles in other hands or in the boneyard. */
  get unseen(): Tile[] {
    return this.#facts.unseen;
  }

  /** The number at each open end, such as `{ head: 5, tail: 2 }`; with trains, at every train; on a tree, a list. */
  get ends(): Record<string, number> | number[] {
    return this.#facts.ends;
  }

  /** On a tree, the double that has to get more tiles before any other play. */
  get foot(): { number: number; owed: number } | null {
    return this.#facts.foot;
  }

  /** The trains that anyone may play on. */
  get marked(): string[] {
    return this.#facts.marked;
  }

  /** This hand's plays, draws and passes, oldest first. */
  get history(): [seat: number, move: string][] {
    return this.#facts.history;
  }

  get hand_sizes(): number[] {
    return this.#facts.hand_sizes;
  }

  get boneyard_size(): number {
    return this.#facts.boneyard_size;
  }

  /** Each side's points so far in the game. */
  get scores(): number[] {
    return this.#facts.scores;
  }

  /** For each seat, the numbers that it has shown it lacks, by drawing or passing. */
  get lacks(): number[][] {
    return this.#facts.lacks;
  }

  /** This seat's moves, which are none unless it is its turn. */
  moves(): string[] {
    return [...this.#facts.moves];
  }

  /** Each move with its chance of winning, best first. */
  async advice(): Promise<Advice[]> {
    await fetchNetworks(["expert"], this.rules);
    return this.#game.inner.advice(this.#place) as Advice[];
  }

  /** @internal */
  ask(player: engine.Player): string {
    return player.choose(this.#game.inner, this.#place);
  }

  get #facts(): Facts {
    return (this.#known ??= this.#game.inner.view(this.#place) as Facts);
  }
}

/** A built-in player or a priority list, to ask for moves. */
export class Player {
  readonly #inner: engine.Player;

  private constructor(inner: engine.Player) {
    this.#inner = inner;
  }

  /** It takes any name that the command does, such as "level-3", and fetches the network that it needs by these rules. */
  static async named(name: string, rules: RulesLike = "classic"): Promise<Player> {
    await fetchNetworks([String(name)], rules);
    return new Player(new engine.Player(String(name), rules));
  }

  /** Its move. It throws if that seat has none to make. */
  choose(view: View): string {
    if (!(view instanceof View)) throw new TypeError("`choose` takes a view, from `game.view(seat)`");
    return view.ask(this.#inner);
  }
}
