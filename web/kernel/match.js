// One game of a kernel in progress.
import { Fault, shown } from './fault.js';
import { FUEL, spent } from './guards.js';
import { amount, checkPlain, copy } from './plain.js';
import { Stream } from './rng.js';

/** @import { Log } from './kernel.js' */
/** @import { Kernel, Spec } from './types.js' */

export const MOST_STEPS = 100_000;
/** @type {Log} */
const SILENT = Object.freeze({ say() {}, frame() {} });

export class Match {
  /** @type {Match | undefined} The real game that was last begun, whose seed and step a fault names. */
  static current;
  steps = 0;
  /** @type {object} */
  state = {};

  /**
   * @param {Kernel} kernel
   * @param {Spec} spec with this game's seed
   */
  constructor(kernel, spec) {
    this.kernel = kernel;
    this.spec = spec;
    this.chance = new Stream(spec.seed, 0);
    /** The policy has a stream of its own for each step, so that a hint changes no later draw. */
    this.whim = new Stream(spec.seed, 0);
  }

  start() {
    const state = this.kernel.game.start(this.spec, this.chance.rng);
    if (typeof state !== 'object' || !state || Array.isArray(state))
      throw new Fault(
        `start 应返回一个对象，实际是 ${shown(state)}`,
        `start must return an object, found ${shown(state)}`,
      );
    checkPlain(state, 'state');
    // It may share lists with the spec, or with a constant.
    this.state = copy(state);
    return this;
  }

  legal() {
    const legal = this.kernel.game.legal(this.state, this.spec);
    if (Array.isArray(legal)) return /** @type {readonly string[]} */ (legal);
    throw new Fault(
      `legal 应返回字符串数组，实际是 ${shown(legal)}`,
      `legal must return an array of strings, found ${shown(legal)}`,
    );
  }

  /**
   * @param {string} policy
   * @param {readonly string[]} legal
   * @param {number} step
   */
  choose(policy, legal, step) {
    if (step >= MOST_STEPS)
      throw new Fault(
        `${policy} 走了 ${MOST_STEPS} 步还没有结束；legal 终究要返回 []`,
        `the game does not end: ${policy} has played ${MOST_STEPS} ops, and legal has not returned []`,
      );
    const op = this.kernel.policies[policy](this.state, legal, this.spec, this.whim.switchTo(step + 1), this);
    if (legal.includes(op)) return op;
    throw new Fault(
      `策略 ${policy} 选了 ${shown(op)}，它不是合法的操作`,
      `the policy ${policy} chose ${shown(op)}, which is not legal`,
    );
  }

  /** @param {string} op a legal one */
  apply(op, log = SILENT) {
    const { game, meter } = this.kernel;
    this.steps++;
    const returned = game.apply(this.state, op, this.spec, this.chance.rng, log);
    // The kernel may have caught the error.
    if (meter.spend(0) < 0) spent();
    meter.refill(FUEL);
    checkPlain(this.state, 'state');
    return returned;
  }

  /**
   * Lets a policy play to the end, or until the game has taken `most` steps.
   * @param {string} policy
   * @param {(op: string) => void} [visit]
   */
  playOut(policy, most = Infinity, visit) {
    for (let legal; this.steps < most && (legal = this.legal()).length > 0;) {
      const op = this.choose(policy, legal, this.steps);
      visit?.(op);
      this.apply(op);
    }
    return this;
  }

  metrics() {
    return this.kernel.metrics.map(([name, read]) => amount(read(this.state, this.spec, this), name));
  }

  /**
   * `won`, and the first other metric. A missing one is 0.
   * @param {number[]} values of the metrics
   */
  outcome(values = this.metrics()) {
    const won = this.kernel.metrics.findIndex(([name]) => name === 'won');
    return [values[won] ?? 0, values[won === 0 ? 1 : 0] ?? 0];
  }
}
