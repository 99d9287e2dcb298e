import { withFirefox } from '../firefox.js';
import {
  ashdeck,
  assertSameTrace,
  clickRegion,
  control,
  dragRegion,
  expect,
  expectNativeAgrees,
  idle,
  open,
  pageUrl,
  ready,
  saved,
  test,
} from '../support.js';

const PHYSICS_STEPS = 100_000;

/**
 * Lets the page's bots play until the matches hold 100,000 physics steps, and compares every shot's
 * hash with the native one. Little damage makes long matches, in which any difference would grow.
 */
async function compareBotPlay(page) {
  let [steps, seed] = [0, 1];
  for (; steps < PHYSICS_STEPS; seed++) {
    const spec = { game: 'arena', seed, rules: { damage: 1 }, params: { turnCap: 300 } };
    const trace = await page.evaluate((spec) => {
      __ashdeck.spec = spec;
      return __ashdeck.trace();
    }, spec);
    assertSameTrace(trace, ashdeck('run', spec, '--trace').split('\n'));
    const end = JSON.parse(ashdeck('run', spec, '--snapshot'));
    expect(end.stateHash).toBe(trace.at(-1));
    // The twin began one unit away and ended pixels away, so these hashes would show such a slip.
    expect(end.gaps.at(-1)).toBeGreaterThan(65_536);
    steps += end.ticks;
  }
}

test('arena: 100,000 physics steps of bot play hash alike natively and in Chromium', async ({ page }) => {
  await open(page, 'arena', '?panels=none');
  await compareBotPlay(page);
});

test('arena: 100,000 physics steps of bot play hash alike natively and in Firefox', async () => {
  test.slow();
  await withFirefox(async (page) => {
    await page.goto(pageUrl('arena', '?panels=none'));
    await ready(page);
    await compareBotPlay(page);
  });
});

test('arena: a pull shoots, the bot answers, and undo takes both back', async ({ page }) => {
  await open(page, 'arena');
  await dragRegion(page, '@pull 2', -120, 0);
  await idle(page);
  const ops = await expectNativeAgrees(page);
  expect(ops).toEqual(['shoot 2 0 100', expect.stringMatching(/^shoot [5-9] /)]);
  await page.keyboard.press('z');
  expect((await saved(page)).ops).toEqual([]);
});

test('arena: two people play a whole match by keys', async ({ page }) => {
  await open(page, 'arena');
  await control(page, '@opponent').locator('select').selectOption('person');
  await page.locator('#board').focus();
  while (!(await page.evaluate(() => __ashdeckInternals.session.chrome.over))) {
    for (const key of ['n', 'ArrowLeft', 'Space']) await page.keyboard.press(key);
  }
  expect((await expectNativeAgrees(page)).length).toBeGreaterThan(8);
  await expect(page.locator('#status')).toHaveText(/wins/);
});

test('arena: on a phone the table stands upright, and a pull down shoots at Blue', async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 800 });
  await open(page, 'arena');
  await dragRegion(page, '@upright 2', 0, 120);
  expect((await saved(page)).ops[0]).toBe('shoot 2 0 100');
});

test('arena: in a position that a script chose, the bot waits to be asked', async ({ page }) => {
  await open(page, 'arena');
  await page.evaluate(() => __ashdeck.step('shoot 2 0 100'));
  await page.click('#resume');
  await idle(page);
  expect((await saved(page)).ops).toHaveLength(2);
});

test('logistic: the diagram fills in, zooms and chooses R', async ({ page }) => {
  await open(page, 'logistic');
  const picture = () => page.evaluate(() => document.querySelector('#board').toDataURL());
  await dragRegion(page, '@diagram', 150, -80);
  const first = await picture();
  await expect.poll(picture).not.toBe(first);
  await clickRegion(page, '@diagram');
  expect(Number((await saved(page)).spec.params.r)).toBeGreaterThan(3.55);
  expect(await expectNativeAgrees(page)).toEqual(['step 60']);
});

test('logistic: a typed R runs at once, and a bad one is explained', async ({ page }) => {
  await open(page, 'logistic', '?lang=zh');
  const type = async (text) => {
    await control(page, '@r').locator('input').fill(text);
    await page.keyboard.press('Enter');
  };
  await type('3.5688');
  await expect(page.locator('#status')).toHaveText('x 最终在 32 个点之间循环。');
  await type('4.1');
  await expect(page.locator('#notice')).toContainText('params.r：应为 0 到 4 之间的小数');
  expect((await saved(page)).spec.params.r).toBe('3.5688');
});

test('logistic: New game draws a new start, but a seed from a script changes nothing', async ({ page }) => {
  await open(page, 'logistic');
  await page.evaluate(() => {
    __ashdeck.spec.seed = 1_000_000;
    __ashdeck.run(['step']);
  });
  expect((await saved(page)).spec.state.x0).toBe('0.2');
  await page.click('#reseed');
  expect((await saved(page)).spec.state.x0).toMatch(/^0\.\d\d[13579]$/);
  expect(await expectNativeAgrees(page)).toEqual([]);
});
