// A whole `ashdeck sweep` on one thread, start-up and statistics included, against plain JavaScript.
import assert from 'node:assert/strict';
import * as effects from '../baselines/combat-effects.mjs';
import * as book from '../baselines/combat.mjs';
import { timed } from '../harness.mjs';

const ROWS = [
  { what: 'Combat sweep', flags: [], sweep: book.sweep, atLeast: 10, nodeGames: 1_000_000 },
  {
    what: 'Combat sweep of the `everything` preset',
    flags: ['--preset', 'everything'],
    sweep: effects.sweep,
    atLeast: 5,
    nodeGames: 200_000,
  },
];

/** @param {import('../harness.mjs').Bench} bench */
export default async function combat(bench) {
  for (const { what, flags, sweep, atLeast, nodeGames } of ROWS) {
    const spec = JSON.parse(bench.native(['spec', 'combat', ...flags]));
    const command = ['sweep', 'combat', ...flags, '--threads', '1', '--format', 'json'];
    /** @param {number} games */
    const native = (games) => JSON.parse(bench.native([...command, '--seeds', `1..${games}`]));

    // Both sides must play the same fights. This also warms Node's compiler up.
    const { metrics } = native(nodeGames).rows[0];
    for (const [name, sum] of Object.entries(sweep(spec, nodeGames))) assert.equal(metrics[name].sum, sum, name);

    const nativeGames = 10 * nodeGames;
    await bench.ratio({
      what: `${what} on one thread, against plain JS in Node`,
      atLeast,
      unit: 'games',
      ours: () => nativeGames / timed(() => native(nativeGames))[0],
      baseline: () => nodeGames / timed(() => sweep(spec, nodeGames))[0],
    });
  }
}
