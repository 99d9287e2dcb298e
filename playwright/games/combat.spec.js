import { ashdeck, clickRegion, control, expect, expectNativeAgrees, open, test } from '../support.js';

test('combat: a whole fight by taps and keys equals the native one', async ({ page }) => {
  await open(page, 'combat');
  const played = [];
  for (let op; (op = await page.evaluate(() => __ashdeck.legal()[0])); played.push(op)) {
    if (played.length % 2) await page.keyboard.press(op === 'e' ? 'e' : String(Number(op.slice(1)) + 1));
    else if (op === 'e') await control(page, 'e').click();
    else await clickRegion(page, op);
  }
  expect(await expectNativeAgrees(page)).toEqual(played);
  await expect(page.locator('#status')).toHaveText(/You win on turn/);
  await expect(page.getByRole('log').first()).toContainText('The enemy falls');
});

test('combat: a card that is too dear is explained and stays in the hand', async ({ page }) => {
  await open(page, 'combat', '?lang=zh');
  await page.evaluate(() => {
    __ashdeck.spec.cards = [{ id: '<i>贵</i>', cost: 4, count: 5 }];
    __ashdeck.run([]);
  });
  await clickRegion(page, 'p2');
  await expect(page.locator('#notice')).toHaveText('<i>贵</i>需要 4 点能量，你只有 3 点。');
  expect(await page.evaluate(() => __ashdeck.snapshot())).toMatchObject({ played: 0, energy: 3 });
});

test('combat: the hand over the chart is reordered by dragging and by the list', async ({ page }) => {
  await open(page, 'combat');
  const figure = page.locator('#aside').getByRole('img');
  await expect(figure).toHaveAccessibleName('Damage 20, block 0, energy left 0');
  const { x, y, width } = await figure.boundingBox();
  await page.mouse.move(x + width * 0.25, y + 40);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.75, y + 40, { steps: 4 });
  await page.mouse.up();
  await expect(figure).toHaveAccessibleName('Damage 6, block 5, energy left 1');
  await page.locator('#aside select').selectOption({ label: 'Guard, Heavy, Strike' });
  await expect(figure).toHaveAccessibleName('Damage 14, block 5, energy left 0');
});

test('combat: the first/second table is the command line’s proxy', async ({ page }) => {
  await open(page, 'combat');
  const proxy = JSON.parse(ashdeck('proxy', 'combat'));
  const cells = proxy.turnOrder.flatMap((row) => [
    String(row.enemyAttack),
    `Always card ${Number(row.strategy.slice(4)) + 1}`,
    `${row.winFirst / 10}% / ${row.winEnemy / 10}%`,
    `${row.hpFirst} / ${row.hpEnemy}`,
  ]);
  await expect(page.locator('#aside tbody tr > *')).toHaveText(cells);
  expect(await page.evaluate(() => __ashdeck.proxy())).toEqual(proxy);
});

test('combat: the search plays the same fight in the page', async ({ page }) => {
  await open(page, 'combat');
  await page.evaluate(() => {
    __ashdeck.spec.rules.policy = 'search';
    __ashdeck.run();
  });
  const ops = await expectNativeAgrees(page);
  const native = ashdeck('run', 'combat', '--set', 'rules.policy=search', '--trace').split('\n');
  expect(await page.evaluate((ops) => __ashdeck.trace(ops), ops)).toEqual(native);
});

test.describe('with motion', () => {
  test.use({ reducedMotion: 'no-preference' });

  test('combat: a card and the enemy’s answer animate', async ({ page }) => {
    await open(page, 'combat');
    const pictures = await page.evaluate(() =>
      ['p0', 'e'].map((op) => {
        const { session } = __ashdeckInternals;
        const seen = new Set();
        __ashdeck.step(op);
        // Time is stepped by hand, so a slow machine sees the same frames.
        while (session.page.isMoving()) {
          session.update(() => session.page.advance(40));
          seen.add(document.querySelector('#board').toDataURL());
        }
        return seen.size;
      }),
    );
    expect(Math.min(...pictures)).toBeGreaterThan(10);
  });
});
