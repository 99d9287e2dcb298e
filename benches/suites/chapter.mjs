// A chapter with 30 live elements, while a reader drags its knob.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { SITE } from '../harness.mjs';

const METRICS = ['score', 'won', 'maxChain', 'totalCleared', 'movesUsed', 'deadlockMoves'];
const numbers = METRICS.flatMap((metric) =>
  ['mean', 'median', 'max', 'sum'].map(
    (statistic) => `<ashdeck-number for="s" measure="${metric}.${statistic}">0.00</ashdeck-number>`,
  ),
);
const CHAPTER = `<!doctype html><html lang="en"><meta charset="utf-8"><script src="ashdeck.js" defer></script>
<ashdeck-scenario name="s" game="match3" games="20000" set='{"rules.pity.enabled": false}'></ashdeck-scenario>
<p><ashdeck-knob for="s" field="params.moveCount" min="10" max="60">10</ashdeck-knob> moves: ${numbers.join(', ')}.
<ashdeck-claim for="s" measure="won.mean" between="0..0.5">Most games are lost.</ashdeck-claim></p>
<ashdeck-table for="s" vary="rules.types=4..8" measure="score.mean won.mean"></ashdeck-table>
<ashdeck-table for="s" vary="rules.rows=6..9" measure="score.mean"></ashdeck-table>
<ashdeck-chart for="s" vary="rules.types=4..8" measure="score"><img src="chapter-1.svg" alt=""></ashdeck-chart>
<ashdeck-chart for="s" measure="score"><img src="chapter-2.svg" alt=""></ashdeck-chart>
<ashdeck-chart for="s" study="rhythm" games="400"><img src="chapter-3.svg" alt=""></ashdeck-chart>
<div style="height: 3000px"></div><ashdeck-prototype for="s"></ashdeck-prototype>`;

/** Runs in the page, and notes how long each move of the knob waits for a number, and how long the thread is held. */
function watch() {
  /** @type {{ waits: number[], longestTask: number }} */
  const seen = { waits: [], longestTask: 0 };
  /** @type {(selector: string, note: () => void) => void} */
  const onChange = (selector, note) =>
    new MutationObserver(note).observe(document.querySelectorAll(selector)[0], { childList: true });
  let movedAt = 0;
  onChange('ashdeck-knob', () => (movedAt ||= performance.now()));
  onChange('ashdeck-number', () => {
    if (movedAt) seen.waits.push(performance.now() - movedAt);
    movedAt = 0;
  });
  // The gap between two timers is at least as long as any task between them.
  let last = performance.now();
  setInterval(() => {
    seen.longestTask = Math.max(seen.longestTask, performance.now() - last);
    last = performance.now();
  });
  return seen;
}

/** @param {import('../harness.mjs').Bench} bench */
export default async function chapter(bench) {
  const path = join(SITE, 'chapter.html');
  writeFileSync(path, CHAPTER);
  bench.native(['check', '--update', path]);
  const page = await bench.browser.newPage({ viewport: { width: 1200, height: 900 } });
  /** @type {string[]} */
  const loaded = [];
  page.on('request', (request) => void (/match3\.(kernel|html)/.test(request.url()) && loaded.push(request.url())));
  await page.goto(pathToFileURL(path).href, { waitUntil: 'networkidle' });
  assert.equal(await page.locator('[for=s]:not(ashdeck-knob, ashdeck-prototype)').count(), 30);
  await bench.quantity({
    what: 'A chapter of 30 live elements: kernels loaded before a knob or a board needs one',
    atMost: 0,
    unit: '',
    measure: () => loaded.length,
    rounds: 1,
  });

  const knob = page.locator('ashdeck-knob');
  const settled = () => page.waitForFunction('!document.querySelector("[aria-busy]")');
  await knob.press('ArrowUp');
  await settled();
  const seen = await page.evaluateHandle(watch);
  await bench.quantity({
    what: 'From a move of its knob to the first rough value',
    atMost: 100,
    unit: ' ms',
    async measure() {
      await knob.press('ArrowUp');
      await settled();
      return seen.evaluate(({ waits }) => waits[waits.length - 1]);
    },
  });
  let direction = -1;
  await bench.quantity({
    what: 'The longest pause of its main thread during a drag of two seconds',
    atMost: 50,
    unit: ' ms',
    async measure() {
      await knob.hover({ position: { x: 5, y: 5 } });
      const { x, y } = (await knob.boundingBox()) ?? assert.fail('the knob is not on show');
      await seen.evaluate((own) => (own.longestTask = 0));
      await page.mouse.down();
      direction = -direction;
      for (let step = 1; step <= 100; step++) {
        await page.mouse.move(x + 5 + 2 * direction * step, y + 5);
        await page.waitForTimeout(16);
      }
      await page.mouse.up();
      const longest = await seen.evaluate(({ longestTask }) => longestTask);
      await settled();
      return longest;
    },
  });
}
