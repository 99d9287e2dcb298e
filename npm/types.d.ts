import type { Spec } from '../web/ashdeck.js';

/** An id, a spec, what `defineGame` returned, or the path of a page from `ashdeck build`. */
export type Playable = string | Spec | { id: string; apply(...given: never[]): unknown };

export interface SweepOptions {
  /** How many scattered seeds to play; 1,000 by default. */
  games?: number;
  /** These seeds instead, as `1..1000`. */
  seeds?: `${number}..${number}`;
  /** The values to try, by path: a list, or a range such as `4..8`. */
  vary?: Record<string, readonly unknown[] | string>;
  /** Values to change first, by path. */
  set?: Record<string, unknown>;
}

export interface Statistics {
  /** A string past 2^53. */
  sum: number | string;
  min: number;
  max: number;
  mean: number;
  /** The mean's 95% interval, if the sample supports one. */
  interval: [number, number] | null;
  [more: string]: unknown;
}

/** What `ashdeck sweep --format json` prints. */
export interface Sweep {
  rows: { vary: Record<string, unknown>; games: number; metrics: Record<string, Statistics> }[];
}
