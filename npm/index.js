// The kernels in Node. Each is taken from its page, so the package holds the wasm only once.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInThisContext } from 'node:vm';
import { inflateSync } from 'node:zlib';
import { serveDefinition } from '../web/kernel/runtime.js';

/** @import { Ops, Snapshot } from '../web/ashdeck.js' */
/** @import { Kernel } from '../web/shell/types.js' */
/** @import { Sweep, SweepOptions, Playable } from './types.js' */

export const pagesFolder = join(import.meta.dirname, '../pages');

/** @type {string[]} */
export const games = JSON.parse(readFileSync(join(pagesFolder, 'build.json'), 'utf8')).pages.map(
  (/** @type {{ id: string }} */ { id }) => id,
);

/** @type {Map<string | object, Kernel>} By id, by a page's text, or by an author's definition. */
const kernels = new Map();

const scriptIn = (/** @type {string} */ page, /** @type {string} */ id) =>
  page.split(`id="${id}">`)[1].split('</script>')[0];

/**
 * @param {string} page
 * @param {unknown} [program] to run in place of the page's own
 */
function start(page, program) {
  /** @type {Kernel} */
  const kernel = runInThisContext(`(${scriptIn(page, 'bindings')})`)(undefined, program);
  kernel.initSync({ module: inflateSync(Buffer.from(scriptIn(page, 'wasm'), 'base64')) }).ashdeck_register();
  return kernel;
}

/** @returns {{ key: string | object, spec: object, load(): Kernel }} */
function find(/** @type {Playable} */ game) {
  if (typeof game === 'string' && game.endsWith('.html')) {
    const page = readFileSync(game, 'utf8');
    if (!page.includes('ashdeckSave')) throw new Error(`${game} is not a page from \`ashdeck build\``);
    return { key: page, spec: JSON.parse(scriptIn(page, 'opening')).spec, load: () => start(page) };
  }
  if (typeof game === 'object' && 'apply' in game) {
    const program = () => serveDefinition(/** @type {{ id: string }} */ (game));
    const load = () => start(readFileSync(join(import.meta.dirname, 'host.html'), 'utf8'), program());
    return { key: game, spec: { kernel: `${game.id}.js` }, load };
  }
  const spec = /** @type {{ game?: string, cards?: unknown }} */ (typeof game === 'string' ? { game } : game);
  // This only picks a module for the book's own files, which name no game; the kernel does the inferring.
  const id = spec.game ?? (spec.cards ? 'combat' : 'match3');
  if (!games.includes(id))
    throw Object.assign(new Error(`unknown game "${id}"; valid: ${games.join(', ')}`), { kind: 'badSpec' });
  return { key: id, spec, load: () => start(readFileSync(join(pagesFolder, `${id}.html`), 'utf8')) };
}

/**
 * @template Result
 * @param {(kernel: Kernel, spec: string, ops?: string) => Result} task
 * @param {Playable} game
 * @param {Ops} [ops]
 */
function call(task, game, ops) {
  const { key, spec, load } = find(game);
  const kernel = kernels.get(key) ?? load();
  kernels.set(key, kernel);
  try {
    return task(kernel, JSON.stringify(spec), JSON.stringify(ops ?? undefined));
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) kernels.delete(key);
    throw error;
  }
}

export const spec = (/** @type {Playable} */ game) => call((kernel, text) => kernel.resolve(text), game);
export const proxy = (/** @type {Playable} */ game) => call((kernel, text) => kernel.proxy(text), game);

/** @type {(game: Playable, ops?: Ops) => string} */
export const run = (game, ops) => call((kernel, ...texts) => kernel.play(...texts), game, ops).digest;
/** @type {(game: Playable, ops?: Ops) => Snapshot} */
export const snapshot = (game, ops) =>
  /** @type {Snapshot} */ (call((kernel, ...texts) => kernel.play(...texts), game, ops).snapshot);
/** @type {(game: Playable, ops?: Ops) => string[]} */
export const trace = (game, ops) => call((kernel, ...texts) => kernel.trace(...texts), game, ops);

/** @type {(game: Playable, options?: SweepOptions) => Sweep} */
export function sweep(game, { games: count = 1000, seeds, vary = {}, set = {} } = {}) {
  const field = (/** @type {[string, unknown]} */ [path, values]) =>
    `${path}=${typeof values === 'string' ? values : JSON.stringify(values)}`;
  const plan = { seeds: seeds ?? String(count), vary: Object.entries(vary).map(field) };
  const swept = call((kernel, text) => kernel.sweep(kernel.withChanges(text, JSON.stringify(set)), plan), game);
  return /** @type {Sweep} */ (/** @type {unknown} */ (swept));
}
