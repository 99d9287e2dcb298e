// The free `search` policy: it tries each op on imagined futures, which the kernel's first policy plays out.
import { Match } from './match.js';
import { copy } from './plain.js';

/** @import { Policy } from './types.js' */

const USUAL_NODES = 1000;

/** What is compared, most important first. */
function worth(/** @type {Match} */ future) {
  const { game } = future.kernel;
  return game.search?.value ? [game.search.value(future.state, future.spec), 0] : future.outcome();
}

/** @type {Policy} */
export function search(state, legal, spec, rng, { kernel, steps }) {
  if (legal.length === 1) return legal[0];
  const guide = Object.keys(kernel.policies).find((name) => kernel.policies[name] !== search) ?? 'random';
  const totals = legal.map(() => [0, 0]);
  let nodes = kernel.game.search?.nodes ?? USUAL_NODES;
  // A future that outlasts its share of the budget is judged as it then stands.
  const horizon = steps + Math.ceil(nodes / legal.length);
  while (nodes > 0) {
    // Every op meets the same future, and never the real one.
    const imagined = Object.freeze({ ...spec, seed: rng.roll(2147483646) });
    for (const [index, op] of legal.entries()) {
      const future = Object.assign(new Match(kernel, imagined), { state: copy(state), steps });
      kernel.game.search?.resample?.(future.state, imagined, future.chance.rng);
      future.apply(op);
      worth(future.playOut(guide, horizon)).forEach((value, place) => (totals[index][place] += value));
      nodes -= future.steps - steps;
    }
  }
  // A tie goes to the guide's own choice.
  let best = Math.max(0, legal.indexOf(kernel.policies[guide](state, legal, spec, rng, new Match(kernel, spec))));
  for (const [index, [first, second]] of totals.entries())
    if ((first - totals[best][0] || second - totals[best][1]) > 0) best = index;
  return legal[best];
}
