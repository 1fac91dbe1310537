// Entries in IndexedDB, or in memory while that is full or refused.

import { del, get, update, values } from "idb-keyval";

import {
  type Backup,
  checkSize,
  type Entry,
  type EntryOf,
  isEntry,
  readBackup,
  VERSION,
} from "../formats.js";

type Fresh<T> = T extends Entry ? Omit<T, "version" | "revision" | "updated"> & { revision?: number } : never;

/** Years of games come to less than this many MB. */
const MOST_EXPORTED = 100;

const unsaved = new Map<string, Entry>();

/** Whether something will be lost when the tab closes. */
export function isFailing(): boolean {
  return unsaved.size > 0;
}

export async function read<Kind extends Entry["kind"]>(
  kind: Kind,
  id: string,
): Promise<EntryOf<Kind> | undefined> {
  const stored = await attempt(() => get<unknown>(id));
  if (stored !== undefined && !isEntry(stored))
    throw new Error("a later version saved this; close every tab to get it");
  const entry = later(stored, unsaved.get(id));
  return entry?.kind === kind ? (entry as EntryOf<Kind>) : undefined;
}

/** The latest first. */
export async function all(): Promise<Entry[]> {
  const stored = ((await attempt(() => values<unknown>())) ?? []).filter(isEntry);
  return [...stored.filter(({ id }) => !unsaved.has(id)), ...unsaved.values()].sort(
    (a, b) => b.updated - a.updated,
  );
}

/** Stores the next revision of an entry, unless another tab or another tap has done so. It gives whichever stands. */
export async function write<T extends Fresh<Entry>>(entry: T): Promise<EntryOf<T["kind"]>> {
  const next = { ...entry, version: VERSION, revision: (entry.revision ?? 0) + 1, updated: Date.now() };
  return (await keepLater(next as Entry)) as EntryOf<T["kind"]>;
}

export async function remove(id: string): Promise<void> {
  unsaved.delete(id);
  await attempt(() => del(id));
}

export async function exportAll(): Promise<string> {
  return JSON.stringify({ boneyard: VERSION, entries: await all() } satisfies Backup) + "\n";
}

/** Adds what is in an exported file, and leaves alone anything that has gone further here. */
export async function importAll(file: Blob): Promise<void> {
  checkSize(file.size, MOST_EXPORTED);
  for (const entry of readBackup(await file.text()).entries) await keepLater(entry);
}

async function keepLater(entry: Entry): Promise<Entry> {
  let kept = later(unsaved.get(entry.id), entry) ?? entry;
  try {
    // The comparison and the write are one transaction.
    await update<Entry>(entry.id, (stored) => (kept = later(stored, kept) ?? kept));
    unsaved.delete(entry.id);
  } catch {
    kept = later(unsaved.get(entry.id), kept) ?? kept;
    unsaved.set(entry.id, kept);
  }
  return kept;
}

/** Of two with one revision, the `first` stands. */
function later(first: Entry | undefined, second: Entry | undefined): Entry | undefined {
  return (second?.revision ?? 0) > (first?.revision ?? 0) ? second : first;
}

async function attempt<T>(job: () => Promise<T>): Promise<T | undefined> {
  try {
    return await job();
  } catch {
    return undefined;
  }
}
