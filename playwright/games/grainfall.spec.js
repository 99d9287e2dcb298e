import { readFileSync } from 'node:fs';
import { PHONE, finger, regionSpots } from '../reader.js';
import {
  ashdeck,
  chooseFile,
  clickRegion,
  control,
  downloaded,
  expect,
  expectNativeAgrees,
  idle,
  open,
  ready,
  saved,
  test,
} from '../support.js';

const KEYS = { cw: 'ArrowRight', ccw: 'ArrowLeft', flip: 'Space' };
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const snapshot = (page) => page.evaluate(() => __ashdeck.snapshot());
const stars = (page) => page.locator('#aside dd').first();

async function winByKeys(page) {
  for (const op of ashdeck('grainfall', 'solve', await saved(page)).split(',')) await page.keyboard.press(KEYS[op]);
  await expect(page.locator('#status')).toContainText('Won!');
}

test('grainfall: a win by keys reaches another tab, a reload and an export', async ({ page, context }, info) => {
  await open(page, 'grainfall');
  const other = await context.newPage();
  await open(other, 'grainfall');
  await winByKeys(page);
  await expectNativeAgrees(page);
  await expect(stars(other)).toHaveText('3 / 171');
  await page.reload();
  await ready(page);
  await expect(page.locator('#status')).toContainText('Won!');
  await open(page, 'grainfall');
  expect((await snapshot(page)).rows).toEqual(['#.#.R', '....#', '.##..', '...#.', 'r..##']);
  await page.getByText('Settings', { exact: true }).click();
  const file = await downloaded(page, control(page, '@export'), info.outputPath('progress.json'));
  await page.evaluate(() => [localStorage, sessionStorage].forEach((storage) => storage.clear()));
  await open(page, 'grainfall');
  await expect(stars(page)).toHaveText('0 / 171');
  await page.getByText('Settings', { exact: true }).click();
  await chooseFile(page, control(page, '@choose file'), 'progress.json', readFileSync(file));
  await expect(stars(page)).toHaveText('3 / 171');
});

test('grainfall: a workshop level travels by its share code to a second page', async ({ page, browser }) => {
  await open(page, 'grainfall');
  await press(page, 'Workshop');
  await clickRegion(page, '@brush 10');
  await page.locator('#board').click({ position: { x: 40, y: 40 } });
  await expect(page.locator('#status')).toContainText(/the bot that repeats “.+” wins/);
  const code = await page.locator('#aside pre').textContent();
  await press(page, 'Play it');
  const { rows } = await snapshot(page);
  expect(rows.join('')).toContain('o');

  const friend = await browser.newPage({ locale: 'en-US', reducedMotion: 'reduce' });
  await open(friend, 'grainfall');
  await press(friend, 'Workshop');
  const paste = async (text) => {
    await friend.getByRole('textbox', { name: 'Share code' }).fill(text);
    await press(friend, 'Open');
  };
  const draft = await friend.locator('#aside pre').textContent();
  await paste(`Try mine: ${code.replace(/.{9}/g, '$& ')}.`);
  await press(friend, 'Play it');
  expect((await snapshot(friend)).rows).toEqual(rows);
  await winByKeys(friend);
  await friend.keyboard.press('Enter');
  await press(friend, 'My draft');
  await expect(friend.locator('#aside pre')).toHaveText(draft);
  await friend.close();
});

test('grainfall: the daily is the native one, and the self-test passes in a worker', async ({ page }) => {
  await page.clock.setFixedTime(new Date(2026, 0, 5, 12));
  await open(page, 'grainfall');
  await press(page, 'Daily');
  await idle(page);
  const native = JSON.parse(ashdeck('grainfall', 'generate', '--daily', '2026-01-05'));
  expect((await snapshot(page)).rows).toEqual(native.params.level);
  await page.keyboard.press('Shift');
  await page.keyboard.press('Shift');
  await expect(page.getByRole('textbox', { name: 'Console' })).toBeFocused();
  await page.keyboard.type('selftest');
  await page.keyboard.press('Enter');
  await idle(page);
  await expect(page.locator('#controls pre')).toHaveText('Self-test passed');
});

test('grainfall: progress and a draft that the first release stored still open', async ({ page }) => {
  const draft = 'GFL1:30090100002062JHZFV';
  const progress = { grainfallProgress: 1, stars: { '1-1': 3, '1-2': 1 }, climb: '', earned: 5, opened: 2, current: 2 };
  await page.addInitScript((stored) => Object.assign(localStorage, stored), {
    'ashdeck:grainfall.progress': JSON.stringify(progress),
    'ashdeck:grainfall.draft': draft,
  });
  await open(page, 'grainfall');
  await expect(stars(page)).toHaveText('4 / 171');
  expect(ashdeck('grainfall', 'solve', await saved(page))).toBe(ashdeck('grainfall', 'solve', '1-3'));
  await press(page, 'Workshop');
  await expect(page.locator('#aside pre')).toHaveText(draft);
});

test('grainfall: with storage blocked, stars stay marked unsaved and the page asks before leaving', async ({
  page,
}) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException('blocked', 'SecurityError');
    };
    for (const name of ['localStorage', 'sessionStorage']) Object.defineProperty(window, name, { get });
  });
  await open(page, 'grainfall');
  for (const _ of ['1-1', '1-2']) {
    await winByKeys(page);
    await page.keyboard.press('Enter');
  }
  await page.keyboard.press('Space');
  await expect(page.locator('#unsaved')).toBeVisible();
  await expect(page.locator('#aside dl > div').first()).toHaveText('Stars (not saved)6 / 171');
  await expect(control(page, '@export').first()).toBeVisible();
  const asked = page.waitForEvent('dialog');
  await page.close({ runBeforeUnload: true });
  const dialog = await asked;
  expect(dialog.type()).toBe('beforeunload');
  await dialog.dismiss();
});

test.describe('on a phone', () => {
  test.use(PHONE);
  const spot = async (page, name) => (await regionSpots(page)).find(({ action }) => action.startsWith(name));

  test('grainfall: a swipe sideways turns or paints, and one upward only scrolls', async ({ page }) => {
    await open(page, 'grainfall');
    const hand = await finger(page);
    async function scrollFrom(name) {
      await page.evaluate(() => scrollTo(0, 0));
      await hand.swipe(await spot(page, name), 4, -120);
      await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(20);
    }
    await scrollFrom('@swipe');
    await hand.swipe(await spot(page, '@swipe'), 90, 0);
    expect((await saved(page)).ops).toEqual(['cw']);

    await control(page, '@workshop').tap();
    const code = page.locator('#aside pre');
    const before = await code.textContent();
    await scrollFrom('@paint');
    await expect(code).toHaveText(before);
    await hand.swipe(await spot(page, '@paint'), -120, 0);
    await expect(code).not.toHaveText(before);
  });

  test('grainfall: a bad code’s message is in view, even from a box at the foot of the screen', async ({ page }) => {
    await open(page, 'grainfall');
    await control(page, '@workshop').tap();
    const box = control(page, '@import code');
    await box.getByRole('textbox').fill('GFL1:600A');
    await box.evaluate((element) => element.scrollIntoView({ block: 'end' }));
    await box.getByRole('button').tap();
    await expect(page.getByText('分享码已损坏')).toBeInViewport({ ratio: 1 });
  });
});
