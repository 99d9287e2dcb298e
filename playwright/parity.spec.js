// Every game's page against the native binary.
import { boardIsPainted } from './browser.mjs';
import { comparePage, specVariants } from './parity.js';
import {
  ashdeck,
  clickRegion,
  dragRegion,
  expect,
  expectNativeAgrees,
  gameIds,
  idle,
  nativeError,
  open,
  regions,
  saved,
  test,
} from './support.js';

/** For a screen with no list of moves, such as a menu or a form. */
async function useFirstControl(page) {
  const [primary, any] = ['.primary', ''].map((kind) => page.locator(`#controls button${kind}:enabled:visible`));
  const buttons = (await primary.count()) > 0 ? primary : any;
  if ((await buttons.count()) > 0) await buttons.first().click();
}

for (const id of gameIds()) {
  test(`${id}: digest, proxy and trace equal the native ones`, async ({ page }) => {
    const requests = [];
    page.on('request', (request) => /^(blob|data):/.test(request.url()) || requests.push(request.url()));
    await open(page, id, '?panels=none');
    expect(await page.evaluate(boardIsPainted)).toBe(true);
    for (const [index, spec] of specVariants(id).entries()) await comparePage(page, spec, index === 0);
    expect(requests).toHaveLength(1);
  });

  test(`${id}: random play on random valid specs equals the native one`, async ({ page }) => {
    await open(page, id, '?panels=none');
    for (let number = 1; number <= 4; number++) {
      await page.evaluate(
        (spec) => {
          __ashdeck.spec = spec;
          __ashdeck.run([]);
          for (let turn = 0, legal; turn < 12 && (legal = __ashdeck.legal()).length > 0; turn++)
            __ashdeck.step(legal[(turn * 7 + 3) % legal.length]);
        },
        JSON.parse(ashdeck('spec', id, '--random', number)),
      );
      await expectNativeAgrees(page);
    }
  });

  test(`${id}: a game played by real clicks equals the native one`, async ({ page }) => {
    await open(page, id, '?panels=none');
    for (let turn = 0; turn < 8; turn++) {
      await idle(page);
      const choices = await regions(page);
      const region = choices[(turn * 7 + 3) % choices.length];
      if (region?.grip === 'drag') await dragRegion(page, region.action, 40, 12);
      else if (region) await clickRegion(page, region.action);
      await idle(page);
      // The list of moves reaches every legal op, whatever the board offers.
      if (!(await page.locator('#moves').isVisible())) {
        // Where the board has played, the first control may be Undo.
        if (!region) await useFirstControl(page);
        continue;
      }
      if (!(await page.locator('#moves select').isVisible())) await page.locator('#moves summary').click();
      if ((await page.evaluate(() => __ashdeck.legal())).length > 0) await page.locator('#moves button').click();
    }
    await idle(page);
    expect((await expectNativeAgrees(page)).length).toBeGreaterThan(0);
  });

  test(`${id}: bad input throws the command line’s message and changes nothing`, async ({ page }) => {
    await open(page, id, '?panels=none');
    await idle(page);
    const before = await saved(page);
    const attempt = (spec, ops) =>
      page.evaluate(
        ([spec, ops]) => {
          __ashdeck.spec = spec;
          try {
            return __ashdeck.run(ops);
          } catch (error) {
            return error instanceof Error && error.message;
          }
        },
        [spec, ops],
      );
    for (const spec of [
      { game: id, seed: 0 },
      { game: id, sede: 1 },
      { game: id, rules: 3 },
      { game: id, invariant: ['?'] },
    ]) {
      expect(await attempt(spec)).toBe(nativeError('run', spec).replace(' (line 1)', ''));
    }
    expect(await attempt({ game: id }, [true])).toBe(nativeError('run', id, '--ops', '[true]'));
    expect(await saved(page)).toEqual(before);
  });
}
