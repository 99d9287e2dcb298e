// The maze at scale: carving, solving and counting a million cells, natively and in the page.
import assert from 'node:assert/strict';
import { timed } from '../harness.mjs';

/** @param {number} side */
const spec = (side) => ({ game: 'maze', rules: { width: side, height: side, perfect: true }, params: { levels: 1 } });

/** @param {import('../harness.mjs').Bench} bench */
export default async function dungeons(bench) {
  /**
   * Seconds for each maze in a whole `ashdeck sweep`, which also walks it.
   * @param {number} side
   * @param {number} mazes
   */
  const secondsEach = (side, mazes) => {
    const args = ['sweep', '-', '--seeds', `1..${mazes}`, '--threads', '1', '--format', 'json'];
    const [seconds, output] = timed(() => bench.native(args, JSON.stringify(spec(side))));
    const { wallsRemoved, won } = JSON.parse(output).rows[0].metrics;
    assert.deepEqual([wallsRemoved.sum, won.sum], [mazes * (side * side - 1), mazes]);
    return seconds / mazes;
  };

  await bench.quantity({
    what: 'A perfect 1,000×1,000 maze, carved and solved',
    atMost: 1,
    unit: ' s',
    measure: () => secondsEach(1000, 1),
  });
  await bench.quantity({
    what: 'The cost of a maze with ten times the cells (1,000² over 316²)',
    atMost: 15,
    unit: '×',
    measure: () => secondsEach(1000, 3) / secondsEach(316, 30),
  });

  const page = await bench.page('maze');
  await page.evaluate(`Object.assign(__ashdeck.spec, ${JSON.stringify(spec(1000))}); __ashdeck.run([])`);
  await bench.quantity({
    what: 'A step, redraw and snapshot in the page of a 1,000×1,000 maze',
    atMost: 16,
    unit: ' ms',
    measure: () =>
      page.evaluate(`{
        const start = performance.now();
        for (let step = 0; step < 100; step++) __ashdeck.step(__ashdeck.legal()[0]), __ashdeck.snapshot();
        (performance.now() - start) / 100;
      }`),
  });
  await page.close();
}
