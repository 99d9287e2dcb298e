import { clickRegion, dragRegion, expect, expectNativeAgrees, idle, open, saved, test } from '../support.js';

const legal = (page) => page.evaluate(() => __ashdeck.legal());
const cellsOf = (op) => op.split(' ').slice(1).map(Number);

test('match3: a whole game by taps, drags and keys equals the native one', async ({ page }) => {
  await open(page, 'match3');
  const played = [];

  for (let op; (op = (await legal(page)).at(-1)); played.push(op)) {
    const [a, b] = cellsOf(op);
    if (played.length % 3 === 0) {
      await clickRegion(page, `@tile ${b}`);
      await clickRegion(page, `@tile ${a}`);
    } else if (played.length % 3 === 1) {
      await dragRegion(page, `@tile ${a}`, b === a + 1 ? 45 : 3, b === a + 1 ? -3 : 45);
    } else {
      // The first arrow after using the pointer only shows the cursor, at the top left.
      await page.keyboard.press('ArrowUp');
      let cursor = 0;
      for (; cursor + 7 <= a; cursor += 7) await page.keyboard.press('ArrowDown');
      for (; cursor < a; cursor++) await page.keyboard.press('ArrowRight');
      await page.keyboard.press('Space');
      await page.keyboard.press(b === a + 1 ? 'ArrowRight' : 'ArrowDown');
    }
  }
  expect(await expectNativeAgrees(page)).toEqual(played);
  await expect(page.locator('#status')).toHaveText(/Out of moves|Target reached/);
});

test('match3: a refused swap is explained and counted', async ({ page }) => {
  await open(page, 'match3', '?lang=zh');
  await dragRegion(page, '@tile 0', 45, 0);
  await expect(page.locator('#notice')).toHaveText('这样换连不成 3 枚一线。');
  expect(await page.evaluate(() => __ashdeck.snapshot())).toMatchObject({ invalidSwaps: 1, movesUsed: 0 });
});

test('match3: the page shows the book’s readouts, digest and proxy', async ({ page }) => {
  await open(page, 'match3', '?autoplay');
  await expect(page.locator('#aside dd')).toHaveText(['1989', '3000', '24 / 24', '6', '166', '0', '0', '0', 'Lost']);
  await expect(page.locator('#digest')).toContainText('"enemyHp":1011');
  await expect(page.locator('#proxy')).toContainText('7.4% → 0% (74‰ → 0‰)');
});

test('match3: scripts may give a swap as a string, an array or an object', async ({ page }) => {
  await open(page, 'match3');
  const digests = await page.evaluate(() => ['swap 9 10', [9, 10], { a: 9, b: 10 }].map((op) => __ashdeck.run([op])));
  expect(new Set(digests).size).toBe(1);
  expect(JSON.parse(digests[0]).played).toBe(1);
});

test.describe('with motion', () => {
  test.use({ reducedMotion: 'no-preference' });

  test('match3: a swap animates, and the score waits for the clear', async ({ page }) => {
    await open(page, 'match3');
    const frames = await page.evaluate(async () => {
      const seen = [];
      const look = () =>
        seen.push([document.querySelector('#aside dd').textContent, document.querySelector('#board').toDataURL()]);
      __ashdeck.step('swap 9 10');
      const { page } = __ashdeckInternals.session;
      // Time is stepped by hand, so a slow machine sees the same frames.
      for (look(); page.isMoving(); look()) __ashdeckInternals.session.update(() => page.advance(40));
      return seen;
    });
    expect(new Set(frames.map(([, picture]) => picture)).size).toBeGreaterThan(12);
    expect(frames[0][0]).toBe('0');
    await idle(page);
    expect(Number(frames.at(-1)[0])).toBe(await page.evaluate(() => __ashdeck.snapshot().score));
    expect((await saved(page)).ops).toEqual(['swap 9 10']);
  });
});
