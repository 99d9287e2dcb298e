// Compares random play between the native binary and browser engines, a block of steps at a time.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { launchOptions } from './browser.mjs';
import { withFirefox } from './firefox.js';
import { withWebKit } from './webkit.js';

/** @typedef {{ steps: number, hash: string, save: string }} Report */
/** @typedef {{ id: string, spec: string, steps: number, hash: string }} Block */
/** @typedef {{ goto(url: string): Promise<unknown>, waitForFunction(script: () => unknown): Promise<unknown>, evaluate(script: (given: any) => unknown, given: unknown): Promise<any> }} Page */

/** @type {Record<string, (use: (page: Page) => Promise<void>) => Promise<void>>} */
export const ENGINES = {
  async chromium(use) {
    const browser = await chromium.launch(launchOptions);
    await use(await browser.newPage()).finally(() => browser.close());
  },
  firefox: withFirefox,
  webkit: withWebKit,
};

/** How long past its time a block may run. On a few specs, one step takes seconds. */
const GRACE_MILLIS = 200;

export class Soak {
  /** The specs that `plan` left out as too slow. */
  skipped = 0;

  /** @param {string} binary */
  constructor(binary) {
    this.binary = binary;
  }

  /**
   * @param {string[]} words
   * @param {string} [input]
   * @param {number} [timeout]
   */
  #native(words, input, timeout) {
    return execFileSync(this.binary, words, { input, timeout, encoding: 'utf8', stdio: 'pipe', maxBuffer: 1 << 28 });
  }

  /** @type {(spec: string, steps: number, millis?: number) => Report} */
  #play(spec, steps, millis) {
    const limits = ['--steps', String(steps), ...(millis ? ['--millis', String(millis)] : [])];
    return JSON.parse(this.#native(['soak', '-', ...limits], spec, millis && millis + GRACE_MILLIS));
  }

  /**
   * Plays blocks natively. Each game's default and each preset gets one as it is, and then `random` more, each on a random
   * change of the last spec, since an overflow may need several fields at their ends at once. Each game goes on to `specs`
   * blocks and `each` steps. The rest of `total` goes to the games in proportion to their speed squared.
   * @param {{ total: number, each: number, specs: number, random: number, block: number, millis?: number, seed: number }} size
   */
  plan({ total, each, specs, random, block, millis, seed }) {
    /** @type {Block[]} */
    const blocks = [];
    /** @type {{ id: string, presets: string[] }[]} */
    const listed = JSON.parse(this.#native(['list', '--json']));
    const games = listed.map(({ id, presets }) => ({
      id,
      bases: [[], ...presets.map((name) => ['--preset', name])],
      spec: this.#native(['spec', id]),
      played: 0,
      steps: 0,
    }));
    const add = (/** @type {(typeof games)[number]} */ game, /** @type {number} */ patience = 1) => {
      const [round, number] = [Math.floor(game.played / (random + 1)), String(seed + blocks.length + this.skipped)];
      const spec =
        game.played++ % (random + 1) === 0
          ? this.#native(['spec', game.id, ...game.bases[round % game.bases.length], '--seed', number])
          : this.#native(['spec', '-', '--random', number], game.spec);
      try {
        const { steps, hash } = this.#play(spec, block, millis && millis * patience);
        blocks.push({ id: game.id, spec, steps, hash });
        Object.assign(game, { spec, steps: game.steps + steps });
        return steps;
      } catch (error) {
        if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'ETIMEDOUT') throw error;
        this.skipped += 1;
        return 0;
      }
    };
    for (const game of games)
      while (game.played < Math.max(specs, game.bases.length * (random + 1)) || game.steps < each) add(game);
    const weights = games.map((game) => (game.steps / game.played) ** 2);
    const [left, sum] = [
      total - games.reduce((all, game) => all + game.steps, 0),
      weights.reduce((all, weight) => all + weight),
    ];
    for (const [index, game] of games.entries())
      for (let due = (left * weights[index]) / sum; due > 0;) due -= add(game, Math.min(20, Math.ceil(due / 5e6)));
    return blocks;
  }

  /**
   * Replays blocks in an engine. Each mismatch is narrowed to its first step, with a save of the game at that step.
   * @param {Page} page
   * @param {string} site the folder of built pages
   * @param {Block[]} blocks
   */
  async replay(page, site, blocks) {
    /** @type {(spec: string, steps: number) => Promise<Report>} */
    const inPage = (spec, steps) =>
      page.evaluate(([spec, steps]) => __ashdeckInternals.session.kernel.soak(spec, steps), [spec, steps]);
    const mismatches = [];
    for (const id of new Set(blocks.map((block) => block.id))) {
      await page.goto(`${pathToFileURL(join(site, `${id}.html`)).href}?panels=none`);
      await page.waitForFunction(() => globalThis.__ashdeck?.canvasDrawn);
      for (const { spec, steps, hash } of blocks.filter((block) => block.id === id)) {
        if ((await inPage(spec, steps)).hash === hash) continue;
        let [agreed, differs] = [0, steps];
        while (differs - agreed > 1) {
          const middle = Math.floor((agreed + differs) / 2);
          if ((await inPage(spec, middle)).hash === this.#play(spec, middle).hash) agreed = middle;
          else differs = middle;
        }
        mismatches.push({ id, step: differs, save: this.#play(spec, differs).save });
      }
    }
    return mismatches;
  }
}
