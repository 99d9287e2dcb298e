// `globalThis.__ashdeck`: the page's contract with books and scripts.

/** @import { Session } from './session.js' */
/** @import { Ashdeck, Ops, Snapshot, Spec } from '../ashdeck.js' */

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
  const spec = () => /** @type {Spec} */ (session.page.spec());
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
    snapshot: () => /** @type {Snapshot} */ (session.guard((page) => page.snapshot())),
    proxy: () => session.guard(() => session.kernel.proxy(toJson(api.spec))),
    trace: (ops) => session.guard(() => session.kernel.trace(toJson(api.spec), opsJson(ops))),
    step(op) {
      session.script((page) => page.step(toJson(op)));
      return digest();
    },
    legal: () => session.guard((page) => page.legal()),
    undo: () => session.script((page) => page.undo()),
    save: () => session.save,
    restore(text) {
      session.script((page) => page.restore(typeof text === 'string' ? text : toJson(text)));
      api.spec = spec();
      return digest();
    },
  };
  session.watch('spec', () => {
    if (!running) api.spec = spec();
  });
  return api;
}
