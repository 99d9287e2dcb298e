// Below the limits, ten times the input should cost about ten times as much.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { timed } from '../harness.mjs';

/** Ten, with room for noise and for caches that the larger input no longer fits. */
const ABOUT_TEN = 15;

/** @param {import('../harness.mjs').Bench} bench */
export default async function scale(bench) {
  /**
   * @param {string} what
   * @param {number} usual
   * @param {(size: number) => () => unknown} prepare makes the input, and returns the work to time
   */
  const tenTimes = (what, usual, prepare) => {
    const [small, large] = [prepare(usual), prepare(10 * usual)];
    return bench.quantity({
      what: `${what}, ${(10 * usual).toLocaleString('en-US')} over ${usual.toLocaleString('en-US')}`,
      atMost: ABOUT_TEN,
      unit: '×',
      measure: () => timed(large)[0] / timed(small)[0],
    });
  };
  const folder = mkdtempSync(join(tmpdir(), 'ashdeck-'));
  /** @type {(name: string, contents: string) => string} */
  const file = (name, contents) => {
    writeFileSync(join(folder, name), contents);
    return join(folder, name);
  };
  /** @type {(moves: number, rules?: object) => string} */
  const longGame = (moves, rules) =>
    JSON.stringify({ game: 'match3', rules, params: { moveCount: moves, targetScore: 1e12 } });

  await tenTimes('Lines of remarks in a spec', 100_000, (lines) => {
    const spec = file(`${lines}.json`, `{"game": "match3", "note": [\n${'"一行说明", // remark\n'.repeat(lines)}]}`);
    return () => bench.native(['run', spec]);
  });
  await tenTimes('Refused ops in a file', 100_000, (count) => {
    const ops = file(`${count}.txt`, 'swap 0 1\n'.repeat(count));
    return () =>
      assert.equal(JSON.parse(bench.native(['run', 'match3', '--ops-file', ops, '--snapshot'])).invalidSwaps, count);
  });
  await tenTimes('Moves in a save, replayed with their trace', 10_000, (moves) => {
    const save = bench.native(['run', '-', '--save'], longGame(moves));
    return () => assert.equal(bench.native(['run', '-', '--trace'], save).split('\n').length, moves + 2);
  });
  await tenTimes('Cells on a match3 board', 400, (cells) => {
    const [rows, cols] = cells === 400 ? [20, 20] : [63, 63];
    // One clearing a move, since chains grow longer with the board.
    return () => bench.native(['run', '-'], longGame(500, { rows, cols, cascadeCap: 1 }));
  });
  await tenTimes('Variants in a sweep', 200, (variants) => {
    const vary = `params.targetScore=1000001..${1_000_000 + variants}`;
    return () => bench.native(['sweep', 'match3', '--vary', vary, '--seeds', '1..100', '--threads', '1']);
  });
  rmSync(folder, { recursive: true });
}
