// Numbers in prose, in a host page under the documented policy.
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { frameOf, serveSite } from './host.js';
import { chapter, printedIn, shownAndWritten, updatedPage } from './prose.js';
import { PHONE, finger, playMoves } from './reader.js';
import { SITE, ashdeck, expect, open, saved, test } from './support.js';

async function read(page, info, body = chapter(), files = {}) {
  const folder = info.outputPath('book');
  for (const [name, text] of Object.entries(files))
    writeFileSync(`${dirname(updatedPage(folder, chapter()))}/${name}`, text);
  const html = readFileSync(updatedPage(folder, body), 'utf8');
  const { url, requests } = await serveSite(folder, { 'chapter.html': html }, { withKnobs: true });
  await page.goto(`${url}chapter.html`);
  await page.waitForFunction(() => customElements.get('ashdeck-knob'));
  return requests;
}

const settled = (page) => expect(page.locator('[aria-busy]')).toHaveCount(0);
const middleOf = async (locator) => {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
};

test('after a knob moves, each element settles on what check --update writes', async ({ page }, info) => {
  const requests = await read(page, info);
  const printed = await page.evaluate(printedIn);
  expect([requests.filter((name) => name.includes('kernel')), page.workers().length]).toEqual([[], 0]);

  await page.evaluate(() => {
    globalThis.roughs = new Set();
    const lost = document.getElementById('lost');
    const note = () => lost.ariaBusy && globalThis.roughs.add(lost.textContent);
    new MutationObserver(note).observe(lost, { childList: true, characterData: true, subtree: true });
  });
  await page.focus('#types');
  await page.keyboard.press('ArrowUp');
  await expect.poll(() => page.evaluate(printedIn)).not.toEqual(printed);
  await page.click('#policy');
  await expect(page.locator('#policy')).not.toHaveText('max');
  const policy = await page.locator('#policy').textContent();
  const [shown, written] = await shownAndWritten(page, info.outputPath('b'), { types: 8, policy });
  expect(shown).toEqual(written);
  expect(await page.evaluate(() => globalThis.roughs.size)).toBeGreaterThan(0);
  await expect(page.locator('#lost b')).toHaveCount(1);
  expect(requests.filter((name) => name.includes('kernel'))).toEqual(['ashdeck/match3.kernel.js']);
  expect(page.workers().length).toBeLessThanOrEqual(1 + (await page.evaluate(() => navigator.hardwareConcurrency)));

  await expect(page.locator('ashdeck-claim')).not.toHaveAttribute('data-false');
  await page.click('#pity');
  await expect(page.locator('ashdeck-claim')).toContainText('not true with these settings');

  await page.getByRole('button', { name: 'Reset' }).click();
  await settled(page);
  expect(await page.evaluate(printedIn)).toEqual(printed);
  await expect(page.locator('ashdeck-knob')).toHaveText(['7', 'off', 'max']);
  await expect(page.locator('ashdeck-chart img').first()).toHaveAttribute('src', 'sweep.svg');
  await expect(page.locator('ashdeck-claim[data-false], #ashdeck-reset')).toHaveCount(0);
});

test('a late answer never overwrites a newer one, and a reload keeps the knob', async ({ page }, info) => {
  await read(page, info);
  await page.focus('#types');
  for (const [index, key] of ['Home', 'End', 'ArrowLeft', 'Home', 'ArrowRight', 'ArrowUp'].entries()) {
    await page.keyboard.press(key);
    await page.waitForTimeout([400, 0, 150, 30, 200, 0][index]);
  }
  const [shown, written] = await shownAndWritten(page, info.outputPath('six'), { types: 6 });
  expect(shown).toEqual(written);
  await page.reload();
  await expect(page.locator('#types')).toHaveText('6');
  await settled(page);
  expect(await page.evaluate(printedIn)).toEqual(written.texts);
});

test('a knob takes typing, refuses what is out of range, and is accessible', async ({ page }, info) => {
  await read(page, info);
  const [knob, box] = [page.locator('#types'), page.getByRole('spinbutton', { name: 'rules.types' })];
  for (const [typed, text] of [
    ['40', '7'],
    ['', '7'],
    ['５', '5'],
  ]) {
    await knob.click();
    await box.fill(typed);
    await box.press('Enter');
    await expect(box).toHaveValue(text);
    await expect(knob.getByRole('alert')).toBeVisible({ visible: text === '7' });
  }
  await expect(box).toHaveAttribute('aria-valuenow', '5');
  await settled(page);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run());
  expect(violations.filter(({ impact }) => ['serious', 'critical'].includes(impact)).map(({ id }) => id)).toEqual([]);
});

test('knobs that are invalid together give the reason, and the last good values stay', async ({ page }, info) => {
  await read(
    page,
    info,
    `<ashdeck-scenario name="s" game="dungeon" games="500"></ashdeck-scenario>
     From <ashdeck-knob id="least" for="s" field="rules.rooms.min" min="3" max="9">6</ashdeck-knob> to
     <ashdeck-knob id="most" for="s" field="rules.rooms.max">9</ashdeck-knob> rooms cover
     <ashdeck-number for="s" measure="roomArea.mean">0.0</ashdeck-number>`,
  );
  const press = async (knob, key) => {
    const before = await page.locator(knob).textContent();
    await page.press(knob, key);
    await expect.poll(() => page.locator(knob).textContent()).not.toBe(before);
    await settled(page);
    return page.locator('ashdeck-number').textContent();
  };
  const printed = await page.locator('ashdeck-number').textContent();
  const good = await press('#least', 'End');
  expect(good).not.toBe(printed);
  expect(await press('#most', 'ArrowDown')).toBe(good);
  await expect(page.locator('#most').getByRole('alert')).toContainText('rules.rooms');
  expect(await press('#least', 'ArrowDown')).not.toBe(good);
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('a number’s interval and sample are a hover away', async ({ page }, info) => {
  await read(page, info);
  await page.hover('#lost');
  const sweep = ['sweep', 'match3', '--set', 'rules.types=7', '--set', 'rules.pity.enabled=false', '--games', 3000];
  const [low, high] = JSON.parse(ashdeck(...sweep, '--format', 'json')).rows[0].metrics.deadlockMoves.interval;
  await expect(page.getByRole('tooltip')).toContainText(
    `95% interval ${low.toFixed(3)} to ${high.toFixed(3)}; 3000 games`,
  );
  await page.hover('#fixed');
  await expect(page.getByRole('tooltip')).toContainText('exact result of one game');
});

test('a board follows, from a spec that names no game, and keeps a game that was begun', async ({ page }, info) => {
  await read(
    page,
    info,
    `<ashdeck-scenario name="s" spec="mine.json"></ashdeck-scenario>
     <ashdeck-knob for="s" field="rules.types" min="4" max="9">6</ashdeck-knob>
     <ashdeck-prototype for="s" set='{"rules.cols": 6}'></ashdeck-prototype>`,
    { 'mine.json': '// mine\n{"rules": {"types": 4, "rows": 5}}' },
  );
  const frame = await frameOf(page.locator('ashdeck-prototype'));
  expect((await saved(frame)).spec.rules).toMatchObject({ types: 6, rows: 5, cols: 6 });
  await playMoves(frame, 2);
  await page.press('ashdeck-knob', 'ArrowUp');
  await expect.poll(() => saved(frame)).toMatchObject({ spec: { rules: { types: 7, rows: 5, cols: 6 } }, ops: [] });
  await frame.click('#take-offer');
  expect((await saved(frame)).ops).toHaveLength(2);
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('a drag across turns a knob without moving the line, and a swipe up scrolls', async ({ page }, info) => {
    const knob = '<ashdeck-knob for="dry" field="params.moveCount" min="1" max="120">24</ashdeck-knob>';
    await read(page, info, `${'<p>Text.</p>'.repeat(9)}<p>In ${knob} <span id="after">moves</span></p>${chapter()}`);
    const [hand, first, after] = [await finger(page), page.locator('ashdeck-knob').first(), page.locator('#after')];
    const before = await after.boundingBox();
    await hand.swipe(await middleOf(first), 300, 6);
    await expect(first).toHaveText('120');
    expect(await after.boundingBox()).toEqual(before);
    await hand.swipe(await middleOf(first), 3, -150);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(100);
    await expect(first).toHaveText('120');
    await hand.tap(await middleOf(page.locator('#lost')));
    await expect(page.getByRole('tooltip')).toBeInViewport({ ratio: 1 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
  });
});

test('knobs work from file://', async ({ page }, info) => {
  const script = pathToFileURL(`${SITE}/ashdeck.js`).href;
  await page.goto(pathToFileURL(updatedPage(info.outputPath('book'), chapter(), script)).href);
  await page.press('#types', 'End');
  const [shown, written] = await shownAndWritten(page, info.outputPath('nine'), { types: 9 });
  expect(shown).toEqual(written);
});

test('the Lab copies its result as elements that check accepts', async ({ page, context }, info) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await open(page, 'match3', '?preset=fair');
  await page.click('#tab-lab');
  const copied = [];
  for (const [question, kinds] of [
    ['sweep', ['table', 'chart']],
    ['rhythm', ['table', 'chart']],
    ['sweep', ['number']],
  ]) {
    await page.click(`#lab-${question}`);
    if (kinds[0] === 'number') await page.locator('#panel-lab select').first().selectOption('');
    await page.click('#lab-run');
    await settled(page);
    for (const kind of kinds) {
      await page.click(`#lab-copy-${kind}`);
      copied.push(await page.evaluate(() => navigator.clipboard.readText()));
    }
  }
  const path = info.outputPath('chapter.md');
  writeFileSync(path, copied.join('\n\n'));
  const changes = ashdeck('check', '--update', path).split('\n');
  expect(changes).toEqual([
    expect.stringContaining('chapter-1.svg'),
    expect.stringContaining('chapter-2.svg'),
    '5 passed, 0 failed',
  ]);
});
