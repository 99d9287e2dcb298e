// Go: the search against its own bare playouts, and how long a reader waits for a reply.
import assert from 'node:assert/strict';

/** Plays Black's first move as a click would, and times White's answer from the worker. */
const REPLY = `(async () => {
  const { session } = __ashdeckInternals;
  __ashdeck.run([]);
  const start = performance.now();
  session.send({ kind: 'move', op: 'C3' });
  while (__ashdeck.snapshot().moves < 2) await new Promise((resolve) => setTimeout(resolve, 2));
  return [(performance.now() - start) / 1000, __ashdeck.snapshot().lastMove];
})()`;

/** @param {import('../harness.mjs').Bench} bench */
export default async (bench) => {
  for (const [kind, replies] of [
    ['default', 'true'],
    ['uniform', 'false'],
  ]) {
    // One run times both, position by position.
    let rates = { bare: 0, search: 0 };
    await bench.ratio({
      what: `Go 9×9: playouts inside the search over bare ones, ${kind} playouts`,
      atLeast: 0.5,
      unit: 'playouts',
      baseline: () =>
        (rates = JSON.parse(bench.native(['go', 'speed', '--moves', '6', '--replies', replies])).perSecond).bare,
      ours: () => rates.search,
    });
  }

  const page = await bench.page('go');
  const native = bench.native(['go', 'gtp', 'mcts'], 'play black C3\ngenmove white\n').trim().split(' ').at(-1);
  await bench.quantity({
    what: "Go 9×9: the page's default reply",
    atMost: 1,
    unit: ' s',
    async measure() {
      const [seconds, move] = /** @type {[number, string]} */ (await page.evaluate(REPLY));
      assert.equal(move, native);
      return seconds;
    },
  });
};
