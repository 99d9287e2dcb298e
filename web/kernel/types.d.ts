// The runtime's own types.
import type { Meter } from './guards.js';
import type { Fields, Game, Rng } from './kernel.js';
import type { Match } from './match.js';

export interface Spec {
  readonly seed: number;
  readonly rules: { readonly policy: string };
}
export type Definition = Game<object, Fields, Spec>;
export type Policy = (state: object, legal: readonly string[], spec: Spec, rng: Rng, match: Match) => string;

/** A definition that has been checked, with what comes free filled in. */
export interface Kernel {
  game: Definition;
  meter: Meter;
  policies: Record<string, Policy>;
  metrics: [name: string, read: (state: object, spec: Spec, match: Match) => number | boolean][];
}

/** A position as Rust holds it. */
export interface Saved {
  seed: number;
  draws: number;
  steps: number;
  state: string;
}
