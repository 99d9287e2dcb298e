// The long soak: node scripts/soak.mjs [--steps 1e9] [--each 1e5] [--seed 1] [ENGINE...]. docs/benchmark.md has the method.
import { execFileSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { ENGINES, Soak } from '../playwright/soak.mjs';

const ROOT = resolve(import.meta.dirname, '..');
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    steps: { type: 'string', default: '1e9' },
    each: { type: 'string', default: '1e5' },
    seed: { type: 'string', default: '1' },
  },
});
const engines = positionals.length > 0 ? positionals : Object.keys(ENGINES);
const [total, each, seed] = [values.steps, values.each, values.seed].map(Number);
if (!engines.every((name) => name in ENGINES)) throw new Error(`the engines are ${Object.keys(ENGINES).join(', ')}`);
if (![total, each, seed].every((number) => number >= 1))
  throw new Error('--steps, --each and --seed take a number from 1');

if (!process.env.ASHDECK) execFileSync('cargo', ['build', '--release'], { cwd: ROOT, stdio: 'inherit' });
const [binary, site] = [process.env.ASHDECK ?? join(ROOT, 'target/release/ashdeck'), join(ROOT, 'target/soak-site')];
execFileSync(binary, ['build', '--out', site], { stdio: 'ignore' });
const soak = new Soak(binary);
const blocks = soak.plan({ total, each, seed, specs: 160, random: 15, block: 50_000_000, millis: 15 });

console.log('| Game | Specs | Steps |\n|---|---|---|');
for (const id of [...new Set(blocks.map((block) => block.id)), 'All']) {
  const own = blocks.filter((block) => id === 'All' || block.id === id);
  console.log(`| ${id} | ${own.length} | ${own.reduce((sum, { steps }) => sum + steps, 0).toLocaleString('en')} |`);
}
console.log(`${soak.skipped} more specs were too slow to play`);

const replays = engines.map((name) =>
  ENGINES[name](async (page) => {
    const mismatches = await soak.replay(page, site, blocks);
    for (const { id, step, save } of mismatches)
      console.log(`${name}: ${id} first differs at step ${step}, the end of this save:\n${save}`);
    console.log(`${name}: ${mismatches.length} of ${blocks.length} blocks differ`);
    if (mismatches.length > 0) process.exitCode = 1;
  }),
);
await Promise.all(replays);
