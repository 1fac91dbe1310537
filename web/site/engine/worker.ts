// The engine's thread. Everything that the page can ask of it is in `api`.

import { expose } from "comlink";

import * as engine from "../../lib/generated/engine.js";
import { load, type Results, tournament } from "../../lib/index.js";
import { fetchNetworks } from "../../lib/load.js";
import type { Keys } from "../formats.js";
import * as backup from "./backup.js";
import * as coach from "./coach.js";
import * as games from "./games.js";
import * as practice from "./practice.js";
import type { Catalogue, Description } from "./shapes.js";
import { all, isFailing, remove } from "./storage.js";
import * as tables from "./tables.js";

export interface Listed {
  kind: "game" | "table";
  id: string;
  title: string;
  status: string;
  isOver: boolean;
  updated: number;
}

/** A network's address has its hash, so a copy is good for ever. Only a secure page has a cache. */
const networks = globalThis.caches?.open("networks").catch(() => undefined);

const api = {
  ...backup,
  ...coach,
  ...games,
  ...practice,
  ...tables,
  isFailing,
  remove,
  load: async () => load({ cache: await networks }),
  catalogue: () => engine.catalogue() as Catalogue,
  describe: (rules: Keys) => engine.describe(rules) as Description,

  /** Throws if there is no such player by these rules. */
  async checkPlayer(name: string, rules: Keys): Promise<void> {
    await fetchNetworks([name], rules);
    new engine.Player(name, rules).free();
  },

  duel(
    players: string[],
    rules: Keys,
    games: number,
    progress: (results: Results) => void,
  ): Promise<Results> {
    return tournament(players, { rules, games, progress: (results) => progress(results) });
  },

  async list(): Promise<Listed[]> {
    return (await all()).flatMap((entry): Listed[] => {
      if (entry.kind !== "game" && entry.kind !== "table") return [];
      const { kind, id, title, updated } = entry;
      const { status, isOver } = entry.kind === "game" ? entry : { status: "At a real table", isOver: true };
      return [{ kind, id, title, status, isOver, updated }];
    });
  },
};

export type Api = typeof api;
expose(api);
