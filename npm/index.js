// The kernels in Node. Each is taken from its page, so the package holds the wasm only once.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInThisContext } from 'node:vm';
import { inflateSync } from 'node:zlib';

/** @import { Ops, Snapshot, Spec } from '../web/ashdeck.js' */
/** @import { Kernel } from '../web/shell/types.js' */

export const pagesFolder = join(import.meta.dirname, '../pages');

/** @type {string[]} */
export const games = JSON.parse(readFileSync(join(pagesFolder, 'build.json'), 'utf8')).pages.map(
  (/** @type {{ id: string }} */ { id }) => id,
);

/** @type {Map<string, Kernel>} */
const kernels = new Map();

/** @param {string} id */
function start(id) {
  if (!games.includes(id))
    throw Object.assign(new Error(`unknown game "${id}"; valid: ${games.join(', ')}`), { kind: 'badSpec' });
  const page = readFileSync(join(pagesFolder, `${id}.html`), 'utf8');
  const script = (/** @type {string} */ name) => page.split(`id="${name}">`)[1].split('</script>')[0];
  /** @type {Kernel} */
  const kernel = runInThisContext(`(${script('bindings')})()`);
  kernel.initSync({ module: inflateSync(Buffer.from(script('wasm'), 'base64')) }).ashdeck_register();
  kernels.set(id, kernel);
  return kernel;
}

/**
 * @template Result
 * @param {(kernel: Kernel, spec: string, ops?: string) => Result} task
 * @param {string | Spec} game
 * @param {Ops} [ops]
 */
function call(task, game, ops) {
  const given = typeof game === 'string' ? { game } : game;
  // This only picks a module for the book's own files, which name no game; the kernel does the inferring.
  const id = given.game ?? (given.cards ? 'combat' : 'match3');
  try {
    return task(kernels.get(id) ?? start(id), JSON.stringify(given), JSON.stringify(ops ?? undefined));
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) kernels.delete(id);
    throw error;
  }
}

export const spec = (/** @type {string | Spec} */ game) => call((kernel, text) => kernel.resolve(text), game);
export const proxy = (/** @type {string | Spec} */ game) => call((kernel, text) => kernel.proxy(text), game);

/** @type {(game: string | Spec, ops?: Ops) => string} */
export const run = (game, ops) => call((kernel, ...texts) => kernel.play(...texts), game, ops).digest;
/** @type {(game: string | Spec, ops?: Ops) => Snapshot} */
export const snapshot = (game, ops) =>
  /** @type {Snapshot} */ (call((kernel, ...texts) => kernel.play(...texts), game, ops).snapshot);
/** @type {(game: string | Spec, ops?: Ops) => string[]} */
export const trace = (game, ops) => call((kernel, ...texts) => kernel.trace(...texts), game, ops);
