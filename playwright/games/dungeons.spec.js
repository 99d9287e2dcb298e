import { PHONE, finger } from '../reader.js';
import {
  ashdeck,
  clickRegion,
  control,
  expect,
  expectNativeAgrees,
  open,
  ready,
  regionCentre,
  saved,
  test,
} from '../support.js';

const snapshot = (page) => page.evaluate(() => __ashdeck.snapshot());
const digest = (page) => page.evaluate(() => __ashdeckInternals.session.page.digest());
const picture = (page) => page.locator('#board').evaluate((canvas) => canvas.toDataURL());

/** The ops of the policy's game, from the command line's transcript. */
const policyOps = (...words) => [...ashdeck('run', ...words, '--log').matchAll(/^\d+\. (.+)$/gm)].map(([, op]) => op);

const ARROWS = { up: 'ArrowUp', down: 'ArrowDown', left: 'ArrowLeft', right: 'ArrowRight' };
const LETTERS = { up: 'w', down: 's', left: 'a', right: 'd' };

test('dungeon: buttons, keys and taps on rooms reach the command line’s digest', async ({ page }) => {
  await open(page, 'dungeon');
  await control(page, 'new').click();
  await clickRegion(page, '@room 5');
  await expect(page.locator('#status')).toHaveText('Dig from room 5 to which other?');
  await clickRegion(page, '@room 1');
  await control(page, 'loop').click();
  await page.keyboard.press('l');
  expect(await expectNativeAgrees(page)).toEqual(['new', 'join 5 1', 'loop', 'loop']);
  expect(await digest(page)).toBe(ashdeck('run', 'dungeon', '--ops', 'new,join 5 1,loop,loop'));
  expect(await snapshot(page)).toMatchObject({ number: 2, loops: 3, connected: true });
  await expect(page.getByRole('log').first()).toContainText('Loop 5 → 1');
});

test('dungeon: the first one is stepped, scrubbed and played, and a reload keeps the step', async ({ page }) => {
  await open(page, 'dungeon');
  const status = page.locator('#status');
  await control(page, '@forward').click();
  await expect(status).toHaveText('Try 1 places room 1.');
  await page.locator('#controls').getByRole('slider').fill('9');
  await page.reload();
  await ready(page);
  await expect(status).toHaveText('A corridor runs from room 1 to room 2.');
  await control(page, '@replay').click();
  await expect(status).toHaveText(/^Dungeon 1\./, { timeout: 15_000 });
  expect(await expectNativeAgrees(page)).toEqual([]);
});

test('crawl: a whole run by arrows, WASD, buttons and taps reaches the command line’s digest', async ({ page }) => {
  await open(page, 'crawl');
  const ops = policyOps('crawl');
  for (const [turn, op] of ops.entries()) {
    if (turn % 8 === 0) await control(page, op).click();
    else if (turn % 8 === 4) await clickRegion(page, op);
    else await page.keyboard.press((turn % 2 ? ARROWS : LETTERS)[op]);
  }
  expect(await expectNativeAgrees(page)).toEqual(ops);
  expect(await digest(page)).toBe(ashdeck('run', 'crawl'));
  await expect(page.locator('#status')).toHaveText(/You fall on floor|You escaped/);
});

test('crawl: with the source’s bug switched on, waiting is safe', async ({ page }) => {
  await open(page, 'crawl', '?lang=zh');
  const damageFromWaiting = async () => {
    for (let turn = 0; turn < 12; turn++) await control(page, 'wait').click();
    return (await snapshot(page)).damageTaken;
  };
  await page.getByLabel('进阶模式').first().check();
  await page.getByLabel('怪物会攻击').first().uncheck();
  expect(await damageFromWaiting()).toBe(0);
  await expectNativeAgrees(page);
  await page.getByLabel('怪物会攻击').first().check();
  await page.evaluate(() => __ashdeck.run(Array(12).fill('wait')));
  expect((await snapshot(page)).damageTaken).toBeGreaterThan(0);
});

test('maze: every level by arrows, WASD and buttons reaches the command line’s digest', async ({ page }) => {
  await open(page, 'maze');
  await page.keyboard.press('ArrowUp');
  await expect(page.locator('#notice')).toHaveText('A wall is in the way.');
  const ops = policyOps('maze');
  for (const [step, op] of ops.entries()) {
    if (step % 10 === 0) await control(page, op).click();
    else await page.keyboard.press((step % 2 ? ARROWS : LETTERS)[op]);
  }
  expect(await expectNativeAgrees(page)).toEqual(['up', ...ops]);
  expect(await digest(page)).toBe(ashdeck('run', 'maze'));
  await expect(page.locator('#status')).toHaveText(`Every level is done, in ${ops.length} steps.`);
});

test('maze: one drag along the passage walks a level, and no further', async ({ page }) => {
  await open(page, 'maze');
  const ops = policyOps('maze', '--set', 'params.levels=1');
  const [middleX, middleY] = await regionCentre(page, '@steer wide');
  const side = ((await page.locator('#board').boundingBox()).width * (468 / 480)) / 14;
  let [x, y] = [middleX - 6.5 * side, middleY - 6.5 * side];
  await page.mouse.move(x, y);
  await page.mouse.down();
  for (const op of [...ops, 'left', 'up']) {
    x += side * ({ left: -1, right: 1 }[op] ?? 0);
    y += side * ({ up: -1, down: 1 }[op] ?? 0);
    await page.mouse.move(x, y);
  }
  await page.mouse.up();
  expect(await expectNativeAgrees(page)).toEqual(ops);
  expect(await snapshot(page)).toMatchObject({ level: 2, width: 16, player: [0, 0] });
});

test('maze: the solution and the merging of the sets show on request', async ({ page }) => {
  await open(page, 'maze');
  const plain = await picture(page);
  await page.getByLabel('Show the solution').check();
  await expect.poll(() => picture(page)).not.toBe(plain);
  await control(page, '@replay').click();
  await expect(page.locator('#status')).toHaveText(/Each patch is a set/);
  const slider = page.locator('#controls').getByRole('slider');
  await expect.poll(async () => Number(await slider.inputValue())).toBeGreaterThan(0);
  await slider.fill('40');
  await control(page, '@forward').click();
  await expect(slider).toHaveValue('41');
  await control(page, '@resume').click();
  await expect(page.locator('#status')).toHaveText(/Row 1, column 1/);
  expect(await expectNativeAgrees(page)).toEqual([]);
});

test('maze: a million cells show as a neighbourhood that can be walked', async ({ page }) => {
  await open(page, 'maze');
  await page.evaluate(() => {
    Object.assign(__ashdeck.spec.rules, { width: 1000, height: 1000 });
    __ashdeck.run([]);
  });
  for (let step = 0; step < 6; step++) {
    await page.keyboard.press(ARROWS[await page.evaluate(() => __ashdeck.legal()[0])]);
  }
  expect(await expectNativeAgrees(page)).toHaveLength(6);
  expect(JSON.stringify(await snapshot(page)).length).toBeLessThan(5000);
  await expect(page.locator('#aside').getByRole('img')).toHaveAccessibleName(/An outline of the whole maze/);
});

test('crawl: the default says that it is harsh, and the page offers a preset that is won', async ({ page }) => {
  await open(page, 'crawl');
  const warning = page.getByText('the basic game is harsh');
  await expect(warning).toBeVisible();
  await page.selectOption('#preset', 'fair');
  await expect(warning).toBeHidden();
  await page.evaluate(() => __ashdeck.run());
  await expect(page.locator('#status')).toContainText('You escaped!');
});

test.describe('on a phone', () => {
  test.use(PHONE);

  for (const id of ['dungeon', 'maze']) {
    test(`${id}: the slider is on screen with the whole board, and Step may be tapped fast`, async ({ page }) => {
      await open(page, id);
      const slider = page.locator('#controls').getByRole('slider');
      for (const part of [page.locator('#board'), slider]) await expect(part).toBeInViewport({ ratio: 1 });
      const { x, y } = await control(page, '@forward').boundingBox();
      await (await finger(page)).doubleTap({ x: x + 20, y: y + 20 });
      await expect(slider).toHaveValue('2');
    });
  }

  test('maze: quick taps all walk, but none spills into the next level', async ({ page }) => {
    await open(page, 'maze');
    const [hand, ops] = [await finger(page), policyOps('maze', '--set', 'params.levels=1')];
    async function stepsAfterDoubleTap(step) {
      await page.evaluate((ops) => __ashdeck.run(ops), ops.slice(0, step));
      await page.waitForTimeout(350);
      const { x, y } = await control(page, ops[step]).boundingBox();
      await hand.doubleTap({ x: x + 20, y: y + 20 });
      return (await saved(page)).ops.length - step;
    }
    expect(await stepsAfterDoubleTap(ops.findIndex((op, step) => step > 0 && op === ops[step + 1]))).toBe(2);
    expect(await stepsAfterDoubleTap(ops.length - 1)).toBe(1);
  });
});
