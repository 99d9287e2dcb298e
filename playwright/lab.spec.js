// The Lab panel against the command line.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { BINARY, ashdeck, downloaded, expect, gameIds, open, saved, test } from './support.js';

async function ask(page, kind, entries) {
  if (!(await page.locator('#lab-run').isVisible())) await page.click('#tab-lab');
  await page.click(`#lab-${kind}`);
  for (const [name, value] of Object.entries(entries)) {
    const input = page.locator(`#panel-lab [name="${name}"]`);
    await (['first', 'second', 'metric', 'field', 'series'].includes(name)
      ? input.selectOption(value)
      : input.fill(value));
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
    games: '777',
  });
  const native = (format) =>
    ashdeck(
      'sweep',
      'match3',
      '--games',
      '777',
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
  await expect(page.locator('#lab-findings img')).toHaveCount(4);
  const chart = info.outputPath('native.svg');
  ashdeck(...'sweep match3 --games 777 --vary rules.types=4..6 --vary rules.policy=max,first --svg'.split(' '), chart);
  expect(String(await exported(page, info, 'svg'))).toBe(readFileSync(chart, 'utf8'));

  await page.locator('[name=metric]').selectOption('maxChain');
  const longest = Math.max(...JSON.parse(native('json')).rows.map((row) => row.metrics.maxChain.max));
  await page.getByRole('button', { name: `Highest ${longest}:` }).click();
  await expect.poll(() => page.evaluate(() => __ashdeck.snapshot().maxChain)).toBe(longest);
});

test('audit and tune equal the native ones', async ({ page }, info) => {
  await open(page, 'match3');
  await ask(page, 'audit', { games: '1..60' });
  expect(JSON.parse(await exported(page, info, 'json'))).toEqual(
    JSON.parse(ashdeck('audit', 'match3', '--seeds', '1..60', '--format', 'json')),
  );
  await ask(page, 'tune', { first: 'params.targetScore', metric: 'won', target: '60%', games: '500' });
  const native = ashdeck(
    'tune',
    'match3',
    '--vary',
    'params.targetScore',
    '--metric',
    'won',
    '--target',
    '60%',
    '--games',
    '500',
    '--format',
    'json',
  );
  expect(JSON.parse(await exported(page, info, 'json'))).toEqual(JSON.parse(native));
});

test('a long sweep shows progress, leaves the board playable, and only Cancel ends it', async ({ page }) => {
  await open(page, 'match3');
  await ask(page, 'sweep', { games: '2000000000' });
  await expect.poll(() => page.locator('progress').evaluate((bar) => bar.value)).toBeGreaterThan(0);
  await page.click('#moves summary');
  await page.click('#moves button');
  expect((await saved(page)).ops).toHaveLength(1);
  await page.click('#lab-audit');
  await page.click('#language');
  const done = await page.locator('progress').evaluate((bar) => bar.value);
  await expect.poll(() => page.locator('progress').evaluate((bar) => bar.value)).toBeGreaterThan(done);
  await page.click('#language');
  await page.click('#lab-cancel');
  await ask(page, 'sweep', { first: 'rules.types', 'first-values': '1..4' });
  await expect(page.locator('#lab-problem')).toHaveText('rules.types: expected a whole number from 3 to 16, found 1');
  await ask(page, 'sweep', { 'first-values': '4,5', games: '10' });
  await expect(page.locator('#lab-findings')).toContainText('10 games drawn at random');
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

for (const [study, entries, options] of [
  ['complexity', { games: '7' }, []],
  [
    'curve',
    { games: '60', variants: '{"a": {"params.moveCount": 40}}', policies: 'max,first' },
    ['variants', 'policies'],
  ],
  ['phase', { games: '40', field: 'params.targetScore' }, ['field']],
  ['rhythm', { games: '40', series: 'chain' }, ['series']],
]) {
  test(`the ${study} study takes its options from the form and equals the native one`, async ({ page }, info) => {
    await open(page, 'match3');
    await ask(page, study, entries);
    const given = options.flatMap((name) => ['--option', `${name}=${entries[name]}`]);
    const native = ashdeck('study', study, 'match3', '--games', entries.games, ...given, '--format', 'json');
    expect(JSON.parse(await exported(page, info, 'json'))).toEqual(JSON.parse(native));
    await expect(page.locator('#lab-findings img').first()).toBeVisible();
  });
}

async function setField(page, path, value) {
  await page.click('#tab-spec');
  await page.fill(`#panel-spec [name="${path}"]`, value);
  await page.keyboard.press('Enter');
  await page.click('#tab-lab');
}

test('Tune opens on a question that works, marks a stale answer, and applies it over later edits', async ({ page }) => {
  await open(page, 'match3');
  await page.click('#tab-lab');
  await page.click('#lab-tune');
  await expect(page.locator('[name=target]')).toHaveValue('60%', { timeout: 120_000 });
  await page.click('#lab-run');
  await expect(page.locator('#lab-findings')).toContainText('to 60%, within 5 points', { timeout: 120_000 });
  await expect(page.locator('#lab-stale')).toBeHidden();
  const [, tuned] = /= (\d+) brings/.exec(await page.textContent('#lab-findings'));
  await setField(page, 'rules.types', '6');
  await expect(page.locator('#lab-stale')).toContainText('→ 6');
  await page.getByRole('button', { name: 'Use these values' }).click();
  await expect.poll(async () => (await saved(page)).spec.params.targetScore).toBe(Number(tuned));
  expect((await saved(page)).spec.rules.types).toBe(6);
});

test('a few games confirm nothing and offer nothing to apply', async ({ page }) => {
  await open(page, 'match3');
  for (const games of ['1', '1..5']) {
    await ask(page, 'tune', { first: 'params.targetScore', metric: 'won', target: '0.6', games });
    await expect(page.locator('#lab-findings')).toContainText(games === '1' ? '1 game drawn' : 'seeds 1..5');
    await expect(page.locator('#lab-findings')).toContainText('too few games');
    await expect(page.locator('#lab-findings button')).toHaveCount(0);
  }
});

test('forms and findings survive a change of language and a reload', async ({ page }) => {
  await open(page, 'match3');
  await page.click('#tab-lab');
  await page.click('#lab-curve');
  await page.fill('[name=targets]', '70%,6');
  await ask(page, 'sweep', { first: 'rules.types', 'first-values': '4,7', metric: 'won', games: '40' });
  await expect(page.locator('#lab-findings')).toContainText('40 games');
  for (const disturb of [() => page.click('#language'), () => page.reload()]) {
    await disturb();
    await expect(page.locator('#lab-findings')).toContainText('40 局');
    const values = await page.locator('#panel-lab [name]').evaluateAll((all) => all.map((input) => input.value));
    expect(values).toEqual(['rules.types', '4,7', '', '', '40', 'won']);
  }
  await page.click('#lab-curve');
  await page.reload();
  await expect(page.locator('[name=targets]')).toHaveValue('70%,6');
});

for (const id of gameIds()) {
  test(`${id}: a page sweep equals the native one`, async ({ page }, info) => {
    await open(page, id, '?panels=lab');
    await ask(page, 'sweep', { games: '5' });
    expect(JSON.parse(await exported(page, info, 'json'))).toEqual(
      JSON.parse(ashdeck('sweep', id, '--games', '5', '--format', 'json')),
    );
  });
}
