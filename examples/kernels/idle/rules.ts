import type { Rng, SpecOf } from 'ashdeck/kernel';

// Nothing dearer than the beacon is for sale, and these ranges then keep every product below 2^53.
export const FIELDS = {
  'params.beacon': {
    default: 5_000_000,
    min: 100,
    max: 1_000_000_000,
    about: { zh: '灯塔的价格', en: 'The beacon’s price' },
  },
  'params.growthPercent': {
    default: 50,
    min: 15,
    max: 300,
    about: { zh: '每次购买的涨价（%）', en: 'Rise in price with each purchase (%)' },
  },
  'params.emberPercent': {
    default: 50,
    min: 0,
    max: 200,
    about: { zh: '每点余烬的增产（%）', en: 'Output added by each ember (%)' },
  },
  'params.resetAt': {
    default: 16,
    min: 1,
    max: 5000,
    about: { zh: '策略在有多少余烬时转生', en: 'Embers at which the policy resets' },
  },
} as const;
export type Spec = SpecOf<typeof FIELDS>;

export const MACHINES = [
  { price: 10, yields: 1 },
  { price: 150, yields: 8 },
  { price: 2500, yields: 60 },
  { price: 40_000, yields: 450 },
];
const MOST_RESETS = 3;
/** A run that has earned this much times n² is worth n embers. */
const EMBER_GOLD = 200;
const REFUND_ODDS = 6;

function newRun() {
  return { gold: 0, earned: 0, spent: 0, owned: [1, 0, 0, 0], prices: MACHINES.map((machine) => machine.price) };
}

export function start() {
  return { ...newRun(), seconds: 0, embers: 0, resets: 0, isLit: false, waits: [] as number[] };
}
export type State = ReturnType<typeof start>;

export const price = (state: State, machine: number) => state.prices[machine];
export const embersOnOffer = (state: State) => Math.floor(Math.sqrt(Math.floor(state.earned / EMBER_GOLD)));

/** Gold a second, from all the machines or from one that yields `base`. */
export function rate(state: State, spec: Spec, base?: number) {
  base ??= state.owned.reduce((sum, count, machine) => sum + count * MACHINES[machine].yields, 0);
  return Math.floor((base * (100 + state.embers * spec.params.emberPercent)) / 100);
}

/** The seconds until `cost` can be paid. */
export function wait(state: State, spec: Spec, cost: number) {
  return Math.max(0, Math.ceil((cost - state.gold) / rate(state, spec)));
}

export function legal(state: State, spec: Spec) {
  if (state.isLit) return [];
  const ops = MACHINES.flatMap((_, machine) => (price(state, machine) < spec.params.beacon ? [`buy ${machine}`] : []));
  return [...ops, ...(state.resets < MOST_RESETS && embersOnOffer(state) > 0 ? ['reset'] : []), 'beacon'];
}

function pay(state: State, spec: Spec, cost: number) {
  const seconds = wait(state, spec, cost);
  const income = seconds * rate(state, spec);
  state.waits.push(seconds);
  state.seconds += seconds;
  state.earned += income;
  state.gold += income - cost;
  state.spent += cost;
}

export function apply(state: State, op: string, spec: Spec, rng: Rng) {
  if (op === 'reset') {
    Object.assign(state, { embers: state.embers + embersOnOffer(state), resets: state.resets + 1 }, newRun());
  } else if (op === 'beacon') {
    pay(state, spec, spec.params.beacon);
    state.isLit = true;
  } else {
    const machine = Number(op.split(' ')[1]);
    const cost = price(state, machine);
    pay(state, spec, cost);
    state.owned[machine]++;
    state.prices[machine] += Math.ceil((cost * spec.params.growthPercent) / 100);
    const refund = rng.below(REFUND_ODDS) === 0 ? Math.floor(cost / 2) : 0;
    state.gold += refund;
    state.spent -= refund;
  }
}
