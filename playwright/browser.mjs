// Finding and starting a browser, for the verifier, the suite and the benchmarks.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/**
 * The first of these programs on PATH.
 * @param {string[]} names
 */
export function onPath(names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** `$CHROMIUM`, else a browser on PATH, else Playwright's own download. */
export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? onPath(['chromium', 'chromium-browser', 'google-chrome']),
  args: ['--disable-gpu', '--disable-quic'],
};

/**
 * Runs in the page: whether the board has more than a flat colour on it.
 * @returns {boolean}
 */
export function boardIsPainted() {
  const canvas = document.querySelector('canvas');
  const context = canvas?.getContext('2d');
  if (!canvas || !context || canvas.width === 0 || canvas.height === 0) return false;
  const pixels = new Uint32Array(context.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
  const colours = new Set();
  return pixels.some((pixel) => colours.add(pixel).size > 8);
}
