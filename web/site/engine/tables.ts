// Hands at a real table, as they are tapped in.

import { toldState } from "../../lib/generated/engine.js";
import type { EntryOf, Keys, Told } from "../formats.js";
import { lastSetup, newId } from "./games.js";
import type { ToldState } from "./shapes.js";
import { all, read, write } from "./storage.js";

export interface OpenTable extends ToldState {
  revision: number;
  told: Told;
}

/** Those of the last real hand, or else of the last game. */
export async function lastTableRules(): Promise<Keys> {
  const last = (await all()).find((entry) => entry.kind === "table");
  return (last?.told ?? (await lastSetup())).rules;
}

export async function newTable(told: Told): Promise<string> {
  const { title } = toldState(told, 1) as ToldState;
  return (await write({ kind: "table", id: newId(), title, told })).id;
}

export async function openTable(id: string, shape: number): Promise<OpenTable> {
  return show(await find(id), shape);
}

/** It changes nothing unless the hand is still at this `revision`. */
export async function setMoves(
  id: string,
  revision: number,
  moves: string[],
  shape: number,
): Promise<OpenTable> {
  const saved = await find(id);
  return show(
    saved.revision === revision ? await write({ ...saved, told: { ...saved.told, moves } }) : saved,
    shape,
  );
}

async function find(id: string): Promise<EntryOf<"table">> {
  const saved = await read("table", id);
  if (saved === undefined) throw new Error("this hand isn't stored in this browser");
  return saved;
}

function show({ revision, told }: EntryOf<"table">, shape: number): OpenTable {
  return { ...(toldState(told, shape) as ToldState), revision, told };
}
