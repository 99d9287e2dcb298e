// The benchmark: node benches/run.mjs [SUITE...]. It prints a Markdown table.
// Each file in suites/ exports a function that checks results equal and adds its rows.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { basename, join } from 'node:path';
import { chromium } from 'playwright-core';
import { launchOptions } from '../playwright/browser.mjs';
import { Bench, SITE } from './harness.mjs';

if (!process.env.ASHDECK) execFileSync('cargo', ['build', '--release'], { cwd: import.meta.dirname, stdio: 'inherit' });
const all = readdirSync(join(import.meta.dirname, 'suites')).map((file) => basename(file, '.mjs'));
const suites = process.argv.length > 2 ? process.argv.slice(2) : all;
const browser = await chromium.launch(launchOptions);
const bench = new Bench(browser, Number(process.env.ROUNDS ?? 5));
try {
  bench.native(['build', '--out', SITE]);
  for (const suite of suites) {
    await (await import(`./suites/${suite}.mjs`)).default(bench);
    await Promise.all(browser.contexts().map((context) => context.close()));
  }
} finally {
  await browser.close();
}

console.log(
  `${cpus()[0].model}, ${cpus().length} cores; Node ${process.versions.node}; Chromium ${browser.version()}.\n`,
);
console.log('| What | Bar | Median (range) | Rates |\n|---|---|---|---|');
for (const { what, bar, measured, detail, met } of bench.rows) {
  console.log(`| ${what} | ${bar} | ${measured}${met ? '' : ', **missed**'} | ${detail} |`);
}
