// Embeds in a real mdBook that has no preprocessor, served under a sub-path.
import { execFileSync } from 'node:child_process';
import { frameOf, serveSite } from './host.js';
import { ROOT, ashdeck, expect, test } from './support.js';

test.describe.configure({ mode: 'default' });
const BOOK = `${ROOT}/target/embeds`;
test.beforeAll(() => execFileSync('mdbook', ['build', `${ROOT}/tests/embeds`, '--dest-dir', BOOK], { stdio: 'pipe' }));

test('arrow keys turn the chapter until an embed is clicked, and then they play', async ({ page }) => {
  const { url } = await serveSite(BOOK);
  await page.goto(`${url}en/fields.html`);
  await frameOf(page.locator('#plain'));
  await page.keyboard.press('ArrowLeft');
  await expect(page).toHaveURL(`${url}en/index.html`);

  await page.goto(`${url}en/fields.html`);
  const frame = await frameOf(page.locator('#plain'));
  await frame.locator('#board').click({ position: { x: 200, y: 8 } });
  for (const key of ['ArrowLeft', 'ArrowDown', 'ArrowRight', 'ArrowRight', 'Space', 'ArrowRight'])
    await page.keyboard.press(key);
  await expect(page).toHaveURL(`${url}en/fields.html`);
  const snapshots = await page.evaluate(() =>
    Promise.all(['plain', 'later', 'four'].map((id) => document.getElementById(id).snapshot())),
  );
  const native = (...args) => JSON.parse(ashdeck('run', 'match3', '--snapshot', ...args));
  expect(snapshots).toEqual([
    native('--ops', 'swap 9 10'),
    native('--ops', 'swap 9 10'),
    native('--ops', '[]', '--set', 'rules.types=4'),
  ]);
});

test('embeds follow the chapter’s language and the book’s theme', async ({ page }) => {
  await page.goto(`${(await serveSite(BOOK)).url}zh/fields.html`);
  const frame = await frameOf(page.locator('ashdeck-prototype').first());
  await expect(frame.locator('h1')).toHaveText('三消');
  await expect(frame.locator('html')).toHaveAttribute('data-theme', 'light');
  await page.locator('[id$=theme-toggle]').click();
  await page.getByRole('menuitem', { name: 'Coal' }).click();
  await expect(frame.locator('html')).toHaveAttribute('data-theme', 'dark');
});

test('a chapter of ten embeds fetches none that is far away, and runs nothing while idle', async ({ page }) => {
  await page.addInitScript(() => {
    globalThis.wakeUps = 0;
    for (const name of ['requestAnimationFrame', 'setTimeout', 'setInterval']) {
      const schedule = globalThis[name];
      globalThis[name] = (callback, ...rest) =>
        schedule((...given) => (globalThis.wakeUps++, callback(...given)), ...rest);
    }
  });
  const { url, requests } = await serveSite(BOOK);
  await page.goto(`${url}en/seeds.html`);
  const [embeds, fetched] = [
    page.locator('ashdeck-prototype'),
    () => requests.filter((name) => name === 'ashdeck/match3.html').length,
  ];
  await frameOf(embeds.first());
  await expect(embeds).toHaveCount(10);
  expect(fetched()).toBeLessThanOrEqual(3);
  await expect(embeds.nth(4).locator('iframe')).toHaveCount(0);

  for (const embed of await embeds.all())
    await (await frameOf(embed)).waitForFunction(() => globalThis.__ashdeck?.canvasDrawn);
  await page.waitForTimeout(500);
  const activity = () =>
    Promise.all(
      page
        .frames()
        .slice(1)
        .map((frame) => frame.evaluate(() => [globalThis.wakeUps, document.getAnimations().length])),
    );
  const before = await activity();
  await page.waitForTimeout(1500);
  expect(await activity()).toEqual(before.map(([wakeUps]) => [wakeUps, 0]));
  expect([before.length, page.workers().length]).toEqual([10, 0]);
});

test('in print, and without JavaScript, still figures show', async ({ page, browser }) => {
  const { url } = await serveSite(BOOK);
  await page.goto(`${url}en/fields.html`);
  await frameOf(page.locator('#four'));
  await page.emulateMedia({ media: 'print' });
  await expect(page.locator('#four iframe')).toBeHidden();
  await expect(page.locator('#four img')).toBeVisible();
  const figure = decodeURIComponent(
    (await page.locator('#four img').getAttribute('src')).replace('data:image/svg+xml,', ''),
  );
  expect(figure.trimEnd()).toBe(ashdeck('figure', 'match3', '--set', 'rules.types=4'));

  const scriptless = await browser.newPage({ javaScriptEnabled: false });
  await scriptless.goto(`${url}en/fields.html`);
  expect((await scriptless.locator('#plain img').boundingBox()).height).toBeGreaterThan(400);
  await scriptless.close();
});
