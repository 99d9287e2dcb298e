// What a reader may have to download, for the suite and the benchmark. A KB is 1,000 bytes, gzipped.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

/** @type {Record<string, number>} */
export const OWN_KILOBYTES = { match3: 350, combat: 350, go: 700 };

/** @param {string} id */
export function mostKilobytes(id) {
  return OWN_KILOBYTES[id] ?? 550;
}

/** @param {string} path */
export function kilobytesOf(path) {
  return gzipSync(readFileSync(path)).length / 1000;
}
