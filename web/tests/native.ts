// The native command, whose results the web's are held to.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";

export const BINARY = resolve(process.env.BONEYARD ?? "../target/debug/boneyard");

export function boneyard(...words: string[]): string {
  return execFileSync(BINARY, words, { encoding: "utf8", stdio: "pipe" });
}

export function rowsOf(path: string) {
  return rowsIn(readFileSync(path, "utf8"));
}

/** For a CSV whose cells up to the last hold no comma. */
export function rowsIn(csv: string) {
  const [header, ...lines] = csv.trim().split("\n");
  return lines.map((line) =>
    Object.fromEntries(header.split(",").map((name, place) => [name, line.split(",")[place]])),
  );
}
