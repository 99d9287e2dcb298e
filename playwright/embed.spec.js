// The element's own behaviour, in a host page under a strict Content-Security-Policy.
import { test as lenient } from '@playwright/test';
import { frameOf, serveSite } from './host.js';
import { PHONE, finger, playMoves } from './reader.js';
import { SITE, ashdeck, expect, nativeError, ready, saved, test } from './support.js';

async function host(page, body, files = {}, options = {}) {
  const html = `<!doctype html><html lang="en"><meta charset="utf-8"><script src="ashdeck/ashdeck.js"></script><body>${body}`;
  await page.goto(`${(await serveSite(SITE, { 'host.html': html, ...files }, options)).url}host.html`);
  return page.locator('ashdeck-prototype');
}

test('run, snapshot and proxy are promises, changes are events, and embeds are independent', async ({ page }) => {
  await host(
    page,
    '<ashdeck-prototype game="match3"></ashdeck-prototype><ashdeck-prototype game="match3" spec="six.json" seed="9"></ashdeck-prototype>',
    {
      'six.json': '{"rules": {"types": 6}}',
    },
  );
  const seen = await page.evaluate(async () => {
    const [first, second] = document.querySelectorAll('ashdeck-prototype');
    const changes = [];
    addEventListener('change', ({ target, detail }) => changes.push([target === first, detail.ops.length]));
    const [digest, proxy] = [await first.run(), await first.proxy()];
    return {
      digest,
      proxy,
      other: await second.snapshot(),
      refusal: await first.run(['swap']).catch(({ message }) => message),
      changes,
    };
  });
  expect(seen).toEqual({
    digest: ashdeck('run', 'match3'),
    proxy: { off: 74, on: 0 },
    other: JSON.parse(ashdeck('run', 'match3', '--seed', 9, '--set', 'rules.types=6', '--ops', '[]', '--snapshot')),
    refusal: nativeError('run', 'match3', '--ops', 'swap'),
    changes: [[true, 24]],
  });
});

test('it takes no focus, fits its content, keeps styles apart and runs the lab', async ({ page }) => {
  const styles = 'iframe, div, img { display: none !important } body { color: #eee; font-size: 40px }';
  const embed = await host(
    page,
    '<link rel="stylesheet" href="host.css"><h1>Host</h1><ashdeck-prototype game="match3" panels="lab"></ashdeck-prototype>',
    { 'host.css': styles },
  );
  const frame = await frameOf(embed);
  expect(await page.evaluate(() => document.activeElement === document.body)).toBe(true);
  await expect(page.locator('h1')).toHaveCSS('font-size', '80px');
  await expect(frame.locator('body')).toHaveCSS('font-size', '15px');
  await expect(frame.locator('html')).toHaveAttribute('data-theme', 'dark');
  await expect(frame.locator('.tabs button')).toHaveText(['Lab']);
  await frame.click('#tab-lab');
  await frame.click('#lab-run');
  await expect(frame.locator('#lab-findings img')).toBeVisible();
  for (const width of [1200, 360]) {
    await page.setViewportSize({ width, height: 900 });
    await expect
      .poll(() => frame.evaluate(() => Math.ceil(document.body.getBoundingClientRect().height) - innerHeight))
      .toBe(0);
  }
});

test('messages from any other window are ignored', async ({ page }) => {
  const embeds = await host(
    page,
    '<ashdeck-prototype game="match3"></ashdeck-prototype><iframe id="plain" src="ashdeck/match3.html"></iframe>',
  );
  const frame = await frameOf(embeds);
  const other = await (await page.$('#plain')).contentFrame();
  await ready(other);
  await other.evaluate(() => {
    const victim = parent.document.querySelector('ashdeck-prototype').shadowRoot.querySelector('iframe').contentWindow;
    victim.postMessage({ ashdeck: 'call', id: 99, method: 'run', parameters: [] }, '*');
    parent.postMessage({ ashdeck: 'size', height: 7 }, '*');
  });
  expect((await embeds.evaluate((embed) => embed.snapshot())).movesUsed).toBe(0);
  expect(await frame.evaluate(() => innerHeight)).toBeGreaterThan(400);
  expect(await other.evaluate(() => __ashdeck.run())).toBe(ashdeck('run', 'match3'));
});

test('bad attributes give a plain message and the default game, until they are changed', async ({ page }) => {
  const embed = await host(page, '<ashdeck-prototype game="match3" ops="<b>bold</b>"></ashdeck-prototype>');
  await expect((await frameOf(embed)).locator('#notice')).toContainText('op 1 "<b>bold</b>"');
  expect((await embed.evaluate((element) => element.snapshot())).movesUsed).toBe(0);
  await embed.evaluate((element) => element.setAttribute('ops', 'swap 9 10'));
  expect((await embed.evaluate((element) => element.snapshot())).movesUsed).toBe(1);
});

test('it starts under a host that drops the query in a redirect', async ({ page }) => {
  const body = '<ashdeck-prototype game="match3" seed="5" preset="fair" panels="log" lang="zh"></ashdeck-prototype>';
  const frame = await frameOf(await host(page, body, {}, { cleanUrls: true }));
  expect(frame.url()).toMatch(/match3$/);
  expect((await saved(frame)).spec).toEqual(JSON.parse(ashdeck('spec', 'match3', '--preset', 'fair', '--seed', 5)));
  await expect(frame.locator('.tabs button')).toHaveText(['记录']);
});

test('two embeds of one game each keep their own place', async ({ page }) => {
  const embeds = await host(page, '<ashdeck-prototype game="match3"></ashdeck-prototype>'.repeat(2));
  const eachFrame = async (use) => [
    await use(await frameOf(embeds.first()), 1),
    await use(await frameOf(embeds.last()), 3),
  ];
  await eachFrame(playMoves);
  const left = await eachFrame(saved);
  expect(left.map(({ ops }) => ops.length)).toEqual([1, 3]);
  await page.reload();
  expect(await eachFrame(saved)).toEqual(left);
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('an embed holds no touch until it is tapped', async ({ page }) => {
    const embed = await host(
      page,
      '<meta name="viewport" content="width=device-width"><ashdeck-prototype game="match3"></ashdeck-prototype>' +
        '<p>text</p>'.repeat(60),
    );
    const [frame, hand] = [await frameOf(embed), await finger(page)];
    const middle = async () => {
      await page.evaluate(() => scrollTo(0, 0));
      const { x, y, width, height } = await frame.locator('#board').boundingBox();
      return { x: x + width / 2, y: y + height / 2 };
    };
    await hand.swipe(await middle(), 0, -150);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(100);
    expect((await saved(frame)).ops).toEqual([]);
    await hand.tap(await middle());
    await page.waitForTimeout(350);
    await hand.swipe(await middle(), 0, -60);
    await expect.poll(async () => (await saved(frame)).ops).toHaveLength(1);
    expect(await page.evaluate(() => scrollY)).toBe(0);
  });
});

test('the gallery shows its pictures under the stated policy, and passes its theme on', async ({ page }) => {
  await page.goto(`${(await serveSite(SITE)).url}ashdeck/index.html?theme=dark`);
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(23, 24, 28)');
  const card = page.locator('li a:visible').first();
  await expect.poll(() => card.locator('img:visible').evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  await card.click();
  await ready(page);
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  expect((await saved(page)).spec).toEqual(JSON.parse(ashdeck('spec', 'match3', '--preset', 'fair')));
});

// These make the browser log errors, which the usual `test` would count as failures.
lenient('an unknown game says so, and without WebAssembly the figure stays', async ({ page }) => {
  await expect(await host(page, '<ashdeck-prototype game="chess"></ashdeck-prototype>')).toContainText(
    'no prototype answers at /books/ash/ashdeck/chess.html',
  );
  await page.addInitScript(() => delete globalThis.WebAssembly);
  const embed = await host(page, '<ashdeck-prototype game="match3"> </ashdeck-prototype>');
  await expect(embed).toContainText('could not start');
  await expect(embed.locator('img')).toBeVisible();
  await expect(embed.locator('iframe')).toBeHidden();
});
