// Nothing that a reader made is lost: to a reload, to a later visit, to their own act or to a full store.
import { readFileSync } from 'node:fs';
import { place, playMoves } from './reader.js';
import { ashdeck, chooseFile, expect, gameIds, idle, open, pageUrl, ready, saved, test } from './support.js';

const stored = (page) => page.evaluate(() => ({ ...localStorage, ...sessionStorage }));
const placesIn = (store) => Object.keys(store).filter((key) => key.startsWith('ashdeck:place'));

async function reload(page) {
  await page.reload();
  await ready(page);
}

for (const id of gameIds()) {
  test(`${id}: a reload and Back return to the reader’s place, and a later visit offers it`, async ({ page }) => {
    await open(page, id);
    const start = await saved(page);
    await playMoves(page, 3);
    for (const control of ['#language', '#theme', '#tab-log']) await page.click(control);
    const left = await place(page);
    expect(left.save.ops.length).toBeGreaterThan(0);

    await reload(page);
    expect(await place(page)).toEqual(left);
    await expect(page.locator('html')).toHaveAttribute('lang', 'zh-CN');
    await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
    await expect(page.locator('#panel-log')).toBeVisible();

    await page.click('#gallery');
    await page.waitForURL(/index\.html/);
    await page.goBack();
    await ready(page);
    expect(await place(page)).toEqual(left);

    const later = await page.context().newPage();
    await open(later, id);
    // A log that the game itself stores is already on show.
    if (JSON.stringify(await place(later)) === JSON.stringify(left)) return;
    expect((await saved(later)).spec).toEqual(start.spec);
    await later.click('#take-offer');
    expect((await place(later)).save).toEqual(left.save);
  });

  test(`${id}: a new game and an edit can be undone, after a reload too`, async ({ page }) => {
    await open(page, id);
    await playMoves(page, 2);
    const { save } = await place(page);
    await page.click('#tab-spec');
    if (await page.locator('#veil').isVisible()) {
      await page.click('#unveil');
      await page.click('dialog .primary');
    }
    await page.fill('[name=seed]', '4321');
    await page.press('[name=seed]', 'Enter');
    expect(await saved(page)).toMatchObject({ spec: { seed: 4321 }, ops: [] });
    await page.click('#take-offer');
    expect((await place(page)).save).toEqual(save);
    if (!(await page.locator('#reseed').isVisible())) return;
    await page.click('#reseed');
    await expect(page.locator('#offer')).toBeVisible();
    await reload(page);
    await idle(page);
    expect((await place(page)).save).not.toEqual(save);
    await page.evaluate(() => __ashdeckInternals.session.send({ kind: 'putBack' }));
    expect((await place(page)).save).toEqual(save);
  });

  test(`${id}: scripts store nothing, and blocked storage is said for as long as work is unsaved`, async ({ page }) => {
    await open(page, id, '?panels=none');
    await idle(page);
    const before = await stored(page);
    await page.evaluate(() => {
      __ashdeck.run();
      __ashdeck.run([]);
      __ashdeck.step(__ashdeck.legal()[0]);
      __ashdeck.restore(__ashdeck.save());
      __ashdeck.undo();
    });
    await idle(page);
    expect(await stored(page)).toEqual(before);

    await page.addInitScript(() => {
      const refuse = () => {
        throw new DOMException('denied', 'SecurityError');
      };
      for (const name of ['localStorage', 'sessionStorage']) Object.defineProperty(globalThis, name, { get: refuse });
    });
    await reload(page);
    await page.click('#theme');
    for (const moves of [1, 2]) {
      await playMoves(page, moves);
      await expect(page.locator('#unsaved')).toBeVisible();
    }
    const asked = page.waitForEvent('dialog');
    await page.close({ runBeforeUnload: true });
    expect((await asked).type()).toBe('beforeunload');
    await (await asked).accept();
  });
}

test('Open, Defaults, a preset and Autoplay at the end leave a way back', async ({ page }) => {
  await open(page, 'match3');
  await page.click('#tab-spec');
  await page.locator('[data-path="rules.types"] [type=range]').fill('6');
  await playMoves(page, 2);
  const mine = await place(page);
  for (const act of [
    () => chooseFile(page, page.locator('#open'), 'other.json', '{"rules": {"rows": 5}}'),
    () => page.click('#defaults'),
    () => page.selectOption('#preset', 'fair'),
  ]) {
    await act();
    await expect.poll(() => place(page)).not.toEqual(mine);
    await expect(page.locator('#offer')).toBeInViewport();
    await page.click('#take-offer');
    expect(await place(page)).toEqual(mine);
  }
  await playMoves(page, 22);
  const finished = await place(page);
  await page.click('#autoplay');
  await page.click('#take-offer');
  await idle(page);
  expect((await place(page)).save).toEqual(finished.save);
});

test('a space in the JSON and a refused swap cost nothing', async ({ page }) => {
  await open(page, 'match3');
  await playMoves(page, 2);
  await page.click('#undo');
  const before = await place(page);
  await page.evaluate(() => __ashdeckInternals.session.send({ kind: 'move', op: 'swap 0 48' }));
  await expect(page.locator('#notice')).not.toBeEmpty();
  await page.click('#tab-spec');
  await page.getByText('JSON', { exact: true }).click();
  await page.press('#spec-json', 'Space');
  expect(await place(page)).toEqual(before);
  await expect(page.locator('#redo')).toBeEnabled();
});

test('half-typed JSON outlives a reload', async ({ page }) => {
  await open(page, 'match3');
  await page.click('#tab-spec');
  await page.getByText('JSON', { exact: true }).click();
  await page.fill('#spec-json', '{"rules": {"rows":');
  await reload(page);
  await expect(page.locator('#spec-json')).toHaveValue('{"rules": {"rows":');
});

test('a link’s game is kept through a reload, and leaves the address with a new game', async ({ page }) => {
  await open(page, 'match3', `#${ashdeck('run', 'match3', '--ops', 'swap 9 10', '--link').split('#')[1]}`);
  await playMoves(page, 1);
  const moved = await place(page);
  await reload(page);
  expect(await place(page)).toEqual(moved);
  await page.click('#reseed');
  expect(page.url()).toBe(pageUrl('match3'));
  const dealt = await place(page);
  await reload(page);
  expect(await place(page)).toEqual(dealt);
});

test('a full store is said until there is room again', async ({ page }) => {
  await open(page, 'match3');
  await page.evaluate(() => {
    for (let [size, count] = [1 << 22, 0]; size >= 1;) {
      try {
        localStorage.setItem(`junk ${count++}`, 'x'.repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await playMoves(page, 2);
  await expect(page.locator('#unsaved')).toBeVisible();
  await page.evaluate(() => localStorage.clear());
  await playMoves(page, 1);
  await expect(page.locator('#unsaved')).toBeHidden();
  expect(placesIn(await page.evaluate(() => ({ ...localStorage })))).toHaveLength(1);
});

test('a damaged place is reported, and the page still plays', async ({ page }) => {
  await open(page, 'match3');
  await playMoves(page, 1);
  await page.evaluate(() => {
    for (const store of [localStorage, sessionStorage]) for (const key of Object.keys(store)) store[key] = '{"save":';
  });
  await reload(page);
  await expect(page.locator('#notice')).not.toBeEmpty();
  await playMoves(page, 1);
  expect((await saved(page)).ops).toHaveLength(1);
});

// The file holds what each format's first release stored. Add to it; never change it.
test('places of every format version open', async ({ page }) => {
  const text = readFileSync(new URL('../tests/formats/place-1.json', import.meta.url), 'utf8');
  await open(page, 'match3');
  await page.evaluate((text) => localStorage.setItem(`ashdeck:place ${location.pathname} `, text), text);
  await open(page, 'match3', '?again');
  await page.click('#take-offer');
  expect(await place(page)).toMatchObject({ step: 1, save: { ops: JSON.parse(text).save.ops } });
});
