// The sample book, built by the real mdBook and read from file://.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { delimiter, dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { frameOf } from './host.js';
import { printedIn } from './prose.js';
import { BINARY, ROOT, expect, test } from './support.js';

test.describe.configure({ mode: 'default' });
const [SOURCE, BOOK] = [`${ROOT}/www/book`, `${ROOT}/target/book`];
const CHAPTERS = Array.from(
  readFileSync(`${SOURCE}/src/SUMMARY.md`, 'utf8').matchAll(/\((.*)\.md\)/g),
  ([, name]) => name,
);
const urlOf = (name) => pathToFileURL(`${BOOK}/${name}.html`).href;
const PHONE = { width: 360, height: 720 };

test.beforeAll(() => {
  const env = { ...process.env, PATH: dirname(BINARY) + delimiter + process.env.PATH };
  execFileSync('mdbook', ['build', SOURCE, '--dest-dir', BOOK], { env, stdio: 'pipe' });
});

/** Runs in a page: the figures that are blank or run past the edge of the screen. */
function unreadable() {
  const isShown = (element) => element.getBoundingClientRect().width > 0 && element.checkVisibility();
  const isDrawn = (image) =>
    image.naturalWidth > 0 && isShown(image) && image.getBoundingClientRect().right <= innerWidth;
  const all = (selector) => [...document.querySelectorAll(selector)];
  return [
    ...all('ashdeck-number, ashdeck-knob, ashdeck-claim, ashdeck-table td').filter(
      (own) => !isShown(own) || !own.textContent,
    ),
    ...all('ashdeck-chart, ashdeck-prototype').filter((own) => ![...own.querySelectorAll('img')].some(isDrawn)),
    ...all('html, main').filter((own) => own.scrollWidth > own.clientWidth),
  ].map((element) => element.outerHTML.slice(0, 120));
}

test('every chapter reads whole at 360 px with JavaScript off', async ({ browser }) => {
  const page = await browser.newPage({ javaScriptEnabled: false, viewport: PHONE });
  for (const name of CHAPTERS) {
    await page.goto(urlOf(name));
    expect(await page.locator('ashdeck-number').count(), name).toBeGreaterThan(0);
    expect(await page.evaluate(unreadable), name).toEqual([]);
  }
  await page.close();
});

test('the whole book prints, with a still figure for each board', async ({ page }) => {
  await page.addInitScript(() => (globalThis.print = () => {}));
  await page.emulateMedia({ media: 'print' });
  await page.goto(urlOf('print'));
  await page.waitForFunction(() => customElements.get('ashdeck-knob'));
  expect(await page.locator('ashdeck-prototype').count()).toBeGreaterThanOrEqual(CHAPTERS.length);
  expect(await page.evaluate(unreadable)).toEqual([]);
});

for (const name of CHAPTERS.filter((own) => !own.startsWith('en/'))) {
  test(`${name}: at 360 px each knob moves a figure, and the board starts`, async ({ page }) => {
    await page.setViewportSize(PHONE);
    await page.goto(urlOf(name));
    await (
      await frameOf(page.locator('ashdeck-prototype').first())
    ).waitForFunction(() => globalThis.__ashdeck?.canvasDrawn);
    const printed = await page.evaluate(printedIn);
    for (const knob of await page.locator('ashdeck-knob').all()) {
      const [value, min] = [await knob.textContent(), await knob.getAttribute('min')];
      await knob.press(min === null ? 'ArrowUp' : Number(value) === Number(min) ? 'End' : 'Home');
      await expect.poll(() => page.evaluate(printedIn), await knob.getAttribute('field')).not.toEqual(printed);
      await expect(knob.getByRole('alert')).toBeHidden();
      expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
      await page.locator('#ashdeck-reset button').click();
      await expect.poll(() => page.evaluate(printedIn)).toEqual(printed);
    }
  });
}

test('both languages print the same numbers', () => {
  const numbersIn = (name) =>
    Array.from(
      readFileSync(`${SOURCE}/src/${name}.md`, 'utf8').matchAll(/measure="([^"]*)">([^<]*)<\/ashdeck-number/g),
      (found) => `${found[1]} ${found[2]}`,
    ).sort();
  for (const name of CHAPTERS.filter((own) => own.startsWith('en/')))
    expect(numbersIn(name.replace('en/', 'zh/')), name).toEqual(numbersIn(name));
});
