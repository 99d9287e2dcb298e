// The few workers that all of a chapter's figures share. One is kept for quick answers, so none waits for a long one.
import { TaskWorker } from '../shell/task-worker.js';

/** @import { Program } from '../shell/task-worker.js' */
/** @import { Tasks } from '../shell/types.js' */

const MOST_FOR_LONG_WORK = 3;

/**
 * A place for one worker, and the tasks that wait for a place.
 * @typedef {{ worker?: TaskWorker }} Place
 * @type {Record<'quick' | 'long', { free: Place[], waiting: ((place: Place) => void)[] }>}
 */
const LANES = {
  quick: { free: [{}], waiting: [] },
  long: {
    free: Array.from(
      { length: Math.min(MOST_FOR_LONG_WORK, Math.max(1, navigator.hardwareConcurrency - 1)) },
      () => ({}),
    ),
    waiting: [],
  },
};

/**
 * Runs one of a kernel's exports. When `signal` aborts, the work stops and the promise is rejected.
 * @template {keyof Tasks} Task
 * @param {keyof typeof LANES} lane
 * @param {Program} program
 * @param {Task} task
 * @param {Parameters<Tasks[Task]>} parameters
 * @param {AbortSignal} [signal]
 * @returns {Promise<ReturnType<Tasks[Task]>>}
 */
export async function run(lane, program, task, parameters, signal) {
  const { free, waiting } = LANES[lane];
  /** @type {Place} */
  const place = free.pop() ?? (await new Promise((resolve) => waiting.push(resolve)));
  const done = new AbortController();
  try {
    signal?.throwIfAborted();
    if (place.worker?.program !== program) {
      place.worker?.end();
      place.worker = new TaskWorker(program);
    }
    const { worker } = place;
    return await new Promise((resolve, reject) => {
      signal?.addEventListener('abort', () => reject(signal.reason), { signal: done.signal });
      worker.run(task, parameters).then(resolve, reject);
    });
  } finally {
    done.abort();
    if (signal?.aborted) place.worker?.cancel();
    (waiting.shift() ?? ((/** @type {Place} */ idle) => free.push(idle)))(place);
  }
}
