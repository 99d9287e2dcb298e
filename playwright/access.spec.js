// Every page, in each language and theme: axe finds nothing serious, and a phone needs no sideways scrolling.
import axe from 'axe-core';
import { expect, gameIds, idle, open, pageUrl, test } from './support.js';

async function seriousFindings(page) {
  if (!(await page.evaluate(() => 'axe' in globalThis))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run({ resultTypes: ['violations'] }));
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  return serious.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}

const overflow = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

for (const id of gameIds()) {
  test(`${id}: accessible, and fits a phone`, async ({ page }) => {
    await open(page, id, '?lang=zh&theme=dark&panels=rules');
    await idle(page);
    expect(await seriousFindings(page)).toEqual([]);
    await page.setViewportSize({ width: 360, height: 740 });
    await expect.poll(() => overflow(page)).toBe(0);
    await page.click('#language');
    await page.click('#theme');
    await page.evaluate(() => __ashdeck.run());
    expect(await seriousFindings(page)).toEqual([]);
    expect(await overflow(page)).toBe(0);
  });
}

test('every panel and the gallery are accessible and fit a phone', async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await open(page, 'match3', '?autoplay');
  for (const panel of ['digest', 'rules', 'spec', 'log', 'share', 'lab']) {
    await page.click(`#tab-${panel}`);
    if (panel === 'lab') await page.click('#lab-run');
    await expect(page.locator('[aria-busy]')).toHaveCount(0);
    expect([panel, await seriousFindings(page), await overflow(page)]).toEqual([panel, [], 0]);
  }
  await page.goto(pageUrl('index'));
  expect([await seriousFindings(page), await overflow(page)]).toEqual([[], 0]);
  await expect(page.locator('li a:visible')).toHaveCount(gameIds().length);
  await expect
    .poll(() =>
      page
        .locator('li a:visible img:visible')
        .first()
        .evaluate((image) => image.naturalWidth),
    )
    .toBeGreaterThan(0);
});
