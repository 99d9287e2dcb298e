// A whole `ashdeck sweep` on one thread, start-up and statistics included, against plain JavaScript.
import assert from 'node:assert/strict';
import { sweep } from '../baselines/combat.mjs';
import { timed } from '../harness.mjs';

const NODE_GAMES = 1_000_000;
const NATIVE_GAMES = 10_000_000;

/** @param {import('../harness.mjs').Bench} bench */
export default async function combat(bench) {
  const spec = JSON.parse(bench.native(['spec', 'combat']));
  /** @param {number} games */
  const native = (games) =>
    JSON.parse(bench.native(['sweep', 'combat', '--seeds', `1..${games}`, '--threads', '1', '--format', 'json']));

  // Both sides must play the same fights. This also warms Node's compiler up.
  const { metrics } = native(NODE_GAMES).rows[0];
  for (const [name, sum] of Object.entries(sweep(spec, NODE_GAMES))) assert.equal(metrics[name].sum, sum, name);

  await bench.ratio({
    what: 'Combat sweep on one thread, against plain JS in Node',
    atLeast: 10,
    unit: 'games',
    ours: () => NATIVE_GAMES / timed(() => native(NATIVE_GAMES))[0],
    baseline: () => NODE_GAMES / timed(() => sweep(spec, NODE_GAMES))[0],
  });
}
