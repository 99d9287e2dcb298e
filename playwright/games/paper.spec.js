import { clickRegion, control, expect, expectNativeAgrees, idle, open, regions, saved, test } from '../support.js';

const STEPPERS = ['@first', '@second', '@third'];
const snapshot = (page) => page.evaluate(() => __ashdeck.snapshot());
const legal = (page) => page.evaluate(() => __ashdeck.legal());

/** Opens a game with some of its spec changed. */
async function openWith(page, id, changes) {
  await open(page, id);
  await page.evaluate(
    (spec) => {
      const { session } = __ashdeckInternals;
      session.act((game) => game.load(JSON.stringify(spec), true));
    },
    { game: id, ...changes },
  );
}

/** Enters an op as a person would: on the board, by its button, or through the steppers. */
async function enter(page, op) {
  if ((await regions(page)).some(({ action }) => action === op)) return clickRegion(page, op);
  if (await control(page, op).count()) return control(page, op).click();
  const steppers = await page.locator('#controls .number').count();
  const numbers = op.split(' ').slice(1);
  const subject = numbers.length > steppers ? numbers.shift() : undefined;
  if (await control(page, '@subject').count()) await control(page, '@subject').locator('select').selectOption(subject);
  for (const [place, number] of numbers.entries()) {
    const slider = control(page, STEPPERS[place]).locator('[type=range]');
    if ((await slider.inputValue()) !== number) await slider.fill(number);
  }
  return control(page, '@confirm').click();
}

// The page pauses before each of a bot's moves, so the longer games are played to a low cap.
const GAMES = {
  battlefields: { rules: { betting: true } },
  duel: { rules: { heroHp: 20 }, params: { cap: 6, botB: 'search', nodes: 500 } },
  auction: { params: { cap: 2 } },
  neutrals: { params: { cap: 3 } },
  bases: { params: { cap: 2 } },
  fronts: { params: { goal: 10, cap: 3 } },
  lane: { params: { cap: 3 } },
};

for (const [id, changes] of Object.entries(GAMES)) {
  test(`${id}: a whole game against a bot, through the controls, equals the native one`, async ({ page }) => {
    await openWith(page, id, changes);
    let entered = 0;
    for (await idle(page); (await snapshot(page)).result === null; await idle(page)) {
      expect((await snapshot(page)).toMove).toBe('A');
      const [before, choices] = [(await saved(page)).ops.length, (await legal(page)).filter((op) => op !== 'fold')];
      const op = choices[Math.floor(choices.length * [0.4, 0.1, 0.7][entered++ % 3])];
      await enter(page, op);
      expect((await saved(page)).ops[before]).toBe(op);
    }
    expect((await expectNativeAgrees(page)).length).toBeGreaterThan(entered);
    await expect(page.locator('#status')).toHaveText(/wins|draw/);
  });
}

test('duel: two people share a screen without seeing each other’s secrets', async ({ page }) => {
  await open(page, 'duel');
  await control(page, '@seats').locator('select').selectOption('two');
  const shownToB = [];
  for (const op of ['alloc 3 1 11', 'alloc 9 6 0']) {
    await expect(page.locator('#status')).toHaveText('Pass the screen to A; B looks away.');
    await control(page, '@ready').click();
    await enter(page, op);
    await expect(page.locator('#status')).toHaveText('Pass the screen to B; A looks away.');
    await control(page, '@ready').click();
    await idle(page);
    shownToB.push(
      await page.evaluate(() => [
        ...['#status', '#controls', '#aside'].map((part) => document.querySelector(part).innerText),
        document.querySelector('#board').toDataURL(),
      ]),
    );
    await page.evaluate(() => __ashdeck.undo());
  }
  expect(shownToB[0]).toEqual(shownToB[1]);
});

test('battlefields: two bots play to the end by themselves', async ({ page }) => {
  await open(page, 'battlefields');
  await control(page, '@seats').locator('select').selectOption('bots');
  await idle(page);
  expect(await expectNativeAgrees(page)).toHaveLength(8);
});

test('bases: an illegal op names its rule and changes nothing', async ({ page }) => {
  await open(page, 'bases', '?lang=zh');
  const before = await snapshot(page);
  await page.evaluate(() => __ashdeck.step('alloc 10 3 2'));
  await expect(page.locator('#notice')).toContainText('现在可选：攻击 1–9');
  expect(await snapshot(page)).toEqual(before);
});
