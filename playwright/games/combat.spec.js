import { readFileSync } from 'node:fs';
import { PHONE, finger, regionSpots } from '../reader.js';
import {
  ashdeck,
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

test('combat: every preset agrees with native at each step', async ({ page }) => {
  const fights = ['fury', 'venom', 'blitz'].flatMap((deck) =>
    ['warden', 'stoker', 'wraith', 'hound'].map((enemy) => `${deck}-${enemy}`),
  );
  await open(page, 'combat');
  for (const preset of ['first', 'everything', ...fights]) {
    const flags = ['combat', '--preset', preset, '--set', `rules.policy=${preset === 'first' ? 'search' : 'greedy'}`];
    const trace = await page.evaluate(
      (spec) => {
        Object.assign(__ashdeck.spec, spec);
        return __ashdeck.trace();
      },
      JSON.parse(ashdeck('spec', ...flags)),
    );
    expect(trace, preset).toEqual(ashdeck('run', ...flags, '--trace').split('\n'));
  }
});

test('combat: a draft deck is rated, outlives a reload and is then fought with', async ({ page }) => {
  await open(page, 'combat', '?preset=blitz-warden');
  const status = page.locator('#status');
  const rate = async () => {
    await expect(status).toHaveText(/Search wins/, { timeout: 60_000 });
    return parseFloat((await status.textContent()).split('wins')[1]);
  };
  await control(page, '@edit').click();
  const before = await rate();
  await control(page, '@card').locator('select').selectOption({ label: 'Meteor' });
  const meteor = await control(page, '@card').locator('select').inputValue();
  await clickRegion(page, `@more ${meteor}`);
  await expect(status).toHaveText(/Cards: 15/);
  await page.reload();
  await ready(page);
  await expect(status).toHaveText(/Cards: 15/);
  expect(await rate()).toBeGreaterThan(before);
  await control(page, '@fight').click();
  expect((await saved(page)).spec.cards[meteor]).toMatchObject({ id: 'meteor', count: 3 });
  await page.locator('#take-offer').click();
  expect((await saved(page)).spec.cards[meteor].count).toBe(2);
  await expect(status).toHaveText(/Cards: 15/);
});

for (const study of ['strategies', 'cards']) {
  test(`combat: the ${study} study in the Lab equals the native one`, async ({ page }, info) => {
    await open(page, 'combat');
    await page.click('#tab-lab');
    await page.click(`#lab-${study}`);
    await page.fill('#panel-lab [name="games"]', '6');
    await page.click('#lab-run');
    await expect(page.locator('#lab-cancel')).toBeHidden({ timeout: 120_000 });
    await expect(page.locator('#lab-findings img')).toBeVisible();
    const file = await downloaded(page, page.locator('#lab-json'), info.outputPath('lab.json'));
    const native = ashdeck('study', study, 'combat', '--games', 6, '--format', 'json');
    expect(JSON.parse(readFileSync(file, 'utf8'))).toEqual(JSON.parse(native));
  });
}

test.describe('on a phone', () => {
  test.use(PHONE);

  test('combat: one tap previews a card and a second plays it', async ({ page }) => {
    await open(page, 'combat', '?preset=first');
    const { tap } = await finger(page);
    const tapOn = async (action) => {
      await tap((await regionSpots(page)).find((spot) => spot.action === action));
      await idle(page);
    };
    await tapOn('@pick 1');
    expect((await saved(page)).ops).toEqual([]);
    // Any sooner, and it would be the second half of a double tap.
    await page.waitForTimeout(500);
    await tapOn('p1');
    expect(await expectNativeAgrees(page)).toEqual(['p1']);
  });

  test('combat: the fight and each experiment can be shown alone', async ({ page }) => {
    for (const [show, status] of [
      ['fight', /能量/],
      ['order', /同一手牌/],
      ['first', /只打 5 回合/],
    ]) {
      await open(page, 'combat', `?panels=none&show=${show}`);
      await expect(page.locator('#status')).toHaveText(status);
      await expect(page.locator('#aside > *')).toHaveCount(0);
      expect(await page.evaluate(() => document.body.scrollHeight), show).toBeLessThan(850);
    }
  });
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
