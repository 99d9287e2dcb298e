// The kernels in Node. Each is taken from its page, so the package holds the wasm only once.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInThisContext } from 'node:vm';
import { inflateSync } from 'node:zlib';
import { openPayload } from '../web/unpack.js';

/** @import { Ops, Spec } from '../web/ashdeck.js' */

export const pagesFolder = join(import.meta.dirname, '../pages');

/** @type {string[]} */
export const games = JSON.parse(readFileSync(join(pagesFolder, 'build.json'), 'utf8')).pages.map(
  (/** @type {{ id: string }} */ { id }) => id,
);

/** @type {Map<string, import('../web/shell/types.js').Kernel>} */
const kernels = new Map();

/** @param {string} id */
function start(id) {
  if (!games.includes(id)) throw new Error(`unknown game "${id}"; valid: ${games.join(', ')}`);
  const page = readFileSync(join(pagesFolder, `${id}.html`), 'utf8');
  const { deflated, unpack } = openPayload(/<script[^>]* id="payload">([^<]*)/.exec(page)?.[1] ?? '');
  const { script, wasm } = unpack(deflated && inflateSync(deflated));
  const kernel = runInThisContext(`(() => {${script}\nreturn ashdeckBindings(); })()`);
  kernel.initSync({ module: new WebAssembly.Module(wasm) }).ashdeck_register();
  kernels.set(id, kernel);
  return kernel;
}

/**
 * @param {'resolve' | 'result' | 'trace' | 'proxy'} task
 * @param {string | Spec} game
 * @param {Ops} [ops]
 */
function call(task, game, ops) {
  const given = typeof game === 'string' ? { game } : game;
  // This only picks a module for the book's own files, which name no game; the kernel does the inferring.
  const id = given.game ?? (given.cards ? 'combat' : 'match3');
  try {
    return JSON.parse((kernels.get(id) ?? start(id))[task](JSON.stringify(given), JSON.stringify(ops ?? undefined)));
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) kernels.delete(id);
    throw error;
  }
}

export const spec = (/** @type {string | Spec} */ game) => call('resolve', game);
export const proxy = (/** @type {string | Spec} */ game) => call('proxy', game);

/** @type {(game: string | Spec, ops?: Ops) => any} */
export const run = (game, ops) => call('result', game, ops).digest;
/** @type {(game: string | Spec, ops?: Ops) => any} */
export const snapshot = (game, ops) => call('result', game, ops).snapshot;
/** @type {(game: string | Spec, ops?: Ops) => any} */
export const trace = (game, ops) => call('trace', game, ops);
