// All that is stored, as one file.

import { Coached, Recalled } from "../../lib/generated/engine.js";
import { type Backup, checkSize, type Entry, readBackup, VERSION } from "../formats.js";
import { all, keepLater } from "./storage.js";

/** Years of games come to less than this many MB. */
const MOST_EXPORTED = 100;

export async function exportAll(): Promise<string> {
  return JSON.stringify({ boneyard: VERSION, entries: await all() } satisfies Backup) + "\n";
}

/** Adds what is new in an exported file, and gives how much that was. It replaces nothing but an unsolved mistake. */
export async function importAll(file: Blob): Promise<number> {
  checkSize(file.size, MOST_EXPORTED);
  const { entries } = readBackup(await file.text());
  entries.forEach(check);
  const stored = new Map((await all()).map((entry) => [entry.id, entry]));
  const added = entries.flatMap((entry) => toAdd(entry, stored) ?? []);
  for (const entry of added) await keepLater(entry);
  return added.length;
}

function check(entry: Entry, place: number): void {
  try {
    if (entry.kind === "game") Coached.resume(entry.records, entry.seat, entry.seed).free();
    else if (entry.kind === "mistake") Coached.resume(entry.record, entry.seat, 0).free();
    else if (entry.kind === "table") Recalled.fromTold(entry.told).free();
  } catch (cause) {
    throw new Error(`entry ${place + 1}: ${(cause as Error).message}`, { cause });
  }
}

function toAdd(entry: Entry, stored: Map<string, Entry>): Entry | undefined {
  const own = stored.get(entry.id);
  if (own === undefined) return entry;
  if (own.updated === entry.updated || entry.kind === "setup") return undefined;
  if (entry.kind === "mistake" && own.kind === "mistake")
    return entry.isSolved && !own.isSolved ? { ...entry, revision: own.revision + 1 } : undefined;
  // A game may have gone different ways on two devices, so both are kept.
  return toAdd({ ...entry, id: `${entry.id}-${entry.updated}` }, stored);
}
