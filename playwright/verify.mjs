#!/usr/bin/env node
// The book's verifier: two loads of a page agree, the canvas is drawn, and the digest is as expected.
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { chromium } from 'playwright-core';
import { boardIsPainted, launchOptions } from './browser.mjs';

const USAGE = 'usage: verify.mjs --page FILE_OR_URL [--shot PNG] [--expect-digest DIGEST]';

/**
 * Loads the page in a context of its own, runs it and takes a screenshot.
 * @param {import('playwright-core').Browser} browser
 * @param {string} url
 * @param {string} shot
 */
async function load(browser, url, shot) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 900 } });
  /** @type {string[]} */
  const faults = [];
  page.on('pageerror', (error) => faults.push(`the page threw: ${error.message}`));
  await page.goto(url);
  await page
    .waitForFunction(() => globalThis.__ashdeck?.canvasDrawn)
    .catch(() => {
      throw new Error(faults[0] ?? 'the page never set __ashdeck.canvasDrawn');
    });
  const digest = await page.evaluate(() => __ashdeck.run());
  if (!(await page.evaluate(boardIsPainted))) faults.push('the canvas is blank');
  await page.screenshot({ path: shot, type: 'png', fullPage: true });
  if (statSync(shot).size === 0) faults.push(`the screenshot ${shot} is empty`);
  await page.close();
  return { digest, faults };
}

async function verify() {
  const text = /** @type {const} */ ({ type: 'string' });
  const { values } = parseArgs({
    options: { page: text, shot: text, 'expect-digest': text, help: { type: 'boolean' } },
  });
  if (values.help) console.log(USAGE);
  if (values.help) return [];
  if (!values.page) throw new Error(USAGE);
  const url = /^(https?|file):/.test(values.page) ? values.page : pathToFileURL(values.page).href;
  const scratch = mkdtempSync(join(tmpdir(), 'ashdeck-'));
  const browser = await chromium.launch(launchOptions);
  try {
    const first = await load(browser, url, values.shot ?? join(scratch, 'first.png'));
    const second = await load(browser, url, join(scratch, 'second.png'));
    console.log(`PAGE_DIGEST=${first.digest}`);
    const faults = new Set([...first.faults, ...second.faults]);
    const expected = values['expect-digest'];
    if (second.digest !== first.digest) faults.add(`a second load gave another digest: ${second.digest}`);
    if (expected !== undefined && expected !== first.digest)
      faults.add(`the digest is not the expected one: ${expected}`);
    return [...faults];
  } finally {
    await browser.close();
    rmSync(scratch, { recursive: true });
  }
}

const faults = await verify().catch((/** @type {Error} */ error) => [error.message]);
for (const fault of faults) console.error(`FAIL: ${fault}`);
process.exitCode = faults.length > 0 ? 1 : 0;
