// A short, seeded soak. scripts/soak.mjs runs the long one.
import { ENGINES, Soak } from './soak.mjs';
import { BINARY, SITE, ashdeck, expect, gameIds, test } from './support.js';

const soak = new Soak(BINARY);

test('random play on every game and preset is the same in three engines', async () => {
  test.setTimeout(600_000);
  const blocks = soak.plan({ total: 0, each: 600, specs: 0, random: 1, block: 300, seed: 1 });
  expect(new Set(blocks.map(({ id }) => id))).toEqual(new Set(gameIds()));
  for (const [name, withEngine] of Object.entries(ENGINES))
    await withEngine(async (page) => expect(await soak.replay(page, SITE, blocks), name).toEqual([]));
});

test('a mismatch is narrowed to its first step, with a save', async ({ page }) => {
  const spec = ashdeck('spec', 'combat');
  const { hash } = JSON.parse(ashdeck('soak', 'combat', '--steps', 5000));
  const faulty = {
    goto: (url) => page.goto(url),
    waitForFunction: (script) => page.waitForFunction(script),
    evaluate: async (script, given) => (given[1] < 1234 ? page.evaluate(script, given) : { hash: 'another' }),
  };
  const [{ step, save }, ...others] = await soak.replay(faulty, SITE, [{ id: 'combat', spec, steps: 5000, hash }]);
  expect([step, others]).toEqual([1234, []]);
  expect(save).toBe(JSON.parse(ashdeck('soak', 'combat', '--steps', 1234)).save);
  expect(ashdeck('run', JSON.parse(save), '--trace').split('\n')).toHaveLength(JSON.parse(save).ops.length + 1);
});
