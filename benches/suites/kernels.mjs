// Kernels in TypeScript against a bare loop over the same code in the same engine, and Python against a process.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runInThisContext } from 'node:vm';
import { buildSync } from 'esbuild';
import { BINARY, ROOT, SITE } from '../harness.mjs';

const KERNELS = [
  { name: 'tower', games: 2000, slowGames: 60 },
  { name: 'idle', games: 10_000, slowGames: 400 },
];

/** A script whose `bare.loop(spec, games)` plays with no check and no guard, and sums the second metric. */
function bareScript(/** @type {string} */ path) {
  const contents = `import game from ${JSON.stringify(path)};
    import { Stream } from './web/kernel/rng.js';
    const [policy, metric, log] = [Object.values(game.policies)[0], Object.values(game.metrics)[1], { say() {}, frame() {} }];
    export function loop(spec, games) {
      let sum = 0;
      for (let seed = 1; seed <= games; seed++) {
        const { rng } = new Stream(seed, 0);
        const state = game.start(spec, rng);
        for (let legal; (legal = game.legal(state, spec)).length > 0; ) game.apply(state, policy(state, legal, spec), spec, rng, log);
        sum += metric(state, spec);
      }
      return sum;
    }`;
  const alias = { 'ashdeck/kernel': './web/kernel/kernel.js' };
  const options = { stdin: { contents, resolveDir: ROOT }, absWorkingDir: ROOT, alias, globalName: 'bare' };
  return `"use strict";${buildSync({ ...options, bundle: true, write: false }).outputFiles?.[0].text}`;
}

const sumOf = (/** @type {any} */ sweep) => /** @type {any} */ (Object.values(sweep.rows[0].metrics)[1]).sum;

/** @param {import('../harness.mjs').Bench} bench */
export default async function kernels(bench) {
  const scratch = mkdtempSync(join(tmpdir(), 'ashdeck-'));
  /** @type {(program: string, ...words: string[]) => string} */
  const run = (program, ...words) =>
    execFileSync(program, words, { cwd: ROOT, encoding: 'utf8', env: { ...process.env, ASHDECK: BINARY } }).trim();
  run('tar', '-xzf', run('node', 'scripts/pack.mjs', scratch), '-C', scratch);
  const { sweep } = await import(pathToFileURL(join(scratch, 'package/npm/index.js')).href);
  run('cargo', 'build', '--quiet', '--release', '--example', 'quickjs');

  for (const { name, games, slowGames } of KERNELS) {
    const path = join(ROOT, `examples/kernels/${name}.ts`);
    const [spec, script] = [bench.native(['spec', path]), bareScript(path)];
    const native = (/** @type {number} */ count) =>
      sumOf(JSON.parse(bench.native(['sweep', path, '--seeds', `1..${count}`, '--threads', '1', '--format', 'json'])));
    /** @type {(count: number, expected: number, play: () => unknown) => () => Promise<number>} */
    const rate = (count, expected, play) => async () => {
      const start = performance.now();
      assert.equal(await play(), expected, 'another result');
      return (1000 * count) / (performance.now() - start);
    };
    const loop = runInThisContext(`(() => { ${script}; return bare.loop; })()`);
    const [sum, slowSum] = [games, slowGames].map((count) => loop(JSON.parse(spec), count));
    const row = { atLeast: 0.5, unit: 'games', baseline: rate(games, sum, () => loop(JSON.parse(spec), games)) };

    bench.native(['build', path, '--out', join(SITE, 'kernels')]);
    const page = await bench.page(`kernels/${name}`);
    const request = /** @type {[string, { seeds: string, vary: [] }]} */ ([spec, { seeds: `1..${games}`, vary: [] }]);
    const inPage = async () =>
      sumOf(await page.evaluate((own) => __ashdeckInternals.helper.run('sweep', own), request));
    const inNode = () => sumOf(sweep(join(SITE, `kernels/${name}.html`), { seeds: `1..${games}` }));
    await bench.ratio({
      ...row,
      what: `\`${name}.ts\` in a page’s worker, against a bare loop in Node`,
      ours: rate(games, sum, inPage),
    });
    await bench.ratio({ ...row, what: 'The same from the npm package', ours: rate(games, sum, inNode) });

    const file = join(scratch, 'loop.js');
    writeFileSync(file, `${script}; bare.loop(${spec}, ${slowGames})`);
    await bench.ratio({
      ...row,
      what: 'The same natively, against a bare loop in QuickJS',
      ours: rate(slowGames, slowSum, () => native(slowGames)),
      baseline: rate(slowGames, slowSum, () => Number(run('target/release/examples/quickjs', file))),
    });
  }

  run('target/venv/bin/maturin', 'build', '--quiet', '--release', '--out', scratch);
  run(
    'target/venv/bin/pip',
    'install',
    '--quiet',
    '--force-reinstall',
    '--no-index',
    '--find-links',
    scratch,
    'ashdeck',
  );
  const python = (/** @type {string[]} */ ...words) =>
    JSON.parse(run('target/venv/bin/python', 'benches/run_spec.py', ...words));
  assert.equal(python('100').mean, python('100', BINARY).mean);
  await bench.ratio({
    what: '`ashlib.run_spec`, against a process for each game',
    atLeast: 50,
    unit: 'games',
    ours: () => python('10000').rate,
    baseline: () => python('200', BINARY).rate,
  });
  rmSync(scratch, { recursive: true });
}
