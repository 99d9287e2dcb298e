// The element's own behaviour, in a host page under a strict Content-Security-Policy.
import { test as lenient } from '@playwright/test';
import { frameOf, serveSite } from './host.js';
import { SITE, ashdeck, expect, nativeError, ready, test } from './support.js';

async function host(page, body, files = {}) {
  const html = `<!doctype html><html lang="en"><meta charset="utf-8"><script src="ashdeck/ashdeck.js"></script><body>${body}`;
  await page.goto(`${(await serveSite(SITE, { 'host.html': html, ...files })).url}host.html`);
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
