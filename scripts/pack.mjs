// Makes the npm package: node scripts/pack.mjs [FOLDER]. It prints the tarball's path.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const ROOT = resolve(import.meta.dirname, '..');
const SOURCES = [
  'README.md',
  'npm/index.js',
  'npm/index.d.ts',
  'npm/types.d.ts',
  'web/ashdeck.d.ts',
  'web/kernel',
  'playwright/verify.mjs',
  'playwright/browser.mjs',
];

const out = resolve(process.argv[2] ?? join(ROOT, 'target/npm'));
const staging = mkdtempSync(join(tmpdir(), 'ashdeck-npm-'));
const readJson = (/** @type {string} */ path) => JSON.parse(readFileSync(path, 'utf8'));
try {
  const [program, ...start] = process.env.ASHDECK ? [process.env.ASHDECK] : ['cargo', 'run', '--quiet', '--'];
  const build = (/** @type {string[]} */ ...words) =>
    execFileSync(program, [...start, 'build', ...words], { cwd: ROOT, stdio: ['ignore', 'ignore', 'inherit'] });
  build('--out', join(staging, 'pages'));
  // Any kernel's page has the module that runs them all.
  build('web/kernel/template/mine.ts', '--out', join(staging, 'host'));
  cpSync(join(staging, 'host/mine.html'), join(staging, 'npm/host.html'));
  rmSync(join(staging, 'host'), { recursive: true });
  for (const file of SOURCES) cpSync(join(ROOT, file), join(staging, file), { recursive: true });
  const { version } = readJson(join(staging, 'pages/build.json'));
  writeFileSync(
    join(staging, 'package.json'),
    JSON.stringify({ ...readJson(join(ROOT, 'npm/package.json')), version }, null, 2),
  );
  mkdirSync(out, { recursive: true });
  const name = execFileSync('npm', ['pack', '--silent', '--pack-destination', out], { cwd: staging, encoding: 'utf8' });
  console.log(join(out, name.trim()));
} finally {
  rmSync(staging, { recursive: true });
}
