// Timing for the benchmark. Rivals take turns within one run, and each row is a median with its spread.
import { execFileSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

/** @typedef {() => number | Promise<number>} Measure */
/** @typedef {{ what: string, bar: string, measured: string, detail: string, met: boolean }} Row */

export const ROOT = resolve(import.meta.dirname, '..');
export const BINARY = process.env.ASHDECK ?? join(ROOT, 'target/release/ashdeck');
export const SITE = join(ROOT, 'target/bench-site');

/** @param {number} value */
const figure = (value) => Number(value.toPrecision(3)).toLocaleString('en-US', { maximumFractionDigits: 6 });

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * @param {number[]} values
 * @param {string} unit
 */
function summary(values, unit) {
  const spread = values.length > 1 ? ` (${figure(Math.min(...values))}–${figure(Math.max(...values))})` : '';
  return `${figure(median(values))}${unit}${spread}`;
}

/**
 * How many seconds `work` takes, and what it returns.
 * @template Result
 * @param {() => Result} work
 * @returns {[number, Result]}
 */
export function timed(work) {
  const start = performance.now();
  const result = work();
  return [(performance.now() - start) / 1000, result];
}

export class Bench {
  /** @type {Row[]} */
  rows = [];

  /**
   * @param {import('playwright-core').Browser} browser
   * @param {number} rounds
   */
  constructor(browser, rounds) {
    this.browser = browser;
    this.rounds = rounds;
  }

  /**
   * Runs the release binary and returns its stdout.
   * @param {string[]} args
   * @param {string} [input]
   */
  native(args, input) {
    return execFileSync(BINARY, args, { input, encoding: 'utf8', stdio: 'pipe', maxBuffer: 1 << 30 });
  }

  /**
   * A game's page, ready. `window.__ashdeckInternals.session.kernel` has the wasm exports.
   * @param {string} id
   */
  async page(id) {
    const page = await this.browser.newPage({ viewport: { width: 1200, height: 900 } });
    await page.goto(`${pathToFileURL(join(SITE, `${id}.html`)).href}?panels=none`);
    await page.waitForFunction('globalThis.__ashdeck?.canvasDrawn');
    return page;
  }

  /**
   * A row for our rate over a baseline's. Each measure returns units of work a second.
   * @param {{ what: string, atLeast: number, unit: string, ours: Measure, baseline: Measure }} row
   */
  async ratio({ what, atLeast, unit, ours, baseline }) {
    const [slow, fast] = /** @type {number[][]} */ ([[], []]);
    for (let round = 0; round < this.rounds; round++) {
      slow.push(await baseline());
      fast.push(await ours());
    }
    const ratios = fast.map((rate, round) => rate / slow[round]);
    const detail = `${figure(median(fast))} against ${figure(median(slow))} ${unit} a second`;
    this.#add({ what, bar: `≥ ${atLeast}×`, measured: summary(ratios, '×'), detail, met: median(ratios) >= atLeast });
  }

  /**
   * A row for a plain quantity with a bound on one side.
   * @param {{ what: string, atMost?: number, atLeast?: number, unit: string, measure: Measure, rounds?: number }} row
   */
  async quantity({ what, atMost = Infinity, atLeast = -Infinity, unit, measure, rounds = this.rounds }) {
    const values = [];
    for (let round = 0; round < rounds; round++) values.push(await measure());
    const bar = `${Number.isFinite(atMost) ? `≤ ${atMost}` : `≥ ${atLeast}`}${unit}`;
    const met = median(values) <= atMost && median(values) >= atLeast;
    this.#add({ what, bar, measured: summary(values, unit), detail: '', met });
  }

  /** @param {Row} row */
  #add(row) {
    this.rows.push(row);
    console.error(`${row.met ? 'met   ' : 'MISSED'} ${row.what}: ${row.measured} ${row.detail}`);
  }
}
