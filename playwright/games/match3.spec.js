import { comparePage } from '../parity.js';
import {
  ashdeck,
  clickRegion,
  control,
  dragRegion,
  expect,
  expectNativeAgrees,
  idle,
  open,
  ready,
  saved,
  test,
} from '../support.js';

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
  await page.click('#tab-digest');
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

test('match3: every preset equals the native game at every step', async ({ page }) => {
  await open(page, 'match3', '?panels=none');
  const { presets } = JSON.parse(ashdeck('list', '--json')).find(({ id }) => id === 'match3');
  expect(presets).toHaveLength(21);
  for (const preset of presets) await comparePage(page, JSON.parse(ashdeck('spec', 'match3', '--preset', preset)));
  const searching = ashdeck('spec', 'match3', '--preset', 'level-20', '--set', 'rules.policy=search');
  await comparePage(page, JSON.parse(searching));
});

test('match3: a level that is won stays won on the map', async ({ page }) => {
  await open(page, 'match3', '?preset=level-1');
  const { ops } = await page.evaluate(() => (__ashdeck.run(), JSON.parse(__ashdeck.save())));
  await page.evaluate(() => __ashdeck.run([]));
  for (const [a, b] of ops.map(cellsOf))
    await dragRegion(page, `@tile ${a}`, b === a + 1 ? 45 : 0, b === a + 1 ? 0 : 45);
  await expect(page.locator('#status')).toHaveText(/Target reached/);
  await control(page, '@mode map').click();
  await page.reload();
  await ready(page);
  await expect(page.locator('#status')).toHaveText(/Next up: Level 2/);
  await clickRegion(page, '@level 1');
  await expect(page.locator('h1')).toHaveText('Level 2: Collect red');
});

test('match3: a painted level shows its win rate, survives a reload and travels in a link', async ({
  page,
  browser,
}) => {
  await open(page, 'match3', '?preset=level-2');
  await control(page, '@mode paint').click();
  const rate = page.locator('#aside dd').first();
  await expect(rate).toHaveText(/\d%/, { timeout: 60_000 });
  const before = parseInt(await rate.textContent());
  await clickRegion(page, '@brush 5');
  await clickRegion(page, '@paint 0');
  await page.reload();
  await ready(page);
  await clickRegion(page, '@paint 48');
  await idle(page);
  expect(parseInt(await rate.textContent())).toBeLessThan(before - 20);

  await page.click('#tab-share');
  await expect(page.locator('#embed')).toHaveValue(/link="#v1\./);
  const [, link] = /link="([^"]+)"/.exec(await page.locator('#embed').inputValue());
  const friend = await browser.newPage();
  await open(friend, 'match3', link);
  const { goalsLeft, crates } = await friend.evaluate(() => __ashdeck.snapshot());
  expect([goalsLeft, crates[0], crates[48]]).toEqual([{ red: 21, crates: 2 }, 3, 3]);
  await friend.close();
});
