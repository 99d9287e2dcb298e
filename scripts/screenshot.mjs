// Takes a screenshot of a built page, to look at while working on it.
// node scripts/screenshot.mjs 'dist/match3.html?lang=zh&theme=dark' out.png [WIDTH] [SCRIPT]
// SCRIPT runs in the page first, for example "__ashdeck.step('swap 3 4')".
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { launchOptions } from '../playwright/browser.mjs';

const [address, path, width = '1200', script = ''] = process.argv.slice(2);
const [, file, suffix] = /^([^?#]*)(.*)$/s.exec(address) ?? [];
const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport: { width: Number(width), height: 860 } });
page.on('pageerror', (error) => console.error(error));
page.on('console', (message) => console.error(message.text()));
await page.goto(pathToFileURL(file).href + suffix);
await page.waitForFunction('globalThis.__ashdeck?.canvasDrawn');
await page.evaluate(script);
await page.waitForFunction('__ashdeckInternals.isIdle() && !document.querySelector("[aria-busy]")');
await page.screenshot({ path, fullPage: true, animations: 'disabled' });
await browser.close();
