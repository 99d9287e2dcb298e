// How long a bot keeps the player waiting: the page's own `suggest`, which replays the save and then thinks.

const GAMES = ['battlefields', 'duel', 'auction', 'neutrals', 'bases', 'fronts', 'lane'];

/**
 * Runs in the page. The slowest answer, in milliseconds, over positions spread through the default game.
 * @param {string} bot
 */
function slowestAnswer(bot) {
  const POSITIONS = 12;
  __ashdeck.run();
  const save = JSON.parse(__ashdeck.save());
  Object.assign(save.spec.params, { botA: bot, botB: bot });
  let slowest = 0;
  for (let step = 0; step < save.ops.length; step += Math.ceil(save.ops.length / POSITIONS)) {
    const position = JSON.stringify({ ...save, ops: save.ops.slice(0, step) });
    const start = performance.now();
    if (!__ashdeckInternals.session.kernel.suggest(position)) throw new Error(`no answer at step ${step}`);
    slowest = Math.max(slowest, performance.now() - start);
  }
  return slowest;
}

/** @param {import('../harness.mjs').Bench} bench */
export default async (bench) => {
  for (const id of GAMES) {
    const page = await bench.page(id);
    // The default bot is the heuristic. The search bot is held to the same bar, and so bounds both.
    const measure = async () =>
      Math.max(await page.evaluate(slowestAnswer, 'heuristic'), await page.evaluate(slowestAnswer, 'search'));
    const what = `${id}: slowest answer of the default or the search bot, in the page`;
    await bench.quantity({ what, atMost: 500, unit: ' ms', measure, rounds: Math.min(bench.rounds, 3) });
    await page.close();
  }
};
