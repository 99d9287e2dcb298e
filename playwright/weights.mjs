// What a page may weigh, for the suite and the benchmark. A KB is 1,000 bytes.

/** @type {Record<string, number>} */
export const OWN_KILOBYTES = { match3: 200, combat: 200, go: 1000 };

/** @param {string} id */
export function mostKilobytes(id) {
  return OWN_KILOBYTES[id] ?? 350;
}
