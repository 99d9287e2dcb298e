// What a reader waits for: each page's weight, and the time until its board is drawn.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { OWN_KILOBYTES, kilobytesOf, mostKilobytes } from '../../playwright/weights.mjs';
import { SITE } from '../harness.mjs';

const EMPTY_PAGE = `<!doctype html><canvas></canvas><script>
document.querySelector('canvas').getContext('2d').fillRect(0, 0, 9, 9);
globalThis.__ashdeck = {};
requestAnimationFrame(() => requestAnimationFrame(() => (__ashdeck.canvasDrawn = true)));
</script>`;

/** Runs before a page's own scripts, and notes when it sets `canvasDrawn`. */
function noteWhenDrawn() {
  const drawn = new Promise((resolve) => {
    const note = {
      set() {
        resolve(performance.now());
      },
    };
    Object.defineProperty(globalThis, '__ashdeck', {
      configurable: true,
      set(api) {
        Object.defineProperty(globalThis, '__ashdeck', { value: Object.defineProperty(api, 'canvasDrawn', note) });
      },
    });
  });
  Object.assign(globalThis, { drawn });
}

/** @param {import('../harness.mjs').Bench} bench */
export default async function pages(bench) {
  /** @type {{ id: string }[]} */
  const listed = JSON.parse(readFileSync(join(SITE, 'build.json'), 'utf8')).pages;
  const built = listed.map(({ id }) => ({ id, size: kilobytesOf(join(SITE, `${id}.html`)) }));
  const [heaviest] = built.filter(({ id }) => !(id in OWN_KILOBYTES)).sort((a, b) => b.size - a.size);
  for (const { id, size } of built) {
    if (!(id in OWN_KILOBYTES) && id !== heaviest.id) continue;
    const what = id in OWN_KILOBYTES ? `\`${id}.html\`` : `The heaviest other page, \`${id}.html\``;
    await bench.quantity({ what, atMost: mostKilobytes(id), unit: ' KB gzipped', measure: () => size, rounds: 1 });
  }

  writeFileSync(join(SITE, 'empty.html'), EMPTY_PAGE);
  /** A new context each time, so that no compiled code is reused. */
  const millisToDraw = async (/** @type {string} */ id) => {
    const page = await bench.browser.newPage({ viewport: { width: 1200, height: 900 } });
    await page.addInitScript(noteWhenDrawn);
    await page.waitForTimeout(300);
    await page.goto(pathToFileURL(join(SITE, `${id}.html`)).href, { waitUntil: 'commit' });
    const millis = Number(await page.evaluate('drawn'));
    await page.close();
    return millis;
  };
  // `PAGES=all` times every page.
  for (const id of process.env.PAGES ? built.map((page) => page.id) : ['match3', 'combat', heaviest.id, 'go']) {
    const measure = async () => (await millisToDraw(id)) - (await millisToDraw('empty'));
    await bench.quantity({
      what: `Navigation to \`canvasDrawn\`, \`${id}.html\` less an empty canvas`,
      atMost: 100,
      unit: ' ms',
      measure,
    });
  }
}
