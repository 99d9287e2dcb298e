// Playwright drives only its own build of Firefox; Puppeteer drives the one that people install.
import puppeteer from 'puppeteer-core';
import { onPath } from './browser.mjs';

/**
 * Runs `use` with a Puppeteer page in Firefox: `$FIREFOX`, or the one on PATH.
 * @param {(page: import('puppeteer-core').Page) => Promise<unknown>} use
 */
export async function withFirefox(use) {
  const executablePath = process.env.FIREFOX ?? onPath(['firefox-esr', 'firefox']);
  if (!executablePath) throw new Error('Firefox is not on PATH; install it or set FIREFOX');
  const browser = await puppeteer.launch({ browser: 'firefox', executablePath, timeout: 120_000 });
  try {
    await use(await browser.newPage());
  } finally {
    await browser.close();
  }
}
