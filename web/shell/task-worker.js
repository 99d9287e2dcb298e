// Kernel tasks off the main thread. A classic Blob worker is the one kind that starts from file://.
import { failure } from './failure.js';

/** @import { Failure, Kernel, Tasks } from './types.js' */
/** @typedef {{ wasm?: ArrayBuffer, task: keyof Tasks, parameters: unknown[] }} Order */
/** @typedef {{ progress: number } | { result: unknown } | { failure: Partial<Failure> }} Answer */

/**
 * The worker's whole program; it is sent as source text, so it can use nothing from outside.
 * @param {() => Kernel} bindings
 */
function serve(bindings) {
  const kernel = bindings();
  const answer = (/** @type {Answer} */ message) => postMessage(message);
  let reported = 0;
  const report = (/** @type {number} */ progress) => {
    if (performance.now() - reported < 50) return;
    reported = performance.now();
    answer({ progress });
  };
  addEventListener('message', async (/** @type {MessageEvent<Order>} */ { data: { wasm, task, parameters } }) => {
    try {
      if (wasm) {
        (await kernel({ module_or_path: wasm })).ashdeck_register();
        kernel.onProgress(report);
      }
      answer({ result: Reflect.apply(kernel[task], undefined, parameters) });
    } catch (error) {
      const { message, zh, kind } = /** @type {Partial<Failure>} */ (error);
      answer({ failure: { message, zh, kind } });
    }
  });
}

/** @typedef {{ bindings: () => Kernel, wasm: ArrayBuffer, url?: string }} Program */

/** How many workers share a sweep. */
export const CORES = Math.min(16, navigator.hardwareConcurrency || 2);

/** One worker that does its tasks in turn. It starts when first needed. */
export class TaskWorker {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #generation = 0;
  pending = 0;

  /** @param {Program} program */
  constructor(program) {
    this.program = program;
  }

  /**
   * Runs one of the kernel's exports. The promise of a cancelled task never settles.
   * @template {keyof Tasks} Task
   * @param {Task} task
   * @param {Parameters<Tasks[Task]>} parameters
   * @param {(share: number) => void} [onProgress]
   * @returns {Promise<ReturnType<Tasks[Task]>>}
   */
  run(task, parameters, onProgress) {
    const generation = this.#generation;
    const start = () =>
      generation === this.#generation ? this.#send(task, parameters, onProgress) : new Promise(() => {});
    this.pending++;
    const done = this.#queue.then(start).finally(() => this.pending--);
    this.#queue = done.catch(() => {});
    return /** @type {Promise<ReturnType<Tasks[Task]>>} */ (done);
  }

  /**
   * @param {keyof Tasks} task
   * @param {unknown[]} parameters
   * @param {(share: number) => void} [onProgress]
   * @returns {Promise<unknown>}
   */
  #send(task, parameters, onProgress) {
    return new Promise((resolve, reject) => {
      const { program } = this;
      const wasm = this.#worker ? undefined : program.wasm;
      program.url ??= URL.createObjectURL(new Blob([`(${serve})(${program.bindings})`], { type: 'text/javascript' }));
      const worker = (this.#worker ??= new Worker(program.url));
      const die = () => {
        this.#dismiss();
        reject(
          failure(
            '后台任务意外停止；棋局没有受影响。',
            'A background task stopped unexpectedly. The game is as it was.',
          ),
        );
      };
      worker.onerror = die;
      worker.onmessage = (/** @type {MessageEvent<Answer>} */ { data }) => {
        if ('progress' in data) onProgress?.(data.progress);
        else if ('result' in data) resolve(data.result);
        // Only the kernel's own errors are translated. Any other has left the instance unusable.
        else if (data.failure.zh) reject(failure(data.failure.zh, data.failure.message ?? '', data.failure.kind));
        else die();
      };
      worker.postMessage({ wasm, task, parameters });
    });
  }

  #dismiss() {
    if (!this.#worker) return;
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#worker = undefined;
  }

  /** Stops whatever is running or waiting. */
  cancel() {
    if (this.pending > 0) this.end();
  }

  /** Ends the worker, busy or not. */
  end() {
    this.#dismiss();
    this.#generation++;
    this.#queue = Promise.resolve();
    this.pending = 0;
  }
}
