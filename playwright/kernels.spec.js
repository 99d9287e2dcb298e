// Games in TypeScript, in the browser's own engine.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { withFirefox } from './firefox.js';
import { frameOf, serveSite } from './host.js';
import { comparePage, specVariants } from './parity.js';
import { printedIn, updatedPage } from './prose.js';
import { PHONE, finger, regionSpots } from './reader.js';
import { BINARY, ROOT, ashdeck, control, expect, expectNativeAgrees, idle, ready, saved, test } from './support.js';

// A spec names its kernel as it was given, so these are found from the root.
process.chdir(ROOT);
const [TOWER, IDLE] = ['tower', 'idle'].map((name) => `examples/kernels/${name}.ts`);

function built(kernel) {
  const out = test.info().outputPath('site');
  ashdeck('build', kernel, '--out', out);
  return pathToFileURL(`${out}/${/(\w+)\.ts$/.exec(kernel)[1]}.html`).href;
}

async function openKernel(page, kernel, suffix = '') {
  await page.goto(built(kernel) + suffix);
  await ready(page);
}

/** The kernel that `ashdeck new` writes, with `edit` made to it. */
function mine(edit = (source) => source) {
  const path = test.info().outputPath('mine.ts');
  ashdeck('new', path);
  writeFileSync(path, edit(readFileSync(path, 'utf8')));
  return path;
}

test('the book’s match-3 as a kernel gives the built-in digest from its page', async ({ page }) => {
  await openKernel(page, 'tests/kernels/match3.ts');
  expect(await page.evaluate(() => __ashdeck.run())).toBe(ashdeck('run', 'match3'));
});

for (const kernel of [TOWER, IDLE]) {
  test(`${kernel} agrees with the command line at every step, in Chromium and Firefox`, async ({ page }) => {
    const url = built(kernel);
    const atRandom = JSON.parse(ashdeck('spec', kernel, '--set', 'rules.policy=random', '--seed', 3));
    async function compare(own) {
      await own.goto(url);
      await ready(own);
      for (const [index, spec] of [...specVariants(kernel), atRandom].entries())
        await comparePage(own, spec, index === 0);
    }
    await compare(page);
    await withFirefox(compare);
  });
}

test('a kernel with no view has its values, a button for each op, a reload and the Lab', async ({ page }) => {
  const path = mine();
  await openKernel(page, path);
  await control(page, 'dig').click();
  await expect(page.locator('#board')).toHaveAccessibleName(/Day: 1/);
  await page.reload();
  await ready(page);
  expect((await saved(page)).ops).toEqual(['dig']);
  const request = [JSON.stringify({ game: 'mine' }), { seeds: '300', vary: ['params.price=5,9'] }];
  const swept = await page.evaluate((request) => __ashdeckInternals.helper.run('sweep', request), request);
  expect(swept).toEqual(
    JSON.parse(ashdeck('sweep', path, '--games', 300, '--vary', 'params.price=5,9', '--format', 'json')),
  );
  expect(await page.content()).not.toContain(test.info().outputDir);
});

test('the kernel that `new` writes passes tsc with its own settings, which catch a wrong field', () => {
  const check = () =>
    execFileSync(`${ROOT}/node_modules/.bin/tsc`, ['-p', test.info().outputPath()], { encoding: 'utf8' });
  const path = mine();
  expect(check()).toBe('');
  writeFileSync(path, readFileSync(path, 'utf8').replace('spec.params.price', 'spec.params.prize'));
  expect(check).toThrow();
});

for (const [step, words] of [
  ['for (;;);', 'mine.ts:9: one step took over ten million'],
  ['const all = []; for (;;) all.push(new Array(1e6).fill(1));', 'runaway memory'],
  ['const down = (n: number): number => down(n) + 1; down(0);', 'mine.ts:9: the recursion is too deep'],
  ['state.gold = Math.random();', 'mine.ts:9: a kernel has no Math.random'],
  ['document.title = "</script><!--";', 'mine.ts:9: a kernel has no document'],
  ['state.gold = 0.5;', 'a fraction'],
]) {
  test(`a fault that the build did not meet leaves the tab and the game whole: ${step}`, async ({ page }) => {
    const path = mine((source) =>
      source.replace(/(apply\(.*\{\n)/, `$1if (spec.seed === 99 && state.day === 1) { ${step} }\n`),
    );
    await openKernel(page, path);
    await page.evaluate(() => {
      __ashdeck.spec.seed = 99;
      __ashdeck.run(['dig']);
    });
    await control(page, 'dig').click();
    await expect(page.getByText(words)).toBeVisible();
    expect((await saved(page)).ops).toEqual(['dig']);
    const thrown = await page.evaluate(() => new Promise(() => __ashdeck.run()).catch(({ kind }) => kind));
    expect(thrown).toBe('badKernel');
    await page.click('#undo');
    expect((await saved(page)).ops).toEqual([]);
  });
}

test('a link made with other code says so', async ({ page }) => {
  const path = mine();
  const link = ashdeck('run', path, '--ops', 'dig', '--link');
  await openKernel(page, path, link);
  expect((await saved(page)).ops).toEqual(['dig']);
  await page.goto('about:blank');
  writeFileSync(path, readFileSync(path, 'utf8').replace('roll(3)', 'roll(4)'));
  await openKernel(page, path, link);
  await expect(page.getByText('made with other code')).toBeVisible();
  expect((await saved(page)).ops).toEqual([]);
});

test('serve reloads when an import is saved, and shows an error over the last good game', async ({ page }, info) => {
  const write = (text) => writeFileSync(info.outputPath('name.ts'), `export const name = ${text};`);
  const path = mine((source) => `import { name } from './name';${source.replace("id: 'mine',", "id: 'mine', name,")}`);
  write('"One"');
  const server = spawn(BINARY, ['serve', path, '--port', '0']);
  try {
    await page.goto(`${String(await once(server.stdout, 'data')).trim()}mine.html`);
    await ready(page);
    await control(page, 'dig').click();
    write('"<b>');
    await expect(page.locator('body > [role=alert]')).toContainText('name.ts:1: syntax error');
    await ready(page);
    expect([await page.locator('h1').textContent(), (await saved(page)).ops]).toEqual(['One', ['dig']]);
    write('"Two"');
    await expect(page.locator('h1')).toHaveText('Two');
    await expect(page.locator('body > [role=alert]')).toHaveCount(0);
    await page.goto('about:blank');
  } finally {
    server.kill();
  }
});

test('a chapter’s knob moves a kernel’s numbers and its board', async ({ page }, info) => {
  const chapter = (price) => `<ashdeck-scenario name="s" spec="mine.ts" games="500"></ashdeck-scenario>
    <ashdeck-knob for="s" field="params.price" min="1" max="20">${price}</ashdeck-knob>
    <ashdeck-number for="s" measure="gold.mean">0.0</ashdeck-number><ashdeck-prototype for="s"></ashdeck-prototype>`;
  built(mine());
  const written = readFileSync(updatedPage(info.outputPath(), chapter(11)), 'utf8');
  updatedPage(info.outputPath(), chapter(10), 'site/ashdeck.js');
  await page.goto(`${(await serveSite(info.outputPath())).url}chapter.html`);
  const frame = await frameOf(page.locator('ashdeck-prototype'));
  await page.press('ashdeck-knob', 'ArrowUp');
  await expect.poll(async () => (await saved(frame)).spec.params.price).toBe(11);
  await expect(page.locator('[aria-busy]')).toHaveCount(0);
  expect(await page.evaluate(printedIn)).toEqual(await page.evaluate(printedIn, written));
});

test.describe('on a phone', () => {
  test.use(PHONE);

  async function tap(page, action) {
    const box = await control(page, action)
      .boundingBox({ timeout: 100 })
      .catch(() => undefined);
    const spot = box
      ? { x: box.x + box.width / 2, y: box.y + box.height / 2 }
      : (await regionSpots(page)).find((own) => own.action === action);
    expect(spot.y).toBeLessThan(PHONE.viewport.height);
    await (await finger(page)).tap(spot);
    await page.waitForTimeout(400);
    await idle(page);
  }

  test('tower defence: a tap on a plot builds there, and a reload keeps the choice', async ({ page }) => {
    await openKernel(page, TOWER);
    await expect(control(page, 'bow')).toBeDisabled();
    for (const action of ['@select 2', 'bow 2', 'wave']) await tap(page, action);
    await page.reload();
    await ready(page);
    await tap(page, 'upgrade 2');
    expect(await expectNativeAgrees(page)).toEqual(['bow 2', 'wave', 'upgrade 2']);
  });

  test('the idle game: taps buy, and the beacon ends it', async ({ page }) => {
    await openKernel(page, IDLE);
    for (const action of ['buy 0', 'buy 1', 'buy 2', 'reset', 'beacon']) await tap(page, action);
    expect(await expectNativeAgrees(page)).toEqual(['buy 0', 'buy 1', 'buy 2', 'reset', 'beacon']);
    await expect(page.getByText('转生了 1 次').first()).toBeVisible();
  });
});
