// For scripts/benchmark.py: `jobs.ts JOB PRESET COUNT` does that much of a job with the package, and prints the seconds.

import { Game, load, Player, review, tournament } from "../lib/index.js";
import { seconds } from "./timing.js";

const [job = "", rules = "", typed] = process.argv.slice(2);
const count = Number(typed);

async function played(): Promise<Game[]> {
  const player = await Player.named("level-3", rules);
  return Array.from({ length: count }, (_, seed) => {
    const game = new Game(rules, seed);
    while (game.turn !== null) game.play(player.choose(game.view(game.turn)));
    return game;
  });
}

const JOBS: Record<string, () => Promise<number>> = {
  tournament: () =>
    seconds(() => tournament(["most-connections", "heaviest-first"], { rules, games: count })),
  game: () => seconds(played),
  async review() {
    const records = (await played()).flatMap((game) => game.record().slice(0, 1));
    return seconds(() => review(records, { seat: 0 }));
  },
};

await load();
console.log(await JOBS[job]?.());
