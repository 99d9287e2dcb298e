import { pathToFileURL } from 'node:url';
import { By, Key } from 'selenium-webdriver';
import { boardIsPainted } from './browser.mjs';
import { serveSite } from './host.js';
import { comparePage, specVariants } from './parity.js';
import { chapter, shownAndWritten, updatedPage } from './prose.js';
import { ROOT, SITE, ashdeck, expect, gameIds, pageUrl, ready, test } from './support.js';
import { withWebKit } from './webkit.js';

test('WebKit gives every game’s native digest and trace, and a kernel’s', async () => {
  test.setTimeout(600_000);
  const [kernel, out] = ['examples/kernels/tower.ts', test.info().outputPath()];
  process.chdir(ROOT);
  ashdeck('build', kernel, '--out', out);
  await withWebKit(async (page) => {
    for (const id of [...gameIds(), kernel]) {
      await test.step(id, async () => {
        await page.goto(id === kernel ? pathToFileURL(`${out}/tower.html`).href : pageUrl(id, '?panels=none'));
        await ready(page);
        expect(await page.evaluate(boardIsPainted)).toBe(true);
        for (const spec of specVariants(id, 2).slice(-3)) await comparePage(page, spec, false);
      });
    }
  });
});

test('WebKit opens a link, sweeps in a worker, and runs an embed and a knob', async () => {
  const info = test.info();
  await withWebKit(async (page) => {
    await page.goto(pageUrl('match3', ashdeck('run', 'match3', '--seed', 5, '--link')));
    await ready(page);
    expect(await page.evaluate(() => __ashdeck.snapshot())).toEqual(
      JSON.parse(ashdeck('run', 'match3', '--seed', 5, '--snapshot')),
    );
    const request = ['{"game": "match3"}', { seeds: '3000', vary: ['rules.rows=7,12', 'rules.types=5,8'] }];
    const flags = ['--games', 3000, '--vary', 'rules.rows=7,12', '--vary', 'rules.types=5,8', '--format', 'json'];
    expect(await page.evaluate((own) => __ashdeckInternals.helper.run('sweep', own), request)).toEqual(
      JSON.parse(ashdeck('sweep', 'match3', ...flags)),
    );

    const host =
      '<!doctype html><script src="ashdeck/ashdeck.js"></script><ashdeck-prototype game="combat" seed="7"></ashdeck-prototype>';
    await page.goto(`${(await serveSite(SITE, { 'host.html': host })).url}host.html`);
    expect(await page.evaluate(() => document.querySelector('ashdeck-prototype').run())).toBe(
      ashdeck('run', 'combat', '--seed', 7),
    );

    await page.goto(
      pathToFileURL(updatedPage(info.outputPath('book'), chapter(), pathToFileURL(`${SITE}/ashdeck.js`).href)).href,
    );
    await page.driver
      .actions()
      .click(page.driver.findElement(By.id('types')))
      .sendKeys(Key.ARROW_UP)
      .perform();
    await page.waitForFunction(() => document.getElementById('types').textContent === '8');
    const [shown, written] = await shownAndWritten(page, info.outputPath('eight'), { types: 8 });
    expect(shown).toEqual(written);
  });
});
