// The Lab panel against the command line.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { BINARY, ashdeck, downloaded, expect, gameIds, open, saved, test } from './support.js';

async function ask(page, kind, entries) {
  if (!(await page.locator('#lab-run').isVisible())) await page.click('#tab-lab');
  await page.click(`#lab-${kind}`);
  for (const [name, value] of Object.entries(entries)) {
    const input = page.locator(`#panel-lab [name="${name}"]`);
    await (['first', 'second', 'metric'].includes(name) ? input.selectOption(value) : input.fill(value));
  }
  await page.click('#lab-run');
}

async function exported(page, info, format) {
  await expect(page.locator('#lab-cancel')).toBeHidden({ timeout: 120_000 });
  return readFileSync(await downloaded(page, page.locator(`#lab-${format}`), info.outputPath(`lab.${format}`)));
}

test('a two-field sweep equals the native one, exports, and loads an extreme', async ({ page }, info) => {
  await open(page, 'match3');
  await ask(page, 'sweep', {
    first: 'rules.types',
    'first-values': '4..6',
    second: 'rules.policy',
    'second-values': 'max,first',
    seeds: '1..777',
  });
  const native = (format) =>
    ashdeck(
      'sweep',
      'match3',
      '--seeds',
      '1..777',
      '--vary',
      'rules.types=4..6',
      '--vary',
      'rules.policy=max,first',
      '--format',
      format,
    );
  expect(JSON.parse(await exported(page, info, 'json'))).toEqual(JSON.parse(native('json')));
  expect(String(await exported(page, info, 'csv')).trimEnd()).toBe(native('csv'));
  const png = await exported(page, info, 'png');
  expect([png.toString('latin1', 1, 4), png.readUInt32BE(16)]).toEqual(['PNG', 1260]);
  await expect(page.locator('#lab-findings img')).toHaveCount(3);

  await page.locator('[name=metric]').selectOption('maxChain');
  const longest = Math.max(...JSON.parse(native('json')).rows.map((row) => row.metrics.maxChain.max));
  await page.getByRole('button', { name: `Highest ${longest}:` }).click();
  await expect.poll(() => page.evaluate(() => __ashdeck.snapshot().maxChain)).toBe(longest);
});

test('audit and tune equal the native ones', async ({ page }, info) => {
  await open(page, 'match3');
  await ask(page, 'audit', { seeds: '1..60' });
  expect(JSON.parse(await exported(page, info, 'json'))).toEqual(
    JSON.parse(ashdeck('audit', 'match3', '--seeds', '1..60', '--format', 'json')),
  );
  await ask(page, 'tune', { first: 'params.targetScore', metric: 'won', target: '60%', seeds: '1..500' });
  const native = ashdeck(
    'tune',
    'match3',
    '--vary',
    'params.targetScore',
    '--metric',
    'won',
    '--target',
    '60%',
    '--seeds',
    '1..500',
    '--format',
    'json',
  );
  expect(JSON.parse(await exported(page, info, 'json'))).toEqual(JSON.parse(native));
});

test('a long sweep shows progress, leaves the board playable, and can be cancelled', async ({ page }) => {
  await open(page, 'match3');
  await ask(page, 'sweep', { seeds: '1..2000000000' });
  await expect.poll(() => page.locator('progress').evaluate((bar) => bar.value)).toBeGreaterThan(0);
  await page.click('#moves summary');
  await page.click('#moves button');
  expect((await saved(page)).ops).toHaveLength(1);
  await page.click('#lab-cancel');
  await ask(page, 'sweep', { first: 'rules.types', 'first-values': '1..4' });
  await expect(page.locator('#lab-problem')).toHaveText('rules.types: expected a whole number from 3 to 16, found 1');
  await ask(page, 'sweep', { 'first-values': '4,5', seeds: '1..10' });
  await expect(page.locator('#lab-findings')).toContainText('10 games each');
});

test('diverge names the step and fields at which two games part, as the command does', async ({ page }, info) => {
  await open(page, 'match3');
  await page.click('#tab-lab');
  await page.click('#lab-diverge');
  for (const [side, last] of [
    ['A', 'swap 0 1'],
    ['B', 'swap 0 48,swap 0 2'],
  ]) {
    await page.evaluate((ops) => __ashdeck.run(ops), `swap 9 10,${last}`);
    await page.click(`#take-${side}`);
    writeFileSync(info.outputPath(side), await page.evaluate(() => __ashdeck.save()));
  }
  await page.click('#lab-run');
  const native = spawnSync(BINARY, ['diverge', info.outputPath('A'), info.outputPath('B'), '--format', 'json']);
  expect(native.status).toBe(1);
  expect(JSON.parse(await exported(page, info, 'json'))).toEqual(JSON.parse(native.stdout));
});

test('a study takes its options from the form and equals the native one', async ({ page }, info) => {
  await open(page, 'match3');
  await ask(page, 'complexity', { games: '7' });
  const native = ashdeck('study', 'complexity', 'match3', '--option', 'games=7', '--format', 'json');
  expect(JSON.parse(await exported(page, info, 'json'))).toEqual(JSON.parse(native));
});

for (const id of gameIds()) {
  test(`${id}: a page sweep equals the native one`, async ({ page }, info) => {
    await open(page, id, '?panels=lab');
    await ask(page, 'sweep', { seeds: '1..5' });
    expect(JSON.parse(await exported(page, info, 'json'))).toEqual(
      JSON.parse(ashdeck('sweep', id, '--seeds', '1..5', '--format', 'json')),
    );
  });
}
