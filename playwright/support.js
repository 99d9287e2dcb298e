// What every browser test needs: the native binary, a page, and ways to use it as a person does.
import { execFileSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { test as base, expect } from '@playwright/test';

export const ROOT = resolve(import.meta.dirname, '..');
export const BINARY = process.env.ASHDECK ?? join(ROOT, 'target/debug/ashdeck');
export const SITE = join(ROOT, 'target/site');

/** Runs the native binary. An object among the arguments is a spec or a save, sent on stdin. */
export function ashdeck(...words) {
  const input = JSON.stringify(words.find((word) => typeof word === 'object'));
  const args = words.map((word) => (typeof word === 'object' ? '-' : String(word)));
  return execFileSync(BINARY, args, { input, encoding: 'utf8', stdio: 'pipe', maxBuffer: 1 << 28 }).trimEnd();
}

/** The message with which the native binary refuses its input. */
export function nativeError(...words) {
  try {
    ashdeck(...words);
  } catch (error) {
    expect(error.status).toBe(2);
    return error.stderr.trim().replace(/^error: (-: )?/, '');
  }
  throw new Error(`ashdeck accepted ${JSON.stringify(words)}`);
}

export const gameIds = () => JSON.parse(ashdeck('list', '--json')).map(({ id }) => id);

/** Playwright's `test`, failing on any uncaught error or console error in the page. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.stack));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await use(page);
    expect(errors).toEqual([]);
  },
});
export { expect };

export const pageUrl = (id, suffix = '') => pathToFileURL(join(SITE, `${id}.html`)).href + suffix;

export const ready = (page) => page.waitForFunction(() => globalThis.__ashdeck?.canvasDrawn);

/** Opens a game's page from file://. `suffix` is a query or a fragment. */
export async function open(page, id, suffix = '') {
  await page.goto(pageUrl(id, suffix));
  await ready(page);
}

/** Waits until animations, bots and jobs have finished. */
export const idle = (page) => page.waitForFunction(() => __ashdeckInternals.isIdle(), null, { timeout: 120_000 });

export const saved = async (page) => JSON.parse(await page.evaluate(() => __ashdeck.save()));

export const regions = (page) => page.evaluate(() => __ashdeckInternals.regions());

/** The middle of the board's region with this action (an op, or `@command value`), in the viewport. */
export async function regionCentre(page, action) {
  await page.locator('#board').scrollIntoViewIfNeeded();
  const region = (await regions(page)).findLast((region) => region.action === action);
  if (!region) throw new Error(`no region does ${action}`);
  const { x, y, width, height } = region;
  const box = await page.locator('#board').boundingBox();
  const scale = box.width / (await page.evaluate(() => __ashdeckInternals.session.chrome.scene.width));
  return [box.x + (x + width / 2) * scale, box.y + (y + height / 2) * scale];
}

export const clickRegion = async (page, action) => page.mouse.click(...(await regionCentre(page, action)));

export async function dragRegion(page, action, dx, dy) {
  const [x, y] = await regionCentre(page, action);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + dx, y + dy, { steps: 4 });
  await page.mouse.up();
}

/** The declared control with this action. */
export const control = (page, action) => page.locator(`[data-action=${JSON.stringify(action)}]`);

/** Throws at the first step at which two traces differ. */
export function assertSameTrace(page, native, ops = []) {
  for (let step = 0; step < Math.max(page.length, native.length); step++) {
    if (page[step] === native[step]) continue;
    const place = step === 0 ? 'the start' : `step ${step}${ops[step - 1] ? ` (${ops[step - 1]})` : ''}`;
    throw new Error(`the traces first differ at ${place}: page ${page[step]}, native ${native[step]}`);
  }
}

/** Holds the page's position to what the native binary makes of the same spec and ops. */
export async function expectNativeAgrees(page) {
  const { save, snapshot, digest, trace } = await page.evaluate(() => {
    const save = JSON.parse(__ashdeck.save());
    const digest = __ashdeckInternals.session.page.digest();
    return { save, digest, snapshot: __ashdeck.snapshot(), trace: __ashdeck.trace(save.ops) };
  });
  assertSameTrace(trace, ashdeck('run', save, '--trace').split('\n'), save.ops);
  expect(snapshot).toEqual(JSON.parse(ashdeck('run', save, '--snapshot')));
  expect(digest).toBe(ashdeck('run', save));
  return save.ops;
}

/** Clicks something that starts a download, and returns the file's path. */
export async function downloaded(page, locator, path) {
  const [download] = await Promise.all([page.waitForEvent('download'), locator.click()]);
  await download.saveAs(path);
  return path;
}

/** Clicks something that asks for a file, and gives it these bytes. */
export async function chooseFile(page, locator, name, contents) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), locator.click()]);
  await chooser.setFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(contents) });
}
