// Links and the Share panel.
import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { deflateSync } from 'node:zlib';
import { ROOT, ashdeck, downloaded, expect, open, ready, saved, test } from './support.js';

const HOSTILE = '</script><!--$&"><img src=x onerror=alert(1)>';
const linkTo = (text) => `#v1.${deflateSync(text).toString('base64url')}`;

async function playAndShare(page) {
  await open(page, 'match3');
  await page.evaluate((name) => {
    Object.assign(__ashdeck.spec, { name, seed: 5 }).rules.rows = 6;
    __ashdeck.run();
    __ashdeck.undo();
  }, HOSTILE);
  await page.click('#tab-share');
  await expect(page.locator('#embed')).toHaveValue(/link="#v1\./);
  return saved(page);
}

test('a copied link is short and restores the exact position', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const save = await playAndShare(page);
  await page.click('#copy-link');
  await expect(page.locator('#panel-share [role=status]')).toHaveText('Copied.');
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(new URL(link).hash.length).toBeLessThan(600);
  await page.goto('about:blank');
  await page.goto(link);
  await ready(page);
  expect(await saved(page)).toEqual(save);
  await expect(page.locator('h1')).toHaveText(HOSTILE);
});

test('the embed line, the baked page, the save and the claim all work', async ({ page }, info) => {
  const save = await playAndShare(page);
  const file = (id, name) => downloaded(page, page.locator(`#download-${id}`), info.outputPath(name));
  expect(ashdeck('check', await file('claim', 'claim.json'))).toContain('1 passed, 0 failed');
  expect(ashdeck('run', await file('save', 'save.json'))).toBe(ashdeck('run', save));
  const baked = await file('page', 'baked.html');
  writeFileSync(info.outputPath('host.html'), `<meta charset="utf-8">${await page.inputValue('#embed')}`);

  await page.goto(pathToFileURL(info.outputPath('host.html')).href);
  const snapshot = await page.evaluate(() => document.querySelector('ashdeck-prototype').snapshot());
  expect(snapshot).toEqual(JSON.parse(ashdeck('run', save, '--snapshot')));
  await page.goto(pathToFileURL(baked).href);
  await ready(page);
  expect(await saved(page)).toEqual({ ...save, ops: [] });
  await expect(page.locator('h1')).toHaveText(HOSTILE);
});

test('a link pasted among words opens', async ({ page }) => {
  const save = await playAndShare(page);
  const link = await page.inputValue('#link');
  await page.click('#reseed');
  await page.fill('#paste-link', `看看这个（${link}）。Good luck.`);
  await page.click('#open-link');
  expect(await saved(page)).toEqual(save);
});

// The file was made by an earlier release. Add to it; never change it.
test('links of every format version open, even after being broken across lines', async ({ page }) => {
  const link = readFileSync(`${ROOT}/tests/formats/link-1.txt`, 'utf8').trim();
  await open(page, 'match3', `${link.slice(0, 60)}%20%0A${link.slice(60)}`);
  expect(await page.evaluate(() => __ashdeck.snapshot())).toEqual(
    JSON.parse(ashdeck('run', `${ROOT}/tests/formats/save-1.json`, '--snapshot')),
  );
});

test('a bad link shows a plain message and the default game', async ({ page }) => {
  const good = ashdeck('run', 'match3', '--save');
  for (const [link, message] of [
    [linkTo(good).slice(0, -9), 'the link is damaged'],
    [linkTo(good).replace(/(.{90})./, '$1!'), 'the link is damaged'],
    ['#v2.abc', 'needs a newer Ashdeck'],
    [linkTo(good.replace('"rulesVersion":1', '"rulesVersion":7')), 'needs a newer Ashdeck'],
    [linkTo(good.replace('"rows":7', '"rows":700')), 'rules.rows'],
    [linkTo(' '.repeat(50 << 20)), 'limit of 8 MB'],
  ]) {
    await page.goto('about:blank');
    await open(page, 'match3', link);
    await expect(page.locator('#notice')).toContainText(message);
    expect(await saved(page)).toEqual({ ...JSON.parse(good), ops: [] });
  }
});

test('a link with any one character changed is refused, and the game stays', async ({ page }) => {
  const link = readFileSync(`${ROOT}/tests/formats/link-1.txt`, 'utf8').trim();
  await open(page, 'match3', link);
  const before = await saved(page);
  for (let place = 4; place < link.length - 1; place += 11) {
    const wrong = ['%', '=', 'A', '_', '中'].find((letter, index) => index >= place % 4 && letter !== link[place]);
    await page.evaluate(
      (fragment) => {
        __ashdeckInternals.session.say('');
        location.hash = fragment;
      },
      link.slice(0, place) + wrong + link.slice(place + 1),
    );
    await expect(page.locator('#notice')).toContainText('the link is damaged');
  }
  expect(await saved(page)).toEqual(before);
});
