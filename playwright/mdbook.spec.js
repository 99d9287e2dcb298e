// The preprocessor, under the real mdBook.
import { spawn, spawnSync } from 'node:child_process';
import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { frameOf } from './host.js';
import { BINARY, ashdeck, expect, saved, test } from './support.js';

const env = { ...process.env, PATH: dirname(BINARY) + delimiter + process.env.PATH };
const mdbook = (...words) => spawnSync('mdbook', words, { env, encoding: 'utf8' });
const scoreWith = (types, rows) =>
  String(JSON.parse(ashdeck('run', 'match3', '--set', `rules.types=${types}`, '--set', `rules.rows=${rows}`)).playerHp);

/** Two chapters in folders of their own, with one name for different scenarios. */
function newBook(root) {
  expect(mdbook('init', root, '--force', '--title', 'Mine', '--ignore', 'none').status).toBe(0);
  appendFileSync(join(root, 'book.toml'), '[preprocessor.ashdeck]\ncommand = "ashdeck mdbook"\n');
  writeFileSync(join(root, 'src/SUMMARY.md'), '- [Five](five/one.md)\n- [Six](six/one.md)\n');
  for (const [folder, rows] of Object.entries({ five: 5, six: 6 })) {
    mkdirSync(join(root, 'src', folder));
    writeFileSync(join(root, 'src', folder, 'mine.json'), `{"rules": {"types": 4, "rows": ${rows}}}`);
    writeFileSync(
      join(root, 'src', folder, 'one.md'),
      `<ashdeck-scenario name="s" spec="mine.json"></ashdeck-scenario>

<ashdeck-knob for="s" field="rules.types" min="4" max="9">6</ashdeck-knob> colours score
<ashdeck-number for="s" measure="digest.playerHp">${scoreWith(6, rows)}</ashdeck-number>.

<ashdeck-prototype for="s"></ashdeck-prototype>
`,
    );
  }
  return root;
}

test('two lines make an empty book live, in index.html and print.html too, from file://', async ({ page }, info) => {
  const root = newBook(info.outputPath('mine'));
  expect(mdbook('build', root)).toMatchObject({ status: 0, stderr: expect.stringContaining('measured 6 of 6') });
  expect(readdirSync(join(root, 'book/ashdeck')).filter((name) => !name.endsWith('.svg'))).toEqual([
    'ashdeck.js',
    'match3.html',
    'match3.kernel.js',
  ]);
  await page.addInitScript(() => (globalThis.print = () => {}));
  for (const [name, others] of [
    ['five/one.html', []],
    ['index.html', []],
    ['print.html', [scoreWith(6, 6)]],
  ]) {
    await page.goto(pathToFileURL(join(root, 'book', name)).href);
    const frame = await frameOf(page.locator('ashdeck-prototype').first());
    await page.locator('ashdeck-knob').first().press('ArrowRight');
    await expect(page.locator('ashdeck-number')).toHaveText([scoreWith(7, 5), ...others]);
    await expect.poll(async () => (await saved(frame)).spec.rules).toMatchObject({ types: 7, rows: 5 });
    expect(page.url()).toContain(name);
  }
});

test('a changed digit fails the build with its file and line, and only that is measured again', () => {
  const root = newBook(test.info().outputPath('mine'));
  mdbook('build', root);
  const path = join(root, 'src/six/one.md');
  writeFileSync(path, readFileSync(path, 'utf8').replace(`>${scoreWith(6, 6)}<`, '>9999<'));
  const { status, stderr } = mdbook('build', root);
  expect(status).not.toBe(0);
  expect(stderr).toContain(`${path}:4: printed 9999, measured ${scoreWith(6, 6)}`);
  expect(stderr).toContain('measured 1 of 6');
  ashdeck('check', '--update', root);
  expect(mdbook('build', root).status).toBe(0);

  writeFileSync(join(root, 'src/six/one.md'), '{{#include ../five/one.md}}');
  expect(mdbook('build', root).stderr).toContain('add after = ["links"]');
});

test('mdbook serve builds once for each edit', async () => {
  // mdBook does not watch what this repository's .gitignore names.
  const root = newBook(mkdtempSync(join(tmpdir(), 'ashdeck-')));
  const path = join(root, 'src/five/one.md');
  const text = readFileSync(path, 'utf8');
  for (const folder of ['five', 'six']) writeFileSync(join(root, 'src', folder, 'one.md'), 'Nothing yet.');
  const server = spawn('mdbook', ['serve', root, '--hostname', '127.0.0.1', '--port', '0'], { env });
  let log = '';
  server.stderr.on('data', (chunk) => (log += chunk));
  const builds = () => log.match(/ashdeck: measured.*/g);
  try {
    await expect.poll(() => log, { timeout: 120_000 }).toContain('Watching for changes');
    // The watcher takes its first look after it has said so.
    await new Promise((resolve) => setTimeout(resolve, 1500));
    writeFileSync(path, text);
    await expect.poll(() => log.match(/HTML book written/g), { timeout: 120_000 }).toHaveLength(2);
    await new Promise((resolve) => setTimeout(resolve, 3500));
    expect(log.match(/Book building has started/g)).toHaveLength(2);
    expect(builds()).toEqual(['ashdeck: measured 0 of 0 elements', 'ashdeck: measured 3 of 3 elements']);
  } finally {
    server.kill();
    rmSync(root, { recursive: true });
  }
});
