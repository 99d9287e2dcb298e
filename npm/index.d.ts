import type { Ops, Snapshot, Spec } from '../web/ashdeck.js';

export type * from '../web/ashdeck.js';

/** The folder of built pages, with `ashdeck.js` and the gallery: copy it into a site. */
export const pagesFolder: string;
/** The ids of the prototypes. */
export const games: string[];
/** The whole spec, with its defaults filled in. */
export function spec(game: string | Spec): Spec;
/** The digest after `ops`, or after the policy's game. */
export function run(game: string | Spec, ops?: Ops): string;
/** The state after `ops`, or after the policy's game. */
export function snapshot(game: string | Spec, ops?: Ops): Snapshot;
/** One `stateHash` for the start and one for each op. */
export function trace(game: string | Spec, ops?: Ops): string[];
/** The game's proxy metrics. */
export function proxy(game: string | Spec): any;
