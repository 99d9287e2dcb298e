// The arena in its page: how much faster a shot is computed than it plays, and the frame rate meanwhile.
import assert from 'node:assert/strict';

const TICKS_A_SECOND = 60;

/** @typedef {{ spec: object, ops: string[] }} Save */

/**
 * Runs in the page: the seconds that the saves take to replay, and their last hashes.
 * @param {[Save[], boolean]} request with `true`, each shot is also drawn into its animation frames
 */
function replay([saves, withFrames]) {
  const { __ashdeck: api, __ashdeckInternals: internals } = /** @type {any} */ (globalThis);
  const { page } = internals.session;
  const start = performance.now();
  const hashes = saves.map(({ spec, ops }) => {
    api.spec = spec;
    if (!withFrames) return api.trace(ops).at(-1);
    page.run(JSON.stringify(spec), '[]');
    for (const op of ops) page.step(JSON.stringify(op));
    return api.snapshot().stateHash;
  });
  return { seconds: (performance.now() - start) / 1000, hashes };
}

/**
 * Runs in the page: the frame rate while a shot plays with its twin, as a percentage of the idle rate.
 * @param {Save} save
 */
async function frameRate({ spec, ops }) {
  const { __ashdeck: api, __ashdeckInternals: internals } = /** @type {any} */ (globalThis);
  const rate = async (/** @type {(frames: number) => boolean} */ goesOn) => {
    const start = await new Promise(requestAnimationFrame);
    let [frames, now] = [0, start];
    for (; goesOn(frames); frames++) now = await new Promise(requestAnimationFrame);
    return frames / (now - start);
  };
  api.spec = spec;
  api.run(ops.slice(0, 3));
  internals.session.send({ kind: 'command', name: 'twin', value: 'true' });
  const display = await rate((frames) => frames < 20);
  api.step(ops[3]);
  return (100 * (await rate(() => internals.session.page.isMoving()))) / display;
}

/** @param {import('../harness.mjs').Bench} bench */
export default async function (bench) {
  const run = (/** @type {number} */ seed, /** @type {string} */ output) =>
    JSON.parse(bench.native(['run', 'arena', '--seed', String(seed), output]));
  const seeds = [1, 2, 3, 4, 5, 6, 7, 8];
  /** @type {Save[]} */
  const saves = seeds.map((seed) => run(seed, '--save'));
  const ends = seeds.map((seed) => run(seed, '--snapshot'));
  const played = ends.reduce((sum, { ticks }) => sum + ticks / TICKS_A_SECOND, 0);
  const page = await bench.page('arena');

  const speed = (/** @type {boolean} */ withFrames) => async () => {
    const { seconds, hashes } = await page.evaluate(replay, /** @type {[Save[], boolean]} */ ([saves, withFrames]));
    assert.deepEqual(
      hashes,
      ends.map(({ stateHash }) => stateHash),
    );
    return played / seconds;
  };
  await bench.quantity({
    what: 'arena: a shot simulated in the page, against the time it plays for',
    atLeast: 200,
    unit: '×',
    measure: speed(false),
  });
  await bench.quantity({
    what: 'arena: the same, with all its animation frames laid out',
    atLeast: 200,
    unit: '×',
    measure: speed(true),
  });
  await bench.quantity({
    what: 'arena: frame rate during a shot, against the display’s',
    atLeast: 95,
    unit: '%',
    measure: () => page.evaluate(frameRate, saves[0]),
  });
}
