// The maze at scale: carving, solving and counting a million cells, natively and in the page.
// And a turn of the crawl on a crowded floor.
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

  /**
   * Seconds for each turn among harmless monsters that cannot be killed in time. There are no walls.
   * @param {number} size
   * @param {number} monsters
   */
  const secondsATurn = (size, monsters) => {
    const rules = {
      size,
      wallPermille: 0,
      policy: 'hunt',
      monsterCount: { base: monsters, perFloorPermille: 0 },
      monsterHp: { base: 1000 },
      monsterDamage: { base: 0, perFloorPermille: 0 },
    };
    const crawl = { game: 'crawl', rules, params: { playerAttack: 1, policyTurns: 1000 } };
    const args = ['sweep', '-', '--seeds', '1..100', '--threads', '1', '--format', 'json'];
    const [seconds, output] = timed(() => bench.native(args, JSON.stringify(crawl)));
    assert.equal(JSON.parse(output).rows[0].metrics.turns.sum, 100_000);
    return seconds / 100_000;
  };
  await bench.quantity({
    what: 'The cost of a crawl turn with ten times the monsters and inner cells (100 on 25² over 10 on 9²)',
    atMost: 13,
    unit: '×',
    measure: () => secondsATurn(25, 100) / secondsATurn(9, 10),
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
