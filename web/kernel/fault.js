// What is wrong with a kernel, in both languages, and where in the author's files.

export class Fault extends Error {
  /**
   * @param {string} zh
   * @param {string} en
   */
  constructor(zh, en) {
    super(en);
    this.zh = zh;
  }
}

/** A value as a message shows it. */
export function shown(/** @type {unknown} */ value) {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 60));
  if (typeof value === 'function') return 'function';
  if (typeof value === 'bigint') return `${value}n`;
  return typeof value === 'object' && value ? (value.constructor?.name ?? 'object') : String(value);
}

/** Whatever was thrown, as a fault. Each engine has its own words for running out of stack or memory. */
export function faultOf(/** @type {unknown} */ error) {
  if (error instanceof Fault) return error;
  const message = error instanceof Error ? `${error.name}: ${error.message}` : shown(error);
  if (/call stack|stack overflow|too much recursion/i.test(message))
    return new Fault('递归太深，栈已用尽', 'the recursion is too deep for the stack');
  if (error === null || /out of memory|allocation|(invalid|too long).*(string|array)|string too long/i.test(message))
    return new Fault('用掉的内存太多', 'it uses too much memory');
  if (/read.?only|not extensible|non-configurable|non-writable|cannot (add|delete) property/i.test(message))
    return new Fault(
      `规格不能改；请先复制一份（${message}）`,
      `the spec cannot be changed; copy it first (${message})`,
    );
  return new Fault(message, message);
}

/**
 * Each file with the place of its code below the marker, and the author's line for each line of that code.
 * @typedef {{ file: string, offset: number, lines: number[] }[]} Origins
 */

function framesOf(/** @type {unknown} */ error) {
  const stack = error instanceof Error ? (error.stack ?? '') : '';
  return Array.from(stack.matchAll(/([^\s(@]+):(\d+):\d+\)?$/gm), ([, script, line]) => ({
    script,
    line: Number(line),
  }));
}

/**
 * `FILE:LINE` of the innermost call in the author's code. The program may lie anywhere in a page or a worker, so
 * its lines are counted from an error that was made at a known one.
 * @param {unknown} error
 * @param {Error} marker
 * @param {Origins} origins
 */
export function placeOf(error, marker, origins) {
  const [base] = framesOf(marker);
  for (const { line } of framesOf(error).filter(({ script }) => script === base?.script))
    for (const { file, offset, lines } of origins) {
      const own = lines[line - base.line - offset];
      if (own) return `${file}:${own}`;
    }
}
