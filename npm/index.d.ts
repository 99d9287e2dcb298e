import type { Ops, Snapshot, Spec } from '../web/ashdeck.js';
import type { Playable, Sweep, SweepOptions } from './types.js';

export type * from '../web/ashdeck.js';
export type * from './types.js';

/** The folder of built pages, with `ashdeck.js` and the gallery: copy it into a site. */
export const pagesFolder: string;
/** The ids of the prototypes. */
export const games: string[];
/** The whole spec, with its defaults filled in. */
export function spec(game: Playable): Spec;
/** The digest after `ops`, or after the policy's game. */
export function run(game: Playable, ops?: Ops): string;
/** The state after `ops`, or after the policy's game. */
export function snapshot(game: Playable, ops?: Ops): Snapshot;
/** One `stateHash` for the start and one for each op. */
export function trace(game: Playable, ops?: Ops): string[];
/** The game's proxy metrics. */
export function proxy(game: Playable): any;
/** Statistics of the policy's games, on one thread. An author's kernel runs in Node's own engine. */
export function sweep(game: Playable, options?: SweepOptions): Sweep;
