// Both jobs keep their thread busy until they end, so a page should run them in a worker.

import * as engine from "./generated/engine.js";
import { checkLoaded, fetchNetworks } from "./load.js";
import type { HandRecord, Results, Review, Rules, RulesLike } from "./types.js";

export interface TournamentOptions {
  /** Default "classic". */
  rules?: RulesLike;
  /** For each pairing. Default 100,000. */
  games?: number | bigint;
  seed?: number | bigint;
  /** Gets the results so far, after each batch of games. */
  progress?: (results: Results) => void;
}

/** Finds what each move cost, on what its player could know. It takes records, or the text of a file of them. */
export async function review(
  records: string | HandRecord | Iterable<HandRecord>,
  options: { seat?: number } = {},
): Promise<Review> {
  checkLoaded();
  const text = typeof records === "string" ? records : asLines(records);
  for (const rules of engine.rulesIn(text) as Rules[]) await fetchNetworks(["expert"], rules);
  return engine.review(text, options.seat?.toString()) as Review;
}

/** Plays a round robin among players that are named as the command names them. */
export async function tournament(
  players: Iterable<string>,
  options: TournamentOptions = {},
): Promise<Results> {
  const { rules = "classic", games = 100_000, seed = 0, progress, ...unknown } = options;
  for (const name of Object.keys(unknown)) throw new TypeError(`there is no option \`${name}\``);
  if (typeof players === "string") throw new TypeError("`players` is a list of names, not one name");
  const names = Array.from(players, String);
  await fetchNetworks(names, rules);
  return engine.tournament(names, rules, String(games), String(seed), progress) as Results;
}

function asLines(records: HandRecord | Iterable<HandRecord>): string {
  const all = Symbol.iterator in Object(records) ? [...(records as Iterable<HandRecord>)] : [records];
  return all.map((record) => JSON.stringify(record)).join("\n");
}
