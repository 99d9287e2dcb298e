// Grainfall: the solver against plain JS, the workshop's verdict in the page, and baking.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { search } from '../baselines/grainfall.mjs';
import { BINARY, timed } from '../harness.mjs';

/** The yellow sink is walled in, so the search runs to its limit. */
const LEVEL = ['Y#......', '##..#...', '......#.', '..#.....', '.....#..', '.#......', 'o..g#.b.', 'ryRgoGbB'];
const STATES = 40_000;

/** @param {import('../harness.mjs').Bench} bench */
export default async function grainfall(bench) {
  const spec = { game: 'grainfall', rules: { stateLimit: STATES }, params: { level: LEVEL, moveLimit: 9999 } };
  const solve = () => {
    const { stdout } = spawnSync(BINARY, ['grainfall', 'solve', '-', '--json'], { input: JSON.stringify(spec) });
    const { expanded, found } = JSON.parse(String(stdout));
    return { expanded, found };
  };
  const expected = solve();
  assert.equal(expected.expanded, STATES);
  const rate = (/** @type {() => unknown} */ work) => () => {
    const [seconds, result] = timed(work);
    assert.deepEqual(result, expected);
    return STATES / seconds;
  };
  await bench.ratio({
    what: 'Grainfall solver, process start included, against plain JS',
    atLeast: 30,
    unit: 'states',
    ours: rate(solve),
    baseline: rate(() => search(LEVEL, STATES)),
  });

  const baked = readFileSync(new URL('../../src/games/grainfall/levels.txt', import.meta.url), 'utf8');
  const page = await bench.page('grainfall');
  await bench.quantity({
    what: 'Grainfall workshop, slowest verdict on a campaign level',
    atMost: 200,
    unit: ' ms',
    rounds: 1,
    measure: () =>
      page.evaluate(async (lines) => {
        const { session, isIdle } = __ashdeckInternals;
        const send = (/** @type {string} */ name, value = '') => session.send({ kind: 'command', name, value });
        let slowest = 0;
        for (const line of lines) {
          const [, limit, , ...rows] = line.split(' ');
          send('workshop');
          send('limit', limit);
          // Only the edit that brings the level in is timed; opening the workshop has started its worker.
          while (!isIdle()) await new Promise((resolve) => setTimeout(resolve, 1));
          const start = performance.now();
          send('rows', rows.join(' '));
          while (!/^A (real puzzle|sound teaching level)/.test(session.chrome.status)) {
            if (performance.now() - start > 20_000) throw new Error(`${line}: ${session.chrome.status}`);
            await new Promise((resolve) => setTimeout(resolve, 1));
          }
          slowest = Math.max(slowest, performance.now() - start);
        }
        return slowest;
      }, baked.trim().split('\n')),
  });

  await bench.quantity({
    what: 'Grainfall, baking 57 levels on two threads',
    atMost: 120,
    unit: ' s',
    rounds: 1,
    measure() {
      const [seconds, levels] = timed(() => bench.native(['grainfall', 'bake', '--threads', '2']));
      assert.equal(levels, baked);
      return seconds;
    },
  });
}
