export { Game, Player, View } from "./game.js";
export { review, tournament, type TournamentOptions } from "./jobs.js";
export { load, type LoadOptions } from "./load.js";
export type * from "./types.js";
