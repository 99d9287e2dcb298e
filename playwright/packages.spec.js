// What an author installs or runs besides a page: the npm package, `serve`, and a game of their own.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { BINARY, ROOT, ashdeck, clickRegion, expect, gameIds, idle, ready, saved, test } from './support.js';

test('the npm tarball, in an empty project, gives every digest, its types and its verifier', () => {
  const project = mkdtempSync(join(tmpdir(), 'ashdeck-'));
  const run = (program, ...args) =>
    execFileSync(program, args, { cwd: project, encoding: 'utf8', env: { ...process.env, ASHDECK: BINARY } }).trim();
  writeFileSync(join(project, 'package.json'), '{"type": "module"}');
  run('npm', 'install', '--offline', '--no-audit', run('node', `${ROOT}/scripts/pack.mjs`, project));
  writeFileSync(
    join(project, 'use.js'),
    `import { games, proxy, run, snapshot } from 'ashdeck';
     const typed = () => document.querySelector('ashdeck-prototype')?.run();
     const played = snapshot({ rules: { types: 5 } }, ['swap 9 10']);
     console.log(JSON.stringify([games.map((id) => run(id)), proxy('match3'), played.movesUsed]));`,
  );
  const output = run('node', 'use.js');
  expect(JSON.parse(output)).toEqual([gameIds().map((id) => ashdeck('run', id)), { off: 74, on: 0 }, 1]);
  const check = (...args) =>
    run(`${ROOT}/node_modules/.bin/tsc`, '--noEmit', '--checkJs', '--strict', '--module', 'nodenext', ...args);
  check('use.js');
  writeFileSync(join(project, 'node.ts'), `import { run } from 'ashdeck'; export const digest: string = run('go');`);
  check('--lib', 'es2023', 'node.ts');
  // The template has no types to strip, so Node can import it as it is.
  copyFileSync(`${ROOT}/web/kernel/template/mine.ts`, join(project, 'mine.js'));
  run(BINARY, 'build', 'mine.js');
  writeFileSync(
    join(project, 'sweep.js'),
    `import { sweep } from 'ashdeck';
     import mine from './mine.js';
     const options = { games: 200, set: { seed: 4 }, vary: { 'params.price': [5, 9] } };
     console.log(JSON.stringify([sweep(mine, options).rows, sweep('dist/mine.html', options).rows]));`,
  );
  const flags = ['--games', '200', '--seed', '4', '--vary', 'params.price=5,9', '--format', 'json'];
  const { rows } = JSON.parse(run(BINARY, 'sweep', 'mine.js', ...flags));
  expect(JSON.parse(run('node', 'sweep.js'))).toEqual([rows, rows]);
  check('sweep.js');
  symlinkSync(`${ROOT}/node_modules/playwright-core`, join(project, 'node_modules/playwright-core'));
  expect(run('npx', '--no', '--', 'ashdeck-verify', '--page', 'node_modules/ashdeck/pages/match3.html')).toBe(
    `PAGE_DIGEST=${ashdeck('run', 'match3')}`,
  );
  rmSync(project, { recursive: true });
});

test('serve reloads a page when its spec file changes, and shows a mistake until it is mended', async ({
  page,
}, info) => {
  const file = info.outputPath('mine.json');
  const write = (rows) =>
    writeFileSync(file, JSON.stringify({ game: 'match3', name: `${rows} rows`, rules: { rows } }));
  write(5);
  const server = spawn(BINARY, ['serve', file, '--port', '0']);
  try {
    await page.route('**/favicon.ico', (route) => route.fulfill({ status: 204 }));
    await page.goto(`${String(await once(server.stdout, 'data')).trim()}mine.html`);
    await expect(page.locator('h1')).toHaveText('5 rows');
    write(99);
    await expect(page.locator('body > [role=alert]')).toContainText(
      'rules.rows (line 1): expected a whole number from 3 to 64',
    );
    write(6);
    await expect(page.locator('h1')).toHaveText('6 rows');
    await page.goto('about:blank');
  } finally {
    server.kill();
  }
});

test('a game from another crate gets the command line, the lab and a page with a bot', async ({ page }, info) => {
  const nim = (args, input) =>
    execFileSync(join(dirname(BINARY), 'nim'), args, { input, encoding: 'utf8', stdio: 'pipe' }).trim();
  const sweep = JSON.parse(
    nim(['sweep', 'nim', '--set', 'params.slipPercent=0', '--vary', 'state.stones=20,21', '--format', 'json']),
  );
  expect(sweep.rows.map((row) => row.metrics.won.mean)).toEqual([0, 1]);
  nim(['build', '--out', info.outputPath()]);
  await page.goto(pathToFileURL(info.outputPath('nim.html')).href);
  await ready(page);
  await clickRegion(page, 'take 1');
  await idle(page);
  const save = await saved(page);
  expect(save.ops).toHaveLength(2);
  expect(await page.evaluate(() => __ashdeck.snapshot())).toEqual(
    JSON.parse(nim(['run', '-', '--snapshot'], JSON.stringify(save))),
  );
  await page.evaluate(() => __ashdeck.run(['take 2']));
  await idle(page);
  expect((await saved(page)).ops).toEqual(['take 2']);
  await page.click('#resume');
  await idle(page);
  expect((await saved(page)).ops).toHaveLength(2);
  await page.click('#undo');
  expect((await saved(page)).ops).toEqual([]);
});
