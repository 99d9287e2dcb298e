// Bundles web/ into web/bundles. The result is committed, so that `cargo install` needs no Node.
// With --check it writes nothing, and fails if a bundle is out of date.
import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { build } from 'esbuild';

/** @satisfies {import('esbuild').BuildOptions} */
const options = {
  absWorkingDir: resolve(import.meta.dirname, '..'),
  outdir: 'web/bundles',
  banner: { js: '// Made by scripts/bundle.mjs.' },
  bundle: true,
  minify: true,
  target: 'es2022',
  write: false,
};
const built = await Promise.all([
  build({
    ...options,
    entryPoints: { shell: 'web/shell/main.js', embed: 'web/embed/main.js', gallery: 'web/gallery.js' },
  }),
  build({ ...options, entryPoints: { runtime: 'web/kernel/runtime.js' }, globalName: 'ashdeckRuntime' }),
]);
for (const { path, text } of built.flatMap(({ outputFiles }) => outputFiles)) {
  if (!process.argv.includes('--check')) writeFileSync(path, text);
  else if (readFileSync(path, 'utf8') !== text) throw new Error(`${path} is out of date; run node scripts/bundle.mjs`);
}
