// Storage, the clock and chance, for views. Storage may throw at any time.

export const STORAGE_PREFIX = 'ashdeck:';

/** @type {import('./types.js').Device} */
export const device = {
  read(key) {
    try {
      return localStorage.getItem(STORAGE_PREFIX + key) ?? undefined;
    } catch {
      return undefined;
    }
  },
  write(key, value) {
    try {
      localStorage.setItem(STORAGE_PREFIX + key, value);
      return true;
    } catch {
      return false;
    }
  },
  seconds: () => Math.floor(Date.now() / 1000),
  zoneOffset: () => -60 * new Date().getTimezoneOffset(),
  random: () => crypto.getRandomValues(new Uint32Array(1))[0],
};
