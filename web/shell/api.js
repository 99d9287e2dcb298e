// `globalThis.__ashdeck`: the page's contract with books and scripts.

/** @import { Session } from './session.js' */
/** @import { Ashdeck, Ops } from '../ashdeck.js' */

/**
 * JSON has no NaN, undefined or BigInt. They go as text, so that the kernel refuses them by path.
 * @param {unknown} value
 */
function toJson(value) {
  const isUnsayable = (/** @type {unknown} */ item) =>
    typeof item === 'bigint' || (typeof item === 'number' && !Number.isFinite(item));
  return JSON.stringify(value, (_, item) => (isUnsayable(item) ? String(item) : item)) ?? 'null';
}

/** @param {Ops | null} [ops] */
function opsJson(ops) {
  return ops === undefined || ops === null ? undefined : toJson(ops);
}

/** @param {Session} session */
export function createApi(session) {
  // A script may hold on to `spec` and keep editing it, so its own runs must not replace it.
  let running = false;
  const digest = () => session.page.digest();
  /** @type {Ashdeck} */
  const api = {
    spec: {},
    canvasDrawn: false,
    run(ops) {
      running = true;
      try {
        session.run(toJson(api.spec), opsJson(ops));
      } finally {
        running = false;
      }
      return digest();
    },
    snapshot: () => JSON.parse(session.guard((page) => page.snapshot())),
    proxy: () => JSON.parse(session.guard(() => session.kernel.proxy(toJson(api.spec)))),
    trace: (ops) => JSON.parse(session.guard(() => session.kernel.trace(toJson(api.spec), opsJson(ops)))),
    step(op) {
      session.update((page) => page.step(toJson(op), false));
      return digest();
    },
    legal: () => JSON.parse(session.guard((page) => page.legal())),
    undo() {
      const { step } = session.chrome;
      if (step > 0) session.update((page) => page.seek(step - 1, false));
      return step > 0;
    },
    save: () => session.save,
    restore(text) {
      session.update((page) => page.load(typeof text === 'string' ? text : toJson(text), false));
      api.spec = JSON.parse(session.specText);
      return digest();
    },
  };
  session.watch('spec', () => {
    if (!running) api.spec = JSON.parse(session.specText);
  });
  return api;
}
