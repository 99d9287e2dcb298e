// What Rust asks of a kernel. src/script has the other side of each task.
import { describe } from './definition.js';
import { Fault } from './fault.js';
import { mode } from './guards.js';
import { Match } from './match.js';
import { checkPlain } from './plain.js';
import { looking, read } from './reading.js';

/** @import { Log, ViewContext } from './kernel.js' */
/** @import { Kernel, Saved, Spec } from './types.js' */

const MOST_FRAMES = 2000;
const MOST_LINES = 2000;

/**
 * @param {Kernel} kernel
 * @param {Spec} spec
 * @param {number} seed
 */
function matchOf(kernel, spec, seed) {
  return (Match.current = new Match(kernel, Object.freeze({ ...spec, seed })));
}

/**
 * @param {Kernel} kernel
 * @param {Spec} spec
 * @param {Saved} saved
 */
function resume(kernel, spec, { seed, draws, steps, state }) {
  const match = Object.assign(matchOf(kernel, spec, seed), { steps, state: JSON.parse(state) });
  match.chance.draws = draws;
  return match;
}

/** A view's lists may be nested and have gaps, and may say what only JSON's null can. */
function tidy(/** @type {string} */ key, /** @type {unknown} */ value) {
  if (typeof value === 'number' && !Number.isFinite(value))
    throw new Fault(`view 给出的 ${key} 是 ${value}`, `view gave ${value} for ${key}`);
  if (key === 'banner') return value || undefined;
  const isList = ['shapes', 'controls', 'aside'].includes(key) && Array.isArray(value);
  return isList ? value.flat(Infinity).filter(Boolean) : value;
}

/** @param {Kernel} kernel */
export function tasksOf(kernel) {
  const { game } = kernel;
  return {
    describe: () => describe(kernel),
    /** @type {(spec: Spec) => boolean[]} Which metrics are booleans. */
    rates(spec) {
      const match = matchOf(kernel, spec, spec.seed).start();
      return kernel.metrics.map(([, metric]) => typeof metric(match.state, match.spec, match) === 'boolean');
    },
    /** @type {(spec: Spec, op: string) => boolean} */
    isOp: (spec, op) => Boolean(game.isOp?.(op, spec)),
    /** @type {(spec: Spec, seed: number) => number[]} */
    simulate: (spec, seed) => matchOf(kernel, spec, seed).start().playOut(spec.rules.policy).metrics(),
    /** @type {(spec: Spec, seed: number) => string[]} An op's first word names its event. */
    events(spec, seed) {
      /** @type {string[]} */
      const names = [];
      matchOf(kernel, spec, seed)
        .start()
        .playOut(spec.rules.policy, Infinity, (op) => names.push(op.split(' ')[0]));
      return names;
    },
    /** @type {(spec: Spec, seed: number) => unknown} */
    start: (spec, seed) => read(matchOf(kernel, spec, seed).start()),
    /** @type {(spec: Spec, order: { saved: Saved, policy?: string, step: number }) => string} */
    choose(spec, { saved, policy, step }) {
      const [match, name] = [resume(kernel, spec, saved), policy ?? spec.rules.policy];
      return looking(match, `policies.${name}`, () => match.choose(name, match.legal(), step));
    },
    /** @type {(spec: Spec, order: { saved: Saved, op: string, wantsLines: boolean, wantsFrames: boolean }) => unknown} */
    step(spec, { saved, op, wantsLines, wantsFrames }) {
      const match = resume(kernel, spec, saved);
      const [lines, frames] = /** @type {unknown[][]} */ ([[], []]);
      /** @type {Log} */
      const log = {
        say(line) {
          if (wantsLines && lines.length < MOST_LINES) lines.push(typeof line === 'function' ? line() : line);
        },
        frame(cue = null) {
          if (!wantsFrames || frames.length >= MOST_FRAMES) return;
          checkPlain(match.state, 'state');
          frames.push({ state: JSON.stringify(match.state), cue: JSON.stringify(cue) });
        },
      };
      const named = wantsLines ? (game.describe?.(op, JSON.parse(saved.state), match.spec) ?? op) : op;
      const returned = match.apply(op, log);
      const reading = read(match, JSON.parse(saved.state));
      const isState =
        typeof returned === 'object' && returned && Object.keys(match.state).every((key) => key in returned);
      if (isState && reading.saved.state === saved.state && JSON.stringify(returned) !== saved.state)
        throw new Fault(
          'apply 返回了新的状态；它应当就地修改：Object.assign(state, next)',
          'apply returned a new state; it must change the one it is given: Object.assign(state, next)',
        );
      return { reading, lines: lines.length === 0 && wantsLines ? [named] : lines, frames };
    },
    /** @type {(spec: Spec, order: { saved: Saved, ops: string[] }) => unknown[]} */
    name(spec, { saved, ops }) {
      const match = resume(kernel, spec, saved);
      return ops.map((op) => game.describe?.(op, match.state, match.spec) ?? op);
    },
    /** @type {(spec: Spec, order: { saved: Saved, cue: string | null, context: ViewContext }) => unknown} */
    view(spec, { saved, cue, context }) {
      const match = resume(kernel, spec, saved);
      mode.isDrawing = true;
      const screen = game.view?.(match.state, match.spec, {
        ...context,
        isFrame: cue !== null,
        cue: JSON.parse(cue ?? 'null'),
      });
      return JSON.parse(JSON.stringify(screen ?? null, tidy));
    },
  };
}
