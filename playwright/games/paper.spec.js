import { clickRegion, control, expect, expectNativeAgrees, idle, open, regions, saved, test } from '../support.js';

const STEPPERS = ['@first', '@second', '@third'];
const snapshot = (page) => page.evaluate(() => __ashdeck.snapshot());
const legal = (page) => page.evaluate(() => __ashdeck.legal());

/** Opens a game with some of its spec changed. */
async function openWith(page, id, changes) {
  await open(page, id);
  const text = JSON.stringify({ game: id, ...changes });
  await page.evaluate((text) => __ashdeckInternals.session.send({ kind: 'open', text, tweak: false }), text);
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

/** Shortens the page's timers, since it pauses before each of a bot's moves. */
const hurry = (page) =>
  page.addInitScript(() => {
    const wait = globalThis.setTimeout;
    globalThis.setTimeout = (action, millis = 0, ...rest) => wait(action, millis / 20, ...rest);
  });

const GAMES = [
  ...['battlefields', 'duel', 'auction', 'neutrals', 'bases', 'fronts', 'lane'].map((id) => [id, 'default spec', {}]),
  ['battlefields', 'betting', { rules: { betting: true } }],
  ['duel', 'search bot', { params: { botB: 'search' } }],
];

for (const [id, variant, changes] of GAMES) {
  test(`${id}, ${variant}: a whole game against a bot, through the controls, equals the native one`, async ({
    page,
  }) => {
    await hurry(page);
    await openWith(page, id, changes);
    let entered = 0;
    for (await idle(page); (await snapshot(page)).result === null; await idle(page)) {
      expect((await snapshot(page)).toMove).toBe('A');
      const [before, choices] = [(await saved(page)).ops.length, (await legal(page)).filter((op) => op !== 'fold')];
      const op = choices[Math.floor(choices.length * [0.6, 0.2, 0.95][entered++ % 3])];
      await enter(page, op);
      expect((await saved(page)).ops[before]).toBe(op);
    }
    expect((await expectNativeAgrees(page)).length).toBeGreaterThan(entered);
    await expect(page.locator('#status')).toHaveText(
      /^(A draw|[AB] wins( by knockout)?)\. .*(lost its|no fighter|Fields|allowance|was the last)/,
    );
  });
}

test('duel: the form follows a hint', async ({ page }) => {
  await open(page, 'duel');
  await page.locator('#hint').click();
  await expect(page.locator('#notice')).toContainText('Hint: Allocate');
  const hinted = (await page.locator('#notice').innerText()).match(/\d+/g);
  await control(page, '@confirm').click();
  expect((await saved(page)).ops[0]).toBe(`alloc ${hinted.join(' ')}`);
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
