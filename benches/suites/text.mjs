// The lint on large stories and worlds, long logs, and a step on the graph of a 10,000-node story in the page.
import assert from 'node:assert/strict';
import { timed } from '../harness.mjs';

/**
 * A braid: each node has a paragraph and three choices, and one in a hundred loops back.
 * @param {number} size
 */
function story(size) {
  const nodes = Array.from({ length: size }, (_, node) => {
    const targets = [node + 3, node + 5, node % 100 === 99 ? node - 50 : node + 1];
    return {
      id: `node ${node}`,
      text: `Passage ${node}. ${'The road goes on past the mill and over the hill. '.repeat(4)}`,
      choices: targets.map((next) => ({ label: `On to ${next}`, next: `node ${Math.min(size - 1, next)}` })),
      ending: node === size - 1 ? 'win' : 'none',
    };
  });
  return JSON.stringify({ game: 'story', nodes });
}

/**
 * A square of rooms with three locked rows, whose keys lie in the first.
 * @param {number} side
 */
function world(side) {
  const rooms = Array.from({ length: side * side }, (_, room) => {
    const [row, column] = [Math.floor(room / side), room % side];
    const exits = [
      row > 0 && { direction: 'north', to: `${room - side}` },
      row < side - 1 && {
        direction: 'south',
        to: `${room + side}`,
        requires: row >= side - 4 ? `key${side - 1 - row}` : '',
      },
      column > 0 && { direction: 'west', to: `${room - 1}` },
      column < side - 1 && { direction: 'east', to: `${room + 1}` },
    ];
    const items = [
      room >= 1 && room <= 3 && { id: `key${room}` },
      room === side * side - 1 && { id: 'cup', wins: true },
    ];
    return { id: `${room}`, exits: exits.filter(Boolean), items: items.filter(Boolean) };
  });
  return JSON.stringify({ game: 'adventure', rooms });
}

/** @param {import('../harness.mjs').Bench} bench */
export default async function text(bench) {
  /**
   * Seconds for the whole command, reading the spec included.
   * @param {string} spec
   * @param {number} places
   */
  function lint(spec, places) {
    const [seconds, output] = timed(() => bench.native(['lint', '-', '--json'], spec));
    const { reachable, faults, exact, shortestWin } = JSON.parse(output);
    assert.deepEqual([reachable, faults, exact, shortestWin > 0], [places, [], true, true]);
    return seconds;
  }
  const [large, larger, rooms] = [story(10_000), story(50_000), world(100)];
  const small = story(5_000);
  await bench.quantity({ what: 'story: lint 10,000 nodes', atMost: 1, unit: ' s', measure: () => lint(large, 10_000) });
  await bench.quantity({
    what: 'story: lint time for 50,000 nodes over 5,000',
    atMost: 13,
    unit: '×',
    rounds: Math.min(bench.rounds, 3),
    measure: () => lint(larger, 50_000) / lint(small, 5_000),
  });
  await bench.quantity({
    what: 'adventure: lint 10,000 rooms with three keys',
    atMost: 1,
    unit: ' s',
    measure: () => lint(rooms, 10_000),
  });
  const [largerWorld, smallWorld] = [world(158), world(50)];
  await bench.quantity({
    what: 'adventure: lint time for 24,964 rooms over 2,500',
    atMost: 13,
    unit: '×',
    rounds: Math.min(bench.rounds, 3),
    measure: () => lint(largerWorld, 158 * 158) / lint(smallWorld, 50 * 50),
  });

  /**
   * Seconds to replay a tabletop log, with a hash after every entry.
   * @param {number} entries
   */
  function replayLog(entries) {
    const ops = Array.from({ length: entries }, (_, entry) => (entry % 2 ? 'roll 3d6' : `note Entry ${entry}`));
    const [seconds, trace] = timed(() =>
      bench.native(['run', 'tabletop', '--ops-file', '-', '--trace'], ops.join('\n')),
    );
    assert.equal(trace.trimEnd().split('\n').length, entries + 1);
    return seconds;
  }
  await bench.quantity({
    what: 'tabletop: trace time for 200,000 entries over 20,000',
    atMost: 13,
    unit: '×',
    rounds: Math.min(bench.rounds, 3),
    measure: () => replayLog(200_000) / replayLog(20_000),
  });

  const page = await bench.page('story');
  await page.evaluate(`__ashdeck.restore(${JSON.stringify(large)})`);
  const step = `(() => {
    const start = performance.now();
    __ashdeck.step('choose 2');
    return performance.now() - start;
  })()`;
  await bench.quantity({
    what: 'story: one choice in the page, at 10,000 nodes',
    atMost: 100,
    unit: ' ms',
    measure: async () => Number(await page.evaluate(step)),
  });
  assert.equal(await page.evaluate('__ashdeck.snapshot().node'), `node ${5 * bench.rounds}`);
}
