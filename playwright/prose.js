// Chapters for the browser tests: written by `check --update`, and read back from a page.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { spawnSync } from 'node:child_process';
import { BINARY } from './support.js';

/** One of each element, with its knobs at these values. */
export const chapter = ({ types = 7, pity = 'off', policy = 'max' } = {}) => `
<ashdeck-scenario name="dry" game="match3" games="3000"></ashdeck-scenario>
<p>With <ashdeck-knob id="types" for="dry" field="rules.types" min="4" max="9">${types}</ashdeck-knob> colours,
pity <ashdeck-knob id="pity" for="dry" field="rules.pity.enabled">${pity}</ashdeck-knob> and the
<ashdeck-knob id="policy" for="dry" field="rules.policy">${policy}</ashdeck-knob> bot, a game loses
<ashdeck-number id="lost" for="dry" measure="deadlockMoves.mean"><b>0.00</b></ashdeck-number> moves, and all score
<ashdeck-number for="dry" measure="score.sum">1,000</ashdeck-number>. The first scores
<ashdeck-number for="dry" measure="digest.playerHp">0</ashdeck-number>.
<ashdeck-claim for="dry" measure="deadlockMoves.mean" between="1..24">Deadlock costs a move or more.</ashdeck-claim>
The default scores <ashdeck-number id="fixed" game="match3" measure="digest.playerHp">0</ashdeck-number>.</p>
<ashdeck-table for="dry" vary="params.targetScore=500,1000" measure="won.mean movesUsed.mean">
<table><tr><th>&lt;Target&gt;</th><th>Won</th><th>Moves</th></tr><tr><td></td><td>0.0%</td><td>0.0</td></tr></table>
</ashdeck-table>
<ashdeck-chart for="dry" vary="rules.rows=6..8" measure="score" title="Mine"><img src="sweep.svg" alt="Score"></ashdeck-chart>
<ashdeck-chart for="dry" study="rhythm" games="300"><img src="study.svg" alt="Rhythm"></ashdeck-chart>
<ashdeck-table for="dry" study="rhythm" games="300"></ashdeck-table>`;

/** Writes `body` as a page in `folder`, with all that `check --update` fills in, and returns its path. */
export function updatedPage(folder, body, script = 'ashdeck/ashdeck.js') {
  const path = join(folder, 'chapter.html');
  mkdirSync(folder, { recursive: true });
  const head = `<meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>A chapter</title>`;
  writeFileSync(path, `<!doctype html><html lang="en">${head}<script src="${script}" defer></script><body>${body}`);
  const { status, stdout, stderr } = spawnSync(BINARY, ['check', '--update', path], { encoding: 'utf8' });
  // A claim may be false for these values.
  if (status !== 0 && !stdout.includes('claimed')) throw new Error(stderr);
  return path;
}

/** Runs in a page: what each number and table says. With `html`, what they say in that text instead. */
export function printedIn(html) {
  const root = html ? new DOMParser().parseFromString(html, 'text/html') : document;
  return [...root.querySelectorAll('ashdeck-number, ashdeck-table :is(th, td)')].map((cell) => cell.textContent.trim());
}

/** What a page shows once no figure is busy, and what `check --update` writes for the same values. */
export async function shownAndWritten(page, folder, values) {
  const html = readFileSync(updatedPage(folder, chapter(values)), 'utf8');
  await page.waitForFunction(() => !document.querySelector('[aria-busy]'));
  const charts = await page.evaluate(() =>
    [...document.querySelectorAll('ashdeck-chart img')].map(({ src }) =>
      decodeURIComponent(src.slice(src.indexOf(',') + 1)),
    ),
  );
  const files = ['sweep.svg', 'study.svg'].map((name) => readFileSync(join(folder, name), 'utf8'));
  return [
    { texts: await page.evaluate(printedIn), charts },
    { texts: await page.evaluate(printedIn, html), charts: files },
  ];
}
