// Runs a kernel for Rust, the same in QuickJS, a page and Node. Only JSON text crosses, and nothing is thrown.
import { kernelOf } from './definition.js';
import { Fault, faultOf, placeOf } from './fault.js';
import { FUEL, createGuards, mode } from './guards.js';
import { defineGame } from './kernel.js';
import { Match } from './match.js';
import { tasksOf } from './tasks.js';

/** @import { Origins } from './fault.js' */
/** @import { Meter } from './guards.js' */
/** @typedef {(require: (name: string) => unknown, exports: object) => void} Module */
/** @typedef {{ file: string, version: number, origins: Origins }} Manifest */

/** @type {(key: string, value: unknown) => unknown} */
const freeze = (_, value) => Object.freeze(value);

/**
 * @param {Manifest} manifest
 * @param {() => unknown} define gives the definition
 * @param {Meter} meter
 * @param {Error} marker
 */
function serve({ file, version, origins }, define, meter, marker) {
  /** @type {ReturnType<typeof tasksOf> | undefined} */
  let tasks;
  /** @type {Map<string, unknown>} A sweep asks about the same few specs again and again. */
  const specs = new Map();
  /** @type {(task: keyof ReturnType<typeof tasksOf>, spec: string, order: string) => string} */
  const call = (task, spec, order) => {
    Match.current = undefined;
    mode.isDrawing = false;
    meter.refill(FUEL);
    try {
      tasks ??= tasksOf(kernelOf(define(), meter));
      if (specs.size > 64) specs.clear();
      if (!specs.has(spec)) specs.set(spec, JSON.parse(spec, freeze));
      return JSON.stringify({ Ok: Reflect.apply(tasks[task], undefined, [specs.get(spec), JSON.parse(order)]) });
    } catch (error) {
      const [{ zh, message }, place] = [faultOf(error), placeOf(error, marker, origins) ?? file];
      const match = /** @type {Match | undefined} */ (Match.current);
      const [seed, step] = [match?.spec.seed, match?.steps];
      const when = match ? [`（种子 ${seed}，第 ${step} 步）`, ` (seed ${seed}, step ${step})`] : ['', ''];
      return JSON.stringify({ Err: { zh: `${place}：${zh}${when[0]}`, en: `${place}: ${message}${when[1]}` } });
    }
  };
  return { file, version, call };
}

/**
 * Serves a compiled program. Each module comes with the places of those that it imports; the first is the kernel.
 * @param {Manifest} manifest
 * @param {(guards: ReturnType<typeof createGuards>) => { marker: Error, meter: Meter, modules: [Record<string, number>, Module][] }} program
 */
export function serveProgram(manifest, program) {
  /** @type {ReturnType<typeof program>} */
  const { marker, meter, modules } = program(createGuards(() => meter));
  /** @type {{ default?: unknown }[]} */
  const loaded = [];
  const load = (/** @type {number} */ place) => {
    const [imports, run] = modules[place];
    const require = (/** @type {string} */ name) => {
      if (name === 'ashdeck/kernel') return { defineGame };
      if (Object.hasOwn(imports, name)) return load(imports[name]);
      throw new Fault(`${name} 只能在文件开头导入`, `${name} can be imported only at the top of a file`);
    };
    if (!loaded[place]) run(require, (loaded[place] = {}));
    return loaded[place];
  };
  return serve(manifest, () => load(0).default, meter, marker);
}

/** Serves a definition that Node has loaded itself, and so without the compiler's guards. */
export function serveDefinition(/** @type {{ id: string }} */ game) {
  const manifest = { file: `${game.id}.js`, version: 1, origins: [] };
  return serve(manifest, () => game, { spend: () => 0, refill() {} }, new Error());
}
