// The shell that every page shares, tried on match-3.
import { readFileSync } from 'node:fs';
import { boardIsPainted } from './browser.mjs';
import {
  ashdeck,
  chooseFile,
  downloaded,
  expect,
  expectNativeAgrees,
  idle,
  nativeError,
  open,
  pageUrl,
  ready,
  saved,
  test,
} from './support.js';

const ops = async (page) => (await saved(page)).ops;
const setting = (page, path) => page.locator(`[name="${path}"]`);

async function enter(page, path, value) {
  await setting(page, path).fill(value);
  await setting(page, path).press('Enter');
}

test('the contract: spec is read at each call, and play can be saved and restored', async ({ page }) => {
  await open(page, 'match3');
  const seen = await page.evaluate(() => {
    const { spec } = __ashdeck;
    const opening = __ashdeck.snapshot();
    const digests = [6, 8].map((rows) => ((spec.rules.rows = rows), __ashdeck.run()));
    __ashdeck.run([]);
    const stepped = __ashdeck.step(__ashdeck.legal()[0]);
    const save = __ashdeck.save();
    return {
      opening,
      digests,
      stepped,
      undone: [__ashdeck.undo(), __ashdeck.undo()],
      restored: __ashdeck.restore(save),
    };
  });
  expect(seen.opening).toEqual(JSON.parse(ashdeck('run', 'match3', '--ops', '[]', '--snapshot')));
  expect(seen.digests).toEqual([6, 8].map((rows) => ashdeck('run', 'match3', '--set', `rules.rows=${rows}`)));
  expect(seen).toMatchObject({ undone: [true, false], restored: seen.stepped });
  const malformed = page.evaluate(() => __ashdeck.run(['swap 0 1', 'swap 0 99']));
  await expect(malformed).rejects.toThrow(
    nativeError('run', 'match3', '--set', 'rules.rows=8', '--ops', 'swap 0 1,swap 0 99'),
  );
});

test('hint, autoplay, undo, redo and the timeline follow the policy’s game', async ({ page }) => {
  await open(page, 'match3');
  const policy = JSON.parse(ashdeck('run', 'match3', '--save')).ops;
  await page.keyboard.press('h');
  await expect(page.locator('#notice')).toContainText('Hint: ');
  await page.click('#autoplay');
  await page.waitForFunction(() => __ashdeck.snapshot().movesUsed >= 3);
  await page.click('#autoplay');
  await idle(page);
  const played = await ops(page);
  expect(played).toEqual(policy.slice(0, played.length));
  await page.locator('#timeline').fill('2');
  await page.click('#undo');
  expect(await ops(page)).toEqual(policy.slice(0, 1));
  await page.click('#redo');
  expect(await expectNativeAgrees(page)).toEqual(policy.slice(0, 2));
  await page.click('#tab-digest');
  await page.click('#whole-game');
  await expect(page.locator('#digest')).toHaveText(ashdeck('run', 'match3'));
});

test('the spec panel reruns at once, and a bad edit keeps the last good state', async ({ page }) => {
  await open(page, 'match3', '?autoplay');
  await page.click('#tab-spec');
  await enter(page, 'rules.types', '6');
  await expect(page.locator('#aside dd').first()).toHaveText(
    String(JSON.parse(ashdeck('run', 'match3', '--set', 'rules.types=6')).playerHp),
  );
  const before = await saved(page);
  await enter(page, 'rules.types', '99');
  await expect(page.locator('#spec-problem')).toHaveText(nativeError('run', 'match3', '--set', 'rules.types=99'));
  await page.getByText('JSON', { exact: true }).click();
  await page.fill('#spec-json', '{"game"："match3"}');
  await expect(page.locator('#spec-problem')).toContainText('line 1, column 8: full-width');
  expect(await saved(page)).toEqual(before);
  await page.fill('#spec-json', '{"game": "match3", "name": "<img src=x>", "rules": {"rows": 5}}');
  await expect(page.locator('h1')).toHaveText('<img src=x>');
  await expect(setting(page, 'rules.rows')).toHaveValue('5');
  expect(await page.evaluate(() => __ashdeck.spec.rules.rows)).toBe(5);
});

test('headline metrics follow the form and refine to the command line’s numbers', async ({ page }) => {
  await open(page, 'match3');
  await page.click('#tab-spec');
  await page.locator('[data-path="rules.types"] [type=range]').fill('7');
  await expect(async () => {
    const [score, note] = await page.evaluate(() =>
      ['dd', '.note'].map((part) => document.querySelector(`#preview ${part}`).textContent),
    );
    const games = Number(/(\d+) games/.exec(note)?.[1]);
    expect(games).toBeGreaterThanOrEqual(2000);
    const native = JSON.parse(
      ashdeck('sweep', 'match3', '--set', 'rules.types=7', '--games', String(games), '--format', 'json'),
    );
    expect(parseFloat(score)).toBeCloseTo(native.rows[0].metrics.score.mean, 0);
  }).toPass();
  await expect(page.locator('#preview img')).toBeVisible();
});

test('Open reads specs however they were saved, and Download gives one back', async ({ page }, info) => {
  await open(page, 'match3');
  await page.click('#tab-spec');
  const typed = (rows) => `// mine\r\n{"game": "match3", "name": "三消", "rules": {"rows": ${rows}.0,},}\r\n`;
  const gb18030 = Buffer.from(typed(6).replace('三消', '\xc8\xfd\xcf\xfb'), 'latin1');
  const files = [
    [Buffer.from(`\ufeff${typed(4)}`)],
    [Buffer.from(`\ufeff${typed(5)}`, 'utf16le')],
    [gb18030, 'gb18030'],
    [Buffer.from(typed(7), 'utf16le').swap16(), 'utf-16be'],
  ];
  for (const [index, [bytes, encoding]] of files.entries()) {
    await chooseFile(page, page.locator('#open'), 'mine.json', bytes);
    if (encoding) {
      await page.selectOption('#encoding', encoding);
      await expect(page.locator('dialog pre')).toContainText('三消');
      await page.click('dialog .primary');
    }
    await expect
      .poll(() => page.evaluate(() => [__ashdeck.spec.name, __ashdeck.spec.rules.rows]))
      .toEqual(['三消', 4 + index]);
  }
  const path = await downloaded(page, page.locator('#download-spec'), info.outputPath('spec.json'));
  expect(JSON.parse(readFileSync(path, 'utf8'))).toEqual(JSON.parse(ashdeck('spec', 'match3', '--set', 'name=三消')));
});

test.describe('on a Chinese phone', () => {
  test.use({
    locale: 'zh-CN',
    colorScheme: 'dark',
    deviceScaleFactor: 3,
    viewport: { width: 360, height: 740 },
    hasTouch: true,
  });

  test('the page follows the browser, is sharp, and keeps its game when restyled', async ({ page }) => {
    await open(page, 'match3');
    await expect(page.locator('h1')).toHaveText('三消');
    await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(23, 24, 28)');
    const box = await page.locator('#board').boundingBox();
    expect(await page.locator('#board').evaluate((canvas) => canvas.width)).toBe(Math.round(box.width * 3));
    for (const x of [174.3, 240])
      await page.touchscreen.tap(box.x + (x * box.width) / 480, box.y + (166 * box.width) / 480);
    await page.click('#language');
    await page.click('#theme');
    await expect(page.locator('h1')).toHaveText('Match-3');
    await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(250, 247, 241)');
    expect(await ops(page)).toEqual(['swap 9 10']);
    expect(await page.evaluate(boardIsPainted)).toBe(true);
  });
});

test('a page opens on how to play, and a preset comes from its address', async ({ page }) => {
  await open(page, 'match3', '?preset=fair');
  await expect(page.locator('#panel-rules')).toBeVisible();
  expect((await saved(page)).spec).toEqual(JSON.parse(ashdeck('spec', 'match3', '--preset', 'fair')));
  await open(page, 'match3', '?preset=faire');
  await expect(page.locator('#notice')).toContainText(nativeError('spec', 'match3', '--preset', 'faire'));
});

test('errors carry their kind', async ({ page }) => {
  await open(page, 'match3');
  const kinds = await page.evaluate(() =>
    [
      () => __ashdeck.step('swap'),
      () => __ashdeck.restore('{"game": "match3", "rules": 3}'),
      () => __ashdeck.restore(__ashdeck.save().replace('"rulesVersion":1', '"rulesVersion":9')),
    ].map((attempt) => {
      try {
        return attempt();
      } catch ({ kind }) {
        return kind;
      }
    }),
  );
  expect(kinds).toEqual(['badOp', 'badSpec', 'newer']);
});

test('with reduced motion a move shows its end at once', async ({ page }) => {
  await open(page, 'match3');
  expect(await page.evaluate(() => (__ashdeck.step('swap 9 10'), __ashdeckInternals.session.page.isMoving()))).toBe(
    false,
  );
});

test('after a wasm trap the position is restored from its ops', async ({ page }) => {
  await open(page, 'match3');
  await page.evaluate(() => {
    __ashdeck.step('swap 9 10');
    // A real trap: the bindings are pointed outside the module's memory.
    __ashdeckInternals.session.page.__wbg_ptr = 0x7ffffff8;
  });
  await page.click('#undo');
  await expect(page.locator('#notice')).toContainText('The position was restored');
  expect(await expectNativeAgrees(page)).toEqual(['swap 9 10']);
  await page.click('#undo');
  expect(await ops(page)).toEqual([]);
});

test('a dead worker is reported and replaced', async ({ page }) => {
  await open(page, 'match3', '?panels=none');
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function () {
      Worker.prototype.postMessage = postMessage;
      this.dispatchEvent(new ErrorEvent('error'));
    };
  });
  await page.click('#hint');
  await expect(page.locator('#notice')).toContainText('stopped unexpectedly');
  await page.click('#hint');
  await expect(page.locator('#notice')).toContainText('Hint: ');
});

test('without JavaScript or WebAssembly a still figure shows', async ({ browser }) => {
  const [scriptless, wasmless] = [await browser.newPage({ javaScriptEnabled: false }), await browser.newPage()];
  await wasmless.addInitScript(() => delete globalThis.WebAssembly);
  for (const page of [scriptless, wasmless]) {
    await page.goto(pageUrl('match3'));
    await expect(page.locator('#still > svg').first()).toBeVisible();
    await page.close();
  }
});

test('a page works inside srcdoc', async ({ page }) => {
  await page.setContent('<iframe width="800" height="900"></iframe>');
  await page
    .locator('iframe')
    .evaluate((frame, html) => (frame.srcdoc = html), readFileSync(new URL(pageUrl('match3')), 'utf8'));
  await ready(page.frames()[1]);
  expect(await page.frames()[1].evaluate(() => __ashdeck.run())).toBe(ashdeck('run', 'match3'));
});

test('a browser that is too old gets the still figure and a plain message', async ({ browser }) => {
  const page = await browser.newPage();
  await page.addInitScript(() => delete globalThis.DecompressionStream);
  await page.goto(pageUrl('match3'));
  await expect(page.locator('#still > svg')).toBeVisible();
  await expect(page.locator('#still figcaption')).toContainText('Safari 16.4');
  await page.close();
});

test('a link that asks for a slow game leaves the tab alive, and Cancel stops it', async ({ page }) => {
  const slow = ['black', 'white'].flatMap((side) => ['--set', `params.${side}.playouts=20000`]);
  await open(page, 'go', `?autoplay${ashdeck('run', 'go', ...slow, '--ops', '[]', '--link')}`);
  await expect(page.locator('#take-offer')).toHaveText('Cancel');
  await page.click('#take-offer');
  await idle(page);
  await expect.poll(() => page.workers().length).toBe(0);
  expect((await saved(page)).ops).toEqual([]);
});
