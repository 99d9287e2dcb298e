// Match-3 sweeps against the JS baselines.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { plainLevelScore } from '../baselines/match3-level-plain.mjs';
import { plainScore } from '../baselines/match3-plain.mjs';
import { tunedScore } from '../baselines/match3-tuned.mjs';
import { BINARY, timed } from '../harness.mjs';

/** @import { Bench } from '../harness.mjs' */

/** The richest preset, under a policy that draws nothing, so that the baseline needs no 64-bit generator. */
const FINALE = ['--preset', 'level-20', '--set', 'rules.policy=goals'];

const square = (/** @type {number} */ side) => ['--set', `rules.rows=${side}`, '--set', `rules.cols=${side}`];

/**
 * @param {number} games
 * @param {string[]} spec
 */
function sweepArguments(games, spec = [], threads = 1) {
  return ['sweep', 'match3', ...spec, '--seeds', `1..${games}`, '--threads', String(threads), '--format', 'json'];
}

const scoreSum = (/** @type {{ rows: any[] }} */ sweep) => sweep.rows[0].metrics.score.sum;

/**
 * A sweep's peak resident memory, from Linux's /proc.
 * @param {number} games
 */
async function peakMemory(games) {
  const child = spawn(BINARY, sweepArguments(games, [], 2), { stdio: 'ignore' });
  let peak = 0;
  for (; child.exitCode === null; await sleep(5)) {
    peak = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))?.[1] ?? peak);
  }
  return peak;
}

/** @param {Bench} bench */
export default async function match3(bench) {
  /** @type {(games: number, spec?: string[], threads?: number) => () => number} */
  const native = (games, spec, threads) => () =>
    games / timed(() => bench.native(sweepArguments(games, spec, threads)))[0];

  /** @type {(score: (seed: number) => number, games: number, spec?: string[]) => () => number} */
  function inNode(score, games, spec) {
    const expected = scoreSum(JSON.parse(bench.native(sweepArguments(games, spec))));
    const measure = () => {
      let sum = 0;
      const [seconds] = timed(() => {
        for (let seed = 1; seed <= games; seed++) sum += score(seed);
      });
      assert.equal(sum, expected, 'the baseline gives other scores');
      return games / seconds;
    };
    // Once untimed, so that the JIT has done its work.
    measure();
    return measure;
  }

  const page = await bench.page('match3');
  /** @type {(games: number, side?: number) => Promise<() => Promise<number>>} */
  async function inPage(games, side = 7) {
    const expected = scoreSum(JSON.parse(bench.native(sweepArguments(games, square(side)))));
    const spec = JSON.stringify({ game: 'match3', rules: { rows: side, cols: side } });
    const measure = async () => {
      const [seconds, findings] = await page.evaluate(
        async (request) => {
          const { helper } = /** @type {any} */ (__ashdeckInternals);
          const start = performance.now();
          const shard = await helper.run('sweepShard', request);
          return [(performance.now() - start) / 1000, await helper.run('sweepReport', [[shard], 'score'])];
        },
        [spec, { seeds: `1..${games}`, vary: [] }, '1/1'],
      );
      assert.equal(scoreSum(findings.json), expected, 'the page gives other scores');
      return games / seconds;
    };
    await measure();
    return measure;
  }

  const [unit, book] = ['games', inNode((seed) => plainScore(seed, 7), 500)];
  await bench.ratio({
    what: 'match3 sweep, one thread, against the book’s algorithm in Node',
    atLeast: 1000,
    unit,
    ours: native(1_000_000),
    baseline: book,
  });
  await bench.ratio({
    what: 'The same in the page, one worker',
    atLeast: 600,
    unit,
    ours: await inPage(300_000),
    baseline: book,
  });
  await bench.ratio({
    what: 'The same natively, against tuned JS',
    atLeast: 5,
    unit,
    ours: native(1_000_000),
    baseline: inNode(tunedScore, 20_000),
  });
  await bench.ratio({
    what: 'Two threads against one',
    atLeast: 1.8,
    unit,
    ours: native(2_000_000, [], 2),
    baseline: native(1_000_000),
  });
  for (const [side, atLeast] of [
    [9, 400],
    [12, 100],
  ]) {
    const what = `match3 on ${side}×${side}, against the book’s algorithm`;
    const baseline = inNode((seed) => plainScore(seed, side), 100, square(side));
    await bench.ratio({ what, atLeast: 100, unit, ours: native(100_000, square(side)), baseline });
    await bench.ratio({ what: 'The same in the page', atLeast, unit, ours: await inPage(50_000, side), baseline });
  }
  const finale = JSON.parse(bench.native(['spec', 'match3', ...FINALE]));
  await bench.ratio({
    what: 'match3 level 20 (specials, crates, jelly, four goals), against plain JS in Node',
    atLeast: 10,
    unit,
    ours: native(20_000, FINALE),
    baseline: inNode((seed) => plainLevelScore(finale, seed), 100, FINALE),
  });
  if (process.platform !== 'linux') return;
  const measure = async () => (await peakMemory(10_000_000)) / (await peakMemory(100_000));
  await bench.quantity({
    what: 'Peak memory of a sweep, 10⁷ games over 10⁵',
    atMost: 1.2,
    unit: '×',
    measure,
    rounds: 1,
  });
}
