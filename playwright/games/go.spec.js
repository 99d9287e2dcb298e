import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import {
  BINARY,
  chooseFile,
  clickRegion,
  control,
  downloaded,
  expect,
  expectNativeAgrees,
  idle,
  open,
  saved,
  test,
} from '../support.js';

const snapshot = (page) => page.evaluate(() => __ashdeck.snapshot());
const ops = async (page) => (await saved(page)).ops;
const pick = (page, action, value) => control(page, action).locator('select').selectOption(value);
const picture = (page) => page.locator('#board').screenshot();

/** The native engine's answers to GTP commands. */
function gtp(options, commands) {
  const output = execFileSync(BINARY, ['go', 'gtp', ...options], { input: commands.join('\n'), encoding: 'utf8' });
  return output
    .trimEnd()
    .split('\n\n')
    .map((response) => response.slice(1).trim());
}

test('go: the page and the native engine choose the same moves through a whole game', async ({ page }) => {
  test.slow();
  await open(page, 'go');
  await pick(page, '@strength', '300');
  await pick(page, '@side', 'white');
  await idle(page);
  // White's moves are asked for, so that both sides come from the page's own search.
  while (!(await snapshot(page)).over) {
    await control(page, '@move').click();
    await idle(page);
  }
  const played = await expectNativeAgrees(page);
  expect(played.length).toBeGreaterThan(25);
  const asked = played.map((_, move) => `genmove ${move % 2 ? 'white' : 'black'}`);
  expect(gtp(['mcts', '--playouts', '300'], asked)).toEqual(played);
  await expect(page.locator('#status')).toHaveText(/(Black|White) wins by \d+\.5/);
});

test('go: a click gets the default reply, and undo takes both moves back', async ({ page }) => {
  await open(page, 'go');
  await clickRegion(page, 'C3');
  await idle(page);
  const [, reply] = gtp(['mcts'], ['play black C3', 'genmove white']);
  expect(await ops(page)).toEqual(['C3', reply]);
  await expect(page.getByRole('table', { name: 'What White weighed' })).toContainText(reply);
  await page.keyboard.press('z');
  await idle(page);
  expect((await snapshot(page)).moves).toBe(0);
});

test('go: each overlay changes the board, and the policy is the native one on 19×19', async ({ page }) => {
  await open(page, 'go');
  await pick(page, '@strength', '0');
  await pick(page, '@size', '19');
  await clickRegion(page, 'Q16');
  await idle(page);
  expect((await ops(page))[1]).toBe(gtp(['policy'], ['boardsize 19', 'play black Q16', 'genmove white'])[2]);
  await page.mouse.move(0, 0);
  const pictures = new Set();
  for (const overlay of ['none', 'policy', 'search', 'territory']) {
    await pick(page, '@overlay', overlay);
    await idle(page);
    pictures.add((await picture(page)).toString('base64'));
  }
  expect(pictures.size).toBe(4);
});

test('go: a record opens, is saved for the engine to load, and a bad one is refused', async ({ page }, info) => {
  await open(page, 'go');
  await chooseFile(page, control(page, '@open'), 'a.sgf', '(;SZ[13]KM[0.5]AB[dd][jj];W[jd];B[dj])');
  await expect.poll(() => expectNativeAgrees(page)).toEqual(['K10', 'D4']);
  const path = await downloaded(page, control(page, '@save'), info.outputPath('go.sgf'));
  expect(readFileSync(path, 'utf8')).toContain('KM[0.5]');
  expect(gtp(['policy'], [`loadsgf ${path}`, 'list_stones black'])).toEqual(['white', 'D4 K4 D10']);

  await chooseFile(page, control(page, '@open'), 'b.sgf', '(;SZ[9];B[aa];W[aa])');
  await expect(page.getByText('move 2 (White A9): the point is occupied')).toBeVisible();
  expect(await ops(page)).toEqual(['K10', 'D4']);
});

test('go: a Latin-1 record keeps its names, result and comments through a reload and a save', async ({
  page,
}, info) => {
  const sgf = '(;CA[ISO-8859-1]SZ[9]PB[José];B[ee]C[déjà vu];W[cc]RE[B+R])';
  await open(page, 'go');
  await chooseFile(page, control(page, '@open'), 'a.sgf', Buffer.from(sgf, 'latin1'));
  await expect.poll(() => ops(page)).toEqual(['E5', 'C7']);
  await page.reload();
  await expect(page.locator('#status')).toContainText('Black wins by resignation');
  const path = await downloaded(page, control(page, '@save'), info.outputPath('go.sgf'));
  expect(readFileSync(path, 'utf8')).toBe(sgf.replace('ISO-8859-1', 'UTF-8'));
});

test('go: the computer keeps its colour after Redo, and is back in a clean game after a record', async ({ page }) => {
  await open(page, 'go');
  await pick(page, '@strength', '0');
  await clickRegion(page, 'C3');
  await idle(page);
  for (const key of ['z', 'y']) await page.keyboard.press(key);
  await expect(page.locator('#status')).toContainText('The computer is to play');
  await control(page, '@move').click();
  await expect.poll(() => ops(page)).toHaveLength(2);

  await chooseFile(page, control(page, '@open'), 'a.sgf', '(;SZ[9]KM[0.5]AB[cc];B[dd])');
  await expect.poll(() => ops(page)).toEqual(['D6']);
  await page.click('#reseed');
  expect((await saved(page)).spec).toMatchObject({ state: { black: '' }, rules: { komiHalves: 15 } });
  await clickRegion(page, 'C3');
  await expect.poll(() => ops(page)).toHaveLength(2);
  await control(page, '@resign').click();
  await expect(page.locator('#status')).toContainText('White wins by resignation');
});

test('go: on a phone, a large board takes one tap to aim and one to play', async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await open(page, 'go');
  await pick(page, '@side', 'both');
  await pick(page, '@size', '19');
  await clickRegion(page, '@aim D4');
  expect(await ops(page)).toEqual([]);
  await clickRegion(page, 'D4');
  expect(await ops(page)).toEqual(['D4']);
});
