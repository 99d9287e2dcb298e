// Holds a kernel to data that is the same in every engine, and survives a save.
import { Fault, shown } from './fault.js';

const DEEPEST = 60;
const MOST_VALUES = 1_000_000;
/** The lab adds squares of metrics exactly. */
const METRIC_LIMIT = 140737488355328;
const [{ isSafeInteger }, { isArray }, { getPrototypeOf, prototype }] = [Number, Array, Object];

let allowance = 0;

/**
 * The first value that is not plain, with its path. It runs after every step of a sweep, so it allocates nothing.
 * @param {unknown} value
 * @param {number} depth
 * @returns {{ path: string, value: unknown } | undefined}
 */
function stray(value, depth) {
  if (typeof value !== 'object' || value === null) {
    const isPlain = value === null || typeof value === 'string' || typeof value === 'boolean' || isSafeInteger(value);
    return isPlain ? undefined : { path: '', value };
  }
  if (depth > DEEPEST)
    throw new Fault('状态嵌套太深，或者包含了它自己', 'the state is nested too deeply, or holds itself');
  if (isArray(value)) {
    if ((allowance -= value.length) < 0) tooLarge();
    for (let index = 0; index < value.length; index++) {
      const found = isSafeInteger(value[index]) ? undefined : stray(value[index], depth + 1);
      if (found) return { ...found, path: `[${index}]${found.path}` };
    }
    return;
  }
  if (getPrototypeOf(value) !== prototype) return { path: '', value };
  for (const key in value) {
    const member = /** @type {Record<string, unknown>} */ (value)[key];
    if (--allowance < 0) tooLarge();
    const found = isSafeInteger(member) ? undefined : stray(member, depth + 1);
    if (found) return { ...found, path: `.${key}${found.path}` };
  }
}

function tooLarge() {
  throw new Fault(
    '状态里的值超过了一百万个，用掉的内存太多',
    'the state has over a million values, which is too much memory',
  );
}

/**
 * @param {unknown} data
 * @param {string} name what a message calls it
 */
export function checkPlain(data, name) {
  allowance = MOST_VALUES;
  const found = stray(data, 0);
  if (!found) return;
  const { value } = found;
  const [place, text] = [name + found.path, shown(value)];
  if (typeof value !== 'number')
    throw new Fault(
      `${place} 是 ${text}；只能用整数、布尔值、字符串、null、数组和普通对象`,
      `${place} is ${text}; use only integers, booleans, strings, null, arrays and plain objects`,
    );
  if (Math.abs(value) >= 2 ** 53)
    throw new Fault(`${place} 超过了 2^53，已不再精确`, `${place} is past 2^53, where numbers are no longer exact`);
  throw new Fault(
    `${place} 是 ${text}，不是整数；请用 Math.floor 取整，或以千分之一为单位`,
    `${place} is ${text}, a fraction or not a number; round it with Math.floor, or count in thousandths`,
  );
}

/** A saved game has two copies where the state had one object twice, and would then play differently. */
export function checkUnshared(/** @type {object} */ state) {
  /** @type {Map<object, string>} */
  const seen = new Map();
  /** @type {(value: object, path: string) => void} */
  const visit = (value, path) => {
    const first = seen.get(value);
    if (first)
      throw new Fault(`${first} 和 ${path} 是同一个对象；请复制一份`, `${first} and ${path} are one object; copy it`);
    seen.set(value, path);
    for (const [key, member] of Object.entries(value))
      if (typeof member === 'object' && member && !Object.isFrozen(member))
        visit(member, isArray(value) ? `${path}[${key}]` : `${path}.${key}`);
  };
  visit(state, 'state');
}

/**
 * A metric or a series as the lab takes it.
 * @param {unknown} value
 * @param {string} name
 */
export function amount(value, name) {
  if (typeof value === 'boolean') return Number(value);
  if (typeof value === 'number' && isSafeInteger(value) && Math.abs(value) < METRIC_LIMIT) return value;
  throw new Fault(
    `${name} 是 ${shown(value)}；应为布尔值，或绝对值小于 2^47 的整数`,
    `${name} is ${shown(value)}; it must be a boolean, or a whole number within ±2^47 and no fraction`,
  );
}

/**
 * @template Data
 * @param {Data} data
 * @returns {Data}
 */
export function copy(data) {
  return JSON.parse(JSON.stringify(data));
}
