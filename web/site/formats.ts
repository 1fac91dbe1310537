// What is stored, exported and put in links. Every later version has to read all of it.

import * as v from "valibot";

export const VERSION = 1;
/** The most that is read from a record, a field or a link, in MB. */
const MOST_READ = 2;

const count = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(2 ** 32 - 1));
const rules = v.record(v.string(), v.union([v.string(), v.number(), v.boolean()]));

const told = v.object({
  rules,
  hand: v.string(),
  moves: v.array(v.string()),
  /** How far after the leader the teller sits. Pasted moves show that by themselves. */
  turns: v.optional(count),
  scores: v.optional(v.array(count)),
  handNumber: v.optional(count),
});

/** Something to review. */
const source = v.union([v.object({ records: v.string(), seat: count }), v.object({ told })]);

const setup = v.object({ rules, opponent: v.string(), partner: v.string() });

const stored = {
  version: v.literal(VERSION),
  id: v.string(),
  /** It counts the changes, so that a tab with an old copy can't write over a newer one. */
  revision: count,
  updated: v.number(),
};

const entry = v.variant("kind", [
  v.object({ ...stored, kind: v.literal("setup"), setup }),
  v.object({
    ...stored,
    kind: v.literal("game"),
    title: v.string(),
    status: v.string(),
    isOver: v.boolean(),
    setup,
    seat: count,
    seed: count,
    records: v.string(),
  }),
  v.object({ ...stored, kind: v.literal("table"), title: v.string(), told }),
  v.object({ ...stored, kind: v.literal("mistake"), record: v.string(), seat: count, isSolved: v.boolean() }),
]);

const backup = v.object({ boneyard: v.literal(VERSION), entries: v.array(entry) });

export type Keys = v.InferOutput<typeof rules>;
export type Told = v.InferOutput<typeof told>;
export type Source = v.InferOutput<typeof source>;
export type Setup = v.InferOutput<typeof setup>;
export type Entry = v.InferOutput<typeof entry>;
export type EntryOf<Kind extends Entry["kind"]> = Extract<Entry, { kind: Kind }>;
export type Backup = v.InferOutput<typeof backup>;

export function isEntry(value: unknown): value is Entry {
  return v.is(entry, value);
}

export function readSource(text: string): Source {
  checkSize(text.length);
  return parse(source, text, "this link is damaged or cut short");
}

export function readBackup(text: string): Backup {
  return parse(backup, text, "this isn't a file that this version of Boneyard exported");
}

export function checkSize(bytes: number, most = MOST_READ): void {
  if (bytes > most * 1e6) throw new Error(`it is larger than ${most} MB, which is the most that is read`);
}

function parse<T>(schema: v.GenericSchema<T>, text: string, failure: string): T {
  const result = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), text);
  if (result.success) return result.output;
  const place = v.getDotPath(result.issues[0]);
  throw new Error(place === null ? failure : `${failure}: ${place} is wrong`);
}
