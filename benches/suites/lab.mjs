// What the lab's own bookkeeping costs.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { BINARY, timed } from '../harness.mjs';

/** @param {import('../harness.mjs').Bench} bench */
export default async function lab(bench) {
  const sweep = (/** @type {number} */ games) => ['sweep', 'match3', '--games', String(games), '--threads', '1'];
  const [header, ...rows] = bench
    .native([...sweep(1000), '--rows', 'games'])
    .trimEnd()
    .split('\n');
  const column = header.split(',').indexOf('score');
  assert.equal(
    rows.reduce((sum, row) => sum + Number(row.split(',')[column]), 0),
    JSON.parse(bench.native([...sweep(1000), '--format', 'json'])).rows[0].metrics.score.sum,
    'the rows give other scores',
  );
  const seconds = (/** @type {string[]} */ ...more) =>
    timed(() => execFileSync(BINARY, [...sweep(1_000_000), ...more], { stdio: 'ignore' }))[0];
  await bench.quantity({
    what: 'A million match3 rows (`--rows games`), over the plain sweep',
    atMost: 2,
    unit: '×',
    measure: () => seconds('--rows', 'games') / seconds(),
  });
}
