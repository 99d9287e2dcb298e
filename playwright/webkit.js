// Playwright drives only its own build of WebKit; WebDriver drives the system's WebKitGTK, on a display of its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { WebDriver } from 'selenium-webdriver';
import { Executor, HttpClient } from 'selenium-webdriver/http/index.js';
import { DriverService } from 'selenium-webdriver/remote/index.js';
import { onPath } from './browser.mjs';

const PATIENCE_MILLIS = 120_000;

/** The calls that the tests make of any engine's page, and the driver for the rest. */
function pageOf(/** @type {WebDriver} */ driver) {
  /** @type {(script: Function, given?: unknown) => Promise<any>} Values cross as text, which keeps their keys in order. */
  const evaluate = async (script, given) => {
    const call = `const [text, done] = arguments;
      (async () => (${script})(JSON.parse(text)[0]))().then(
        (value) => done(JSON.stringify({ value })), (error) => done(JSON.stringify({ error: String(error) })));`;
    const { value, error } = JSON.parse(await driver.executeAsyncScript(call, JSON.stringify([given])));
    if (error) throw new Error(error);
    return value;
  };
  return {
    driver,
    evaluate,
    goto: (/** @type {string} */ url) => driver.get(url),
    waitForFunction: (/** @type {Function} */ script) => driver.wait(() => evaluate(script), PATIENCE_MILLIS),
  };
}

/** @param {(page: ReturnType<typeof pageOf>) => Promise<unknown>} use */
export async function withWebKit(use) {
  const executable = onPath(['WebKitWebDriver']);
  if (!executable || !onPath(['Xvfb'])) throw new Error('WebKit needs WebKitWebDriver and Xvfb on PATH');
  const screen = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1280x1024x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const DISPLAY = `:${String(await once(screen.stdout, 'data')).trim()}`;
  const env = { ...process.env, DISPLAY, LANGUAGE: 'en', WEBKIT_DISABLE_COMPOSITING_MODE: '1' };
  const service = new DriverService.Builder(executable).setHostname('127.0.0.1').setEnvironment(env).build();
  try {
    const executor = new Executor(new HttpClient(await service.start()));
    const driver = WebDriver.createSession(executor, { timeouts: { script: PATIENCE_MILLIS } });
    try {
      await driver.manage().window().setRect({ width: 1200, height: 1000 });
      await use(pageOf(driver));
    } finally {
      await driver.quit();
    }
  } finally {
    await service.kill();
    screen.kill();
  }
}
