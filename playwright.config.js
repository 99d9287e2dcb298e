import { defineConfig } from '@playwright/test';
import { launchOptions } from './playwright/browser.mjs';

export default defineConfig({
  testDir: 'playwright',
  globalSetup: './playwright/build-site.js',
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
  use: {
    launchOptions,
    reducedMotion: 'reduce',
    locale: 'en-US',
    viewport: { width: 1200, height: 900 },
    actionTimeout: 30_000,
  },
});
