// Errors that read in both languages.

/** @import { Failure } from './types.js' */

/**
 * An error with both messages and a kind, like those from Rust.
 * @param {string} zh
 * @param {string} en
 * @param {Failure['kind']} [kind]
 * @returns {Error & Failure}
 */
export function failure(zh, en, kind = 'badInput') {
  return Object.assign(new Error(en), { zh, kind });
}

/**
 * Any error as plain data, which can be posted to another window or handed to the kernel.
 * @param {unknown} error
 * @returns {Failure}
 */
export function detailsOf(error) {
  const { message = String(error), zh = message, kind = 'badInput' } = /** @type {Partial<Failure>} */ (Object(error));
  return { message, zh, kind };
}
