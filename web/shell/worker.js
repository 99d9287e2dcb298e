// Kernel tasks off the main thread. A classic Blob worker is the one kind that starts from file://.
import { failure } from './settings.js';

/** @import { Kernel, Tasks } from './types.js' */

/**
 * The worker's whole program; it is sent as source text, so it can use nothing from outside.
 * @param {() => Kernel} bindings
 */
function serve(bindings) {
  /** @type {any} */
  const kernel = bindings();
  /** @type {Promise<void>} */
  let ready;
  addEventListener('message', async ({ data: { wasm, task, parameters } }) => {
    try {
      ready ??= WebAssembly.compile(wasm).then((module) => kernel.initSync({ module }).ashdeck_register());
      await ready;
      let reported = 0;
      const report = (/** @type {number} */ progress) => {
        if (performance.now() - reported < 50) return;
        reported = performance.now();
        postMessage({ progress });
      };
      postMessage({ result: kernel[task](...parameters.map((/** @type {unknown} */ given) => given ?? report)) });
    } catch (error) {
      const { message, zh } = /** @type {any} */ (error);
      postMessage({ message, zh });
    }
  });
}

/** @type {{ wasm?: Uint8Array, url?: string }} */
const program = {};

/** @param {Uint8Array} wasm */
export function provideWasm(wasm) {
  program.wasm = wasm;
}

/** One worker that does its tasks in turn. It starts when first needed. */
export class Helper {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #generation = 0;
  pending = 0;

  /**
   * Runs a task. A `null` parameter becomes a callback that reports to `onProgress`.
   * The promise of a cancelled task never settles.
   * @template {keyof Tasks} Task
   * @param {Task} task
   * @param {(string | null)[]} parameters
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
    return done;
  }

  /**
   * @param {string} task
   * @param {(string | null)[]} parameters
   * @param {(share: number) => void} [onProgress]
   * @returns {Promise<any>}
   */
  #send(task, parameters, onProgress) {
    return new Promise((resolve, reject) => {
      const wasm = this.#worker ? undefined : program.wasm;
      program.url ??= URL.createObjectURL(new Blob([`(${serve})(${ashdeckBindings})`], { type: 'text/javascript' }));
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
      worker.onmessage = ({ data }) => {
        if ('progress' in data) onProgress?.(data.progress);
        else if ('result' in data) resolve(data.result);
        // Only the kernel's own errors are translated. Any other has left the instance unusable.
        else if (data.zh) reject(failure(data.zh, data.message));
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
    if (this.pending === 0) return;
    this.#dismiss();
    this.#generation++;
    this.#queue = Promise.resolve();
    this.pending = 0;
  }
}
