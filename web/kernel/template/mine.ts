import { defineGame } from 'ashdeck/kernel';

export default defineGame({
  id: 'mine',
  fields: { 'params.price': { default: 10, min: 1, max: 1000 } },
  start: () => ({ day: 0, gold: 0, miners: 1 }),
  legal: (state, spec) => (state.day >= 30 ? [] : state.gold >= spec.params.price ? ['dig', 'hire'] : ['dig']),
  apply(state, op, spec, rng) {
    if (op === 'hire') {
      state.gold -= spec.params.price;
      state.miners += 1;
    } else {
      state.gold += state.miners * rng.roll(3);
      state.day += 1;
    }
  },
  policies: {
    patient: (state, legal) => (legal.includes('hire') && state.miners < 20 && state.day < 24 ? 'hire' : 'dig'),
  },
  metrics: { gold: (state) => state.gold },
  invariants: { solvent: (state) => state.gold >= 0 },
});
