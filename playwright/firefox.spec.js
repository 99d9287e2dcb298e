import { pathToFileURL } from 'node:url';
import { boardIsPainted } from './browser.mjs';
import { withFirefox } from './firefox.js';
import { comparePage, specVariants } from './parity.js';
import { chapter, shownAndWritten, updatedPage } from './prose.js';
import { SITE, ashdeck, expect, gameIds, pageUrl, ready, test } from './support.js';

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

test('in Firefox, after a knob moves, each element settles on what check --update writes', async () => {
  const info = test.info();
  const script = pathToFileURL(`${SITE}/ashdeck.js`).href;
  await withFirefox(async (page) => {
    await page.goto(pathToFileURL(updatedPage(info.outputPath('book'), chapter(), script)).href);
    const { x, y } = await (await page.waitForSelector('#types')).boundingBox();
    await page.mouse.move(x + 5, y + 5);
    await page.mouse.down();
    await page.mouse.move(x + 300, y + 5, { steps: 10 });
    await page.mouse.up();
    const [shown, written] = await shownAndWritten(page, info.outputPath('nine'), { types: 9 });
    expect(shown).toEqual(written);
  });
});
