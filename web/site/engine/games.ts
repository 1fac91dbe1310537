// A person's games. Their records stay in this worker until a hand is over, so the page has no hidden tile.

import { Coached, Player } from "../../lib/generated/engine.js";
import { fetchNetworks } from "../../lib/load.js";
import type { Rules } from "../../lib/types.js";
import type { EntryOf, Setup } from "../formats.js";
import type { GameState } from "./shapes.js";
import { read, write } from "./storage.js";

export type Action = "step" | "take back" | "next hand" | { play: string };

export interface OpenGame extends GameState {
  revision: number;
  setup: Setup;
  /** Those of all its hands, once the latest is over. */
  records: string[] | null;
}

const FIRST_SETUP: Setup = { rules: { base: "classic" }, opponent: "level-2", partner: "level-5" };

const players = new Map<string, Player>();

export async function lastSetup(): Promise<Setup> {
  return (await read("setup", "setup"))?.setup ?? FIRST_SETUP;
}

/** Deals a game, and gives its id. Without a `setup`, it is like the last. */
export async function newGame(given?: Setup): Promise<string> {
  const [setup, seed] = [given ?? (await lastSetup()), random()];
  const game = Coached.deal(setup.rules, seed);
  await write({ ...(await read("setup", "setup")), kind: "setup", id: "setup", setup });
  return start(game, setup, 0, seed);
}

/** The same for one that goes on from a `record`, with the person in `seat`. */
export async function gameFrom(record: string, seat: number): Promise<string> {
  const seed = random();
  const game = Coached.resume(record, seat, seed);
  const { opponent, partner } = await lastSetup();
  return start(game, { rules: game.rules() as Rules, opponent, partner }, seat, seed);
}

export async function openGame(id: string, shape: number): Promise<OpenGame> {
  return show(await find(id), shape);
}

/** It changes nothing unless the game is still at this `revision`, so a second tap or a stale tab does no harm. */
export async function act(id: string, revision: number, action: Action, shape: number): Promise<OpenGame> {
  const saved = await find(id);
  if (saved.revision !== revision) return show(saved, shape);
  const game = resume(saved);
  if (action === "step") {
    const { opponent, partner } = saved.setup;
    game.step(await player(game.waitsForPartner() ? partner : opponent, game.rules() as Rules));
  } else if (action === "take back") game.takeBack();
  else if (action === "next hand") game.nextHand();
  else game.play(action.play);
  return show(await write({ ...saved, ...progress(game) }), shape);
}

/** The record of a hand that looks the same to the person, for a hint. */
export async function disguised(id: string): Promise<string> {
  return resume(await find(id)).disguised() ?? "";
}

export function newId(): string {
  return random().toString(36) + random().toString(36);
}

async function start(game: Coached, setup: Setup, seat: number, seed: number): Promise<string> {
  return (await write({ kind: "game", id: newId(), setup, seat, seed, ...progress(game) })).id;
}

function progress(game: Coached): Pick<EntryOf<"game">, "records" | "title" | "status" | "isOver"> {
  return {
    records: game.records().join("\n"),
    ...(game.summary() as { title: string; status: string; isOver: boolean }),
  };
}

async function find(id: string): Promise<EntryOf<"game">> {
  const saved = await read("game", id);
  if (saved === undefined) throw new Error("this game isn't stored in this browser");
  return saved;
}

function resume(saved: EntryOf<"game">): Coached {
  return Coached.resume(saved.records, saved.seat, saved.seed);
}

function show(saved: EntryOf<"game">, shape: number): OpenGame {
  const state = resume(saved).state(shape) as GameState;
  const records = state.result === null ? null : saved.records.split("\n");
  return { ...state, revision: saved.revision, setup: saved.setup, records };
}

async function player(name: string, rules: Rules): Promise<Player> {
  const key = JSON.stringify([name, rules]);
  await fetchNetworks(players.has(key) ? [] : [name], rules);
  const found = players.get(key) ?? new Player(name, rules);
  players.set(key, found);
  return found;
}

function random(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
}
