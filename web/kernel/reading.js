// All that Rust may ask of a position, read as the position is reached.
import { Fault, shown } from './fault.js';
import { amount, checkPlain, checkUnshared } from './plain.js';

/** @import { Match } from './match.js' */

const MOST_LEGAL = 100_000;

/**
 * Runs functions that must only look at the state.
 * @template Result
 * @param {Match} match
 * @param {string} name
 * @param {() => Result} look
 */
export function looking(match, name, look) {
  const [before, result] = [JSON.stringify(match.state), look()];
  if (JSON.stringify(match.state) === before) return result;
  throw new Fault(`${name} 改动了状态；只有 apply 可以改`, `${name} changed the state; only apply may`);
}

function checkedLegal(/** @type {Match} */ match) {
  const legal = looking(match, 'legal', () => match.legal());
  const odd = legal.findIndex((op) => typeof op !== 'string' || op === '' || op !== op.trim());
  if (odd >= 0)
    throw new Fault(
      `legal 给出了 ${shown(legal[odd])}；操作应为两端没有空格的字符串`,
      `legal gave ${shown(legal[odd])}; an op is a string with no space at either end`,
    );
  if (legal.length > MOST_LEGAL)
    throw new Fault(`legal 给出的操作超过了 ${MOST_LEGAL} 个`, `legal gave over ${MOST_LEGAL} ops`);
  return legal;
}

/**
 * @param {Match} match
 * @param {object} [before] the state before the step that led here
 */
export function read(match, before) {
  const { kernel, state, spec, steps, chance } = match;
  checkUnshared(state);
  const legal = checkedLegal(match);
  return looking(match, 'metrics, series, invariants or digest', () => {
    const { series, invariants = {} } = kernel.game;
    const metrics = match.metrics();
    const broken = Object.keys(invariants).filter((name) => !invariants[name](state, spec));
    const [won, score] = match.outcome(metrics);
    const own = kernel.game.digest?.(state, spec) ?? {};
    checkPlain(own, 'digest');
    const usual = { turn: steps, played: steps, playerHp: score, won: won > 0 };
    const readSeries = () =>
      series ? Object.entries(series).map(([name, own]) => amount(own(state, spec, before ?? state), name)) : metrics;
    return {
      saved: { seed: spec.seed, draws: chance.draws, steps, state: JSON.stringify(state) },
      legal,
      metrics,
      series: before ? readSeries() : [],
      broken,
      digest: { ...usual, damageConserved: broken.length === 0, ...own, over: legal.length === 0 },
    };
  });
}
