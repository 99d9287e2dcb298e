import { boardIsPainted } from './browser.mjs';
import { withFirefox } from './firefox.js';
import { comparePage, specVariants } from './parity.js';
import { ashdeck, expect, gameIds, pageUrl, ready, test } from './support.js';

test('Firefox gives every game’s native digest and trace, and runs workers from file://', async () => {
  test.setTimeout(600_000);
  await withFirefox(async (page) => {
    for (const id of gameIds()) {
      await test.step(id, async () => {
        await page.goto(pageUrl(id, '?panels=none'));
        await ready(page);
        expect(await page.evaluate(boardIsPainted)).toBe(true);
        for (const spec of specVariants(id, 2).slice(-3)) await comparePage(page, spec, false);
      });
    }
    await page.goto(pageUrl('match3', '?lang=en'));
    await ready(page);
    await page.click('#tab-digest');
    await page.waitForFunction(() => document.querySelector('#proxy')?.textContent.includes('74‰ → 0‰'));
    expect(await page.evaluate(() => __ashdeck.run())).toBe(ashdeck('run', 'match3'));
  });
});
