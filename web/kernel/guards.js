// What the compiler puts in the place of anything that could differ between engines, or never end.
import { Fault, shown } from './fault.js';

/** The loop turns and calls allowed in one step. Every engine counts them alike. */
export const FUEL = 10_000_000;
/** The items of a new array or string that count as one of those. */
const ITEMS_A_UNIT = 4;
const EXACT = 'abs ceil clz32 floor fround imul max min round sign sqrt trunc'.split(' ');

/** @typedef {{ spend(units: number): number, refill(units: number): void }} Meter */

/** Only a view may use functions such as `Math.sin`, since nothing flows from it to the state. */
export const mode = { isDrawing: false };

/** @returns {never} */
export function spent() {
  throw new Fault(
    '一步之内循环、调用或分配超过了一千万次：是死循环，还是内存失控？',
    'one step took over ten million loop turns, calls or allocations: an endless loop, or runaway memory?',
  );
}

/** @returns {never} */
function absent(/** @type {string} */ name) {
  const [zh, en] = name.includes('random') ? ['；请用 rng.below(n)', '; use rng.below(n)'] : ['', ''];
  throw new Fault(
    `内核里没有 ${name}：它没有定义，或者不是在哪里都一样${zh}`,
    `a kernel has no ${name}: it is not defined, or not the same everywhere${en}`,
  );
}

/** @returns {never} */
function inexact(/** @type {string} */ what) {
  throw new Fault(
    `${what} 不精确，各浏览器的结果不同；请用整数运算`,
    `${what} is inexact, and differs between browsers; compute with integers`,
  );
}

/**
 * @param {number} base
 * @param {number} exponent
 */
function power(base, exponent) {
  if (mode.isDrawing || typeof base === 'bigint') return base ** exponent;
  const isWhole = Number.isInteger(base) && Number.isInteger(exponent) && exponent >= 0;
  if (!isWhole) inexact(`Math.pow(${shown(base)}, ${shown(exponent)})`);
  const result = Math.abs(base) > 1 && exponent > 53 ? Infinity : Number(BigInt(base) ** BigInt(exponent));
  if (Math.abs(result) <= 2 ** 53) return result;
  throw new Fault(`${base} 的 ${exponent} 次方超过了 2^53`, `${base} to the power of ${exponent} is past 2^53`);
}

function exactMath() {
  const guarded = (/** @type {string} */ name) => {
    const own = Reflect.get(Math, name);
    if (typeof own !== 'function' || EXACT.includes(name)) return own;
    return (/** @type {number[]} */ ...values) => (mode.isDrawing ? own(...values) : inexact(`Math.${name}`));
  };
  const members = Object.fromEntries(Object.getOwnPropertyNames(Math).map((name) => [name, guarded(name)]));
  return Object.freeze({ ...members, pow: power, random: () => absent('Math.random') });
}

/** @param {() => Meter} meter */
export function createGuards(meter) {
  const print = (/** @type {unknown[]} */ ...values) =>
    console.log(values.map((value) => (typeof value === 'object' ? JSON.stringify(value) : String(value))).join(' '));
  return {
    Math: exactMath(),
    console: { log: print, debug: print, info: print, warn: print, error: print },
    structuredClone: (/** @type {unknown} */ value) => JSON.parse(JSON.stringify(value)),
    spent,
    absent,
    power,
    weigh(/** @type {{ length?: number } | undefined} */ value) {
      const length = value?.length ?? 0;
      if (length > 64 && meter().spend(Math.floor(length / ITEMS_A_UNIT)) < 0) spent();
      return value;
    },
    /** Only an Error knows its line. */
    thrown: (/** @type {unknown} */ value) => (typeof value === 'object' && value ? value : new Error(String(value))),
  };
}
