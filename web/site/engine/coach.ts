// Hints and reviews, and the table at any moment of a game that is over.

import { Coached, gamesIn, Recalled, toldHint } from "../../lib/generated/engine.js";
import { fetchNetworks } from "../../lib/load.js";
import type { Rules } from "../../lib/types.js";
import { checkSize, type Source, type Told } from "../formats.js";
import type { Choice, Hint, Moment, Outline, RecordedGame, Scene } from "./shapes.js";

/** For `seat`, which is to move at the end of the `record`. */
export async function hint(record: string, seat: number): Promise<Hint> {
  const game = Coached.resume(record, seat, 0);
  await fetchNetworks(["expert"], game.rules() as Rules);
  return game.hint() as Hint;
}

export async function hintAtTable(told: Told): Promise<Hint> {
  await fetchNetworks(["expert"], told.rules);
  return toldHint(told) as Hint;
}

/** `progress` gets the share that is done. */
export async function review(source: Source, progress: (share: number) => void): Promise<Outline> {
  const story = recall(source);
  await fetchNetworks(["expert"], story.rules() as Rules);
  const seat = "seat" in source ? source.seat : undefined;
  return story.review(seat, (done: number, all: number) => progress(done / all)) as Outline;
}

/** Throws if the story can't be true. */
export function check(source: Source): void {
  recall(source);
}

export async function readGames(file: Blob): Promise<RecordedGame[]> {
  checkSize(file.size);
  return gamesIn(new Uint8Array(await file.arrayBuffer())) as RecordedGame[];
}

/** What `seat` saw, and the tile that was laid next, if one was. */
export function sceneAt(
  source: Source,
  seat: number,
  at: Moment,
  shape: number,
): { scene: Scene; next: Choice | null } {
  return recall(source).scene(seat, at.hand, at.events, shape) as { scene: Scene; next: Choice | null };
}

export function recordAt(source: Source, seat: number, at: Moment): string {
  return recall(source).recordAt(seat, at.hand, at.events);
}

function recall(source: Source): Recalled {
  return "told" in source ? Recalled.fromTold(source.told) : Recalled.fromRecords(source.records);
}
