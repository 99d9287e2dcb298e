import { readFileSync } from 'node:fs';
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
  test,
} from '../support.js';

const KEYS = { cw: 'ArrowRight', ccw: 'ArrowLeft', flip: 'Space' };
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const snapshot = (page) => page.evaluate(() => __ashdeck.snapshot());
const stars = (page) => page.locator('#aside dd').first();

async function winByKeys(page) {
  const save = JSON.parse(await page.evaluate(() => __ashdeck.save()));
  for (const op of ashdeck('grainfall', 'solve', save).split(',')) await page.keyboard.press(KEYS[op]);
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
  expect((await snapshot(page)).rows).toEqual(['#.#.R', '....#', '.##..', '...#.', 'r..##']);
  await page.getByText('Settings', { exact: true }).click();
  const file = await downloaded(page, control(page, '@export'), info.outputPath('progress.json'));
  await page.evaluate(() => localStorage.clear());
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
  await paste(code.slice(0, -2));
  await expect(friend.getByText('the share code is damaged')).toBeInViewport();
  await paste(`Try mine: ${code.replace(/.{9}/g, '$& ')}.`);
  await press(friend, 'Play it');
  expect((await snapshot(friend)).rows).toEqual(rows);
  await winByKeys(friend);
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
