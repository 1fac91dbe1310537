// A person's mistakes, which come back until they are got right.

import { Coached } from "../../lib/generated/engine.js";
import type { EntryOf, Source } from "../formats.js";
import { recordAt } from "./coach.js";
import type { GameState, Moment } from "./shapes.js";
import { all, read, write } from "./storage.js";

export interface Practice {
  waiting: number;
  solved: number;
  /** The one that has waited longest. */
  next: { mistake: EntryOf<"mistake">; state: GameState } | null;
}

/** One that is already kept, solved or not, stays as it is. */
export async function keepMistakes(source: Source, seat: number, moments: Moment[]): Promise<void> {
  for (const moment of moments) {
    const record = recordAt(source, seat, moment);
    await write({ kind: "mistake", id: `mistake ${record}`, record, seat, isSolved: false });
  }
}

export async function practice(shape: number): Promise<Practice> {
  const mistakes = (await all()).filter((entry) => entry.kind === "mistake");
  const waiting = mistakes.filter((mistake) => !mistake.isSolved);
  const mistake = waiting.at(-1);
  const next = mistake && {
    mistake,
    state: Coached.resume(mistake.record, mistake.seat, 0).state(shape) as GameState,
  };
  return { waiting: waiting.length, solved: mistakes.length - waiting.length, next: next ?? null };
}

/** A wrong answer sends it to the back. */
export async function answer(id: string, isSolved: boolean): Promise<void> {
  const mistake = await read("mistake", id);
  if (mistake !== undefined) await write({ ...mistake, isSolved });
}
