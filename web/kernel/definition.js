// Checks what an author defined, and describes it to Rust.
import { Fault, shown } from './fault.js';
import { search } from './search.js';

/** @import { Meter } from './guards.js' */
/** @import { Definition, Kernel } from './types.js' */

const REQUIRED = ['start', 'legal', 'apply'];
const FUNCTIONS = [...REQUIRED, 'isOp', 'digest', 'view', 'describe'];
const TABLES = ['policies', 'metrics', 'series', 'invariants'];
const DATA = ['id', 'name', 'summary', 'rules', 'seed', 'fields', 'presets', 'labels'];

/**
 * @param {unknown} value
 * @param {string} name
 */
function checkFunction(value, name) {
  if (typeof value !== 'function')
    throw new Fault(`${name} 应为函数，实际是 ${shown(value)}`, `${name} must be a function, found ${shown(value)}`);
}

/**
 * @param {unknown} given a module's default export
 * @param {Meter} meter
 * @returns {Kernel}
 */
export function kernelOf(given, meter) {
  if (typeof given !== 'object' || !given)
    throw new Fault('这个文件需要 export default defineGame({…})', 'the file needs export default defineGame({…})');
  const valid = [...DATA, ...FUNCTIONS, ...TABLES, 'search'];
  for (const [key, value] of Object.entries({ start: undefined, legal: undefined, apply: undefined, ...given })) {
    if (!valid.includes(key))
      throw new Fault(
        `defineGame 没有“${key}”；可用：${valid.join(', ')}`,
        `defineGame has no "${key}"; valid: ${valid.join(', ')}`,
      );
    if (FUNCTIONS.includes(key) && (value !== undefined || REQUIRED.includes(key))) checkFunction(value, key);
    if (TABLES.includes(key))
      for (const [name, item] of Object.entries(value ?? {})) checkFunction(item, `${key}.${name}`);
  }
  const game = /** @type {Definition} */ (given);
  /** @type {Kernel['policies']} */
  const policies = { ...game.policies };
  policies.random ??= (_state, legal, _spec, rng) => rng.pick(legal);
  policies.search ??= search;
  /** @type {Kernel['metrics']} */
  const metrics = Object.entries(game.metrics ?? {});
  if (metrics.length === 0) metrics.push(['steps', (_state, _spec, match) => match.steps]);
  return { game, meter, policies, metrics };
}

/** @param {Kernel} kernel */
export function describe({ game, policies, metrics }) {
  const names = metrics.map(([name]) => name);
  return {
    ...Object.fromEntries(DATA.map((key) => [key, Reflect.get(game, key)])),
    policies: Object.keys(policies),
    metrics: names,
    series: game.series ? Object.keys(game.series) : names,
    invariants: Object.keys(game.invariants ?? {}),
    hasView: Boolean(game.view),
    checksOps: Boolean(game.isOp),
  };
}
