// A phone is enough: every page's rectangles, upright and on its side, through a few moves.
import { PHONE, playMoves } from './reader.js';
import { expect, gameIds, open, test } from './support.js';

/** How far each of these reaches past the window's edge, in whole pixels. */
const overhang = (page, selectors) =>
  page.evaluate((selectors) => {
    const past = (selector) => {
      const { top, right, bottom, left } = document.querySelector(selector).getBoundingClientRect();
      return Math.floor(Math.max(0, -top, -left, right - innerWidth, bottom - innerHeight));
    };
    return Object.fromEntries(selectors.map((selector) => [selector, past(selector)]));
  }, selectors);

test.use(PHONE);

for (const id of gameIds()) {
  test(`${id}: the board, its status and the next move share one screen`, async ({ page }) => {
    for (const lang of ['zh', 'en']) {
      await open(page, id, `?lang=${lang}`);
      for (const moves of [0, 1, 1, 3]) {
        await playMoves(page, moves);
        await expect
          .poll(() => overhang(page, ['#board', '#status', '#controls']), { timeout: 2000 })
          .toEqual({ '#board': 0, '#status': 0, '#controls': 0 });
        // A board that has shrunk to fit must still be one that a finger can use.
        expect((await page.locator('#board').boundingBox()).width).toBeGreaterThanOrEqual(280);
      }
    }
    await page.setViewportSize({ width: 740, height: 360 });
    for (const moves of [0, 1]) {
      await playMoves(page, moves);
      await expect.poll(() => overhang(page, ['#board']), { timeout: 2000 }).toEqual({ '#board': 0 });
    }
  });
}

test('a message appears beside the control that caused it', async ({ page }) => {
  await open(page, 'match3');
  await page.tap('#tab-spec');
  const box = page.locator('[name="params.targetScore"]');
  await box.fill('-3');
  await box.press('Enter');
  await expect(page.locator('#spec-problem')).toBeInViewport();
  await box.fill('900');
  await box.press('Enter');
  const [offer, used] = [await page.locator('#offer').boundingBox(), await box.boundingBox()];
  expect(Math.abs(offer.y - used.y)).toBeLessThan(120);
  await expect(page.locator('#offer')).toBeInViewport();
});
