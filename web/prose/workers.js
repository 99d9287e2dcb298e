// The few workers that all of a chapter's figures share. One is kept for quick answers, so none waits for a long one.
import { CORES, TaskWorker } from '../shell/task-worker.js';

/** @import { Program } from '../shell/task-worker.js' */
/** @import { ProseRequest, Tasks } from '../shell/types.js' */

/**
 * A place for one worker, and the tasks that wait for a place.
 * @typedef {{ worker?: TaskWorker }} Place
 * @type {Record<'quick' | 'long', { free: Place[], waiting: ((place: Place) => void)[] }>}
 */
const LANES = {
  quick: { free: [{}], waiting: [] },
  long: { free: Array.from({ length: CORES }, () => ({})), waiting: [] },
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

/**
 * The exact answers for elements that read one sweep.
 * @param {Program} program
 * @param {ProseRequest[]} requests
 * @param {AbortSignal} signal
 */
export async function sweepOnEveryCore(program, requests, signal) {
  const shares = Array.from({ length: CORES }, (_, index) => `${index + 1}/${CORES}`);
  const shards = await Promise.all(
    shares.map((share) => run('long', program, 'shardFor', [requests[0], share], signal)),
  );
  return run('long', program, 'answersFrom', [requests, shards], signal);
}
