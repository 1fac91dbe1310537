// Entries in IndexedDB, or in memory while that is full or refused.

import { del, get, update, values } from "idb-keyval";

import { type Entry, type EntryOf, isEntry, VERSION } from "../formats.js";

type Fresh<T> = T extends Entry ? Omit<T, "version" | "revision" | "updated"> & { revision?: number } : never;

const unsaved = new Map<string, Entry>();
let isUnreadable = false;

/** Whether something will be lost when the tab closes, or is missing now. */
export function isFailing(): boolean {
  return unsaved.size > 0 || isUnreadable;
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

/** Stores an entry as it is, unless one with its revision or a later one is there. */
export async function keepLater(entry: Entry): Promise<Entry> {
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
    const found = await job();
    isUnreadable = false;
    return found;
  } catch {
    isUnreadable = true;
    return undefined;
  }
}
