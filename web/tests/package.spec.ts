// The tarball, installed outside the checkout, against the native command.

import { execFileSync, execSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

import { expect, test } from "@playwright/test";

import { boneyard, rowsIn, rowsOf } from "./native.js";

const PRESETS = boneyard("rules").match(/^[a-z-]+(?= {2})/gm)!;

let folder: string;
let bd: typeof import("../lib/index.js");

test.describe.configure({ mode: "default" });

test.beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), "boneyard-"));
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  execFileSync("npm", ["install", "--offline", resolve("package", readdirSync("package")[0])], {
    cwd: folder,
  });
  bd = await import(pathToFileURL(join(folder, "node_modules/boneyard-dominoes/index.js")).href);
  await bd.load();
});

test.afterAll(() => rmSync(folder, { recursive: true }));

test("the manual's examples run, and pass tsc --strict", () => {
  const examples = readFileSync("../docs/javascript.md", "utf8").matchAll(/```js\n(.*?)```/gs);
  const program = Array.from(examples, ([, code]) => code).join("");
  for (const name of ["example.js", "typed.ts"]) writeFileSync(join(folder, name), program);
  expect(execSync("node example.js", { cwd: folder }).toString()).toMatch(
    /points.*score_low.*clear_of_next/s,
  );
  execSync(`${resolve("node_modules/.bin/tsc")} --strict --noEmit --module nodenext typed.ts`, {
    cwd: folder,
    stdio: "inherit",
  });
});

test("every preset is tried", () => expect(PRESETS.length).toBeGreaterThanOrEqual(16));

for (const rules of PRESETS) {
  test(`${rules} has the native games and tournaments`, async () => {
    const out = join(folder, rules);
    const play = (...words: string[]) =>
      boneyard("tournament", ...words, `--rules=${rules}`, "--seed=7", `--out=${out}`, "--force");

    const figures = (row: Record<string, unknown>) => [
      row.strategy,
      ...["wins", "ties", "score_low"].map((it) => Number(row[it]).toFixed(4)),
    ];
    for (const [names, games] of [
      [["learned", "level-3", "most-connections", "random", "weighted"], 120],
      [["level-5", "level-4"], 4],
    ] as const) {
      play(...names, `--games=${games}`);
      const { standings, pairings } = await bd.tournament(names, { rules, games, seed: 7 });
      expect(standings.map(figures)).toEqual(rowsOf(`${out}/standings.csv`).map(figures));
      expect(pairings[0].tiles_per_game).toBe(Number(rowsOf(`${out}/pairings.csv`)[0].tiles_per_game));
    }

    const game = new bd.Game(rules, 7);
    // A tournament seeds a player by its label, so only those that use no chance play a `Game` alike.
    play("learned", "weighted", `--games=${game.rules.teams ? 2 : game.rules.players}`, "--record");
    const lines = readFileSync(`${out}/games.jsonl`, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const native = lines.filter((hand) => hand.round === 0 && hand.game === 0);
    const players = await Promise.all(native[0].players.map((name: string) => bd.Player.named(name, rules)));
    while (game.turn !== null) game.play(players[game.turn].choose(game.view(game.turn)));
    const story = ({ hands, moves, points }: Record<string, unknown>) => ({ hands, moves, points });
    expect(game.record().map(story)).toEqual(native.map(story));
  });
}

test("a review has the CSV's rows", async () => {
  const [game, file] = [new bd.Game("partners", 3), join(folder, "game.jsonl")];
  while (game.turn !== null) game.play(game.moves()[0]);
  writeFileSync(file, JSON.stringify(game.record()[0]));
  const [{ decisions }, rows] = [await bd.review(game.record()), rowsIn(boneyard("review", file, "--csv"))];
  expect(Object.keys(decisions[0])).toEqual(expect.arrayContaining(Object.keys(rows[0])));
  const figures = (row: Record<string, unknown>) => [row.turn + "", Number(row.loss).toFixed(3)];
  expect(decisions.map((it) => figures({ ...it }))).toEqual(rows.map(figures));
});

test("a view stays as it was, and shows only its own tiles", async () => {
  const game = new bd.Game("openspiel-block", 1);
  const [view, [{ hands }]] = [game.view(0), game.record()];
  game.play(game.moves()[0]);
  expect(view.hand.map((tile) => tile.join("-")).sort()).toEqual(hands[0].toSorted());
  expect([view.history, view.unseen.length, view.moves().length]).toEqual([[], 21, 7]);
  expect((await view.advice()).map((it) => it.move).sort()).toEqual(view.moves().sort());
});

test("bad input throws the library's message, and leaves the module usable", async () => {
  const game = new bd.Game("block", 1);
  // More often than the module's stack would bear, if each left something on it.
  for (let tries = 0; tries < 5000; tries++)
    expect(() => game.play("9-9")).toThrow("[9|9] is not in a double-6 set");
  expect(() => new bd.Game("domnican")).toThrow(/dominican/);
  expect(() => new bd.Game({ base: "partners", hand: 9 })).toThrow(/28/);
  expect(() => new bd.Game("block", -1)).toThrow(/seed/);
  expect(() => game.view(2)).toThrow(/seat/);
  await expect(bd.Player.named("level-9")).rejects.toThrow(/level-/);
  await expect(bd.Player.named("learned:file=mine.safetensors")).rejects.toThrow(/mine.safetensors/);
  await expect(bd.review("{}")).rejects.toThrow(/line 1/);
  await expect(bd.tournament(["random"])).rejects.toThrow(/two/);
  game.play(game.moves()[0]);
  expect(game.view(0).laid).toHaveLength(1);
});
