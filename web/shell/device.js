// Storage, the clock and chance, for views.
import { lasting } from './storage.js';
import { keep } from './unsaved.js';

/** @type {import('./types.js').Device} */
export const device = {
  read: lasting.read,
  write: keep,
  seconds: () => Math.floor(Date.now() / 1000),
  zoneOffset: () => -60 * new Date().getTimezoneOffset(),
  random: () => crypto.getRandomValues(new Uint32Array(1))[0],
};
