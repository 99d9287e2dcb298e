// An idle game with the waiting taken out: each purchase skips to the moment that it can be paid for.
import { defineGame } from 'ashdeck/kernel';
import {
  FIELDS,
  MACHINES,
  apply,
  embersOnOffer,
  legal,
  price,
  rate,
  start,
  wait,
  type Spec,
  type State,
} from './idle/rules.ts';
import { describe, view } from './idle/view.ts';

/** Buys what pays for itself soonest, counting the wait, until saving for the beacon is quicker. */
function payback(state: State, ops: readonly string[], spec: Spec) {
  if (ops.includes('reset') && state.resets === 0 && embersOnOffer(state) >= spec.params.resetAt) return 'reset';
  let [best, soonest] = ['beacon', wait(state, spec, spec.params.beacon)];
  for (const [machine, { yields }] of MACHINES.entries()) {
    const cost = price(state, machine);
    const seconds = wait(state, spec, cost) + Math.ceil(cost / rate(state, spec, yields));
    if (seconds < soonest && ops.includes(`buy ${machine}`)) [best, soonest] = [`buy ${machine}`, seconds];
  }
  return best;
}

export default defineGame({
  id: 'idle',
  name: { zh: '放置', en: 'Idle' },
  summary: { zh: '什么时候该推倒重来？', en: 'When is it time to start again?' },
  rules: [
    {
      zh: '用最短的时间点亮灯塔。机器每秒产出金币。点一台机器，时钟就跳到你买得起它的那一刻；每买一台，下一台更贵。偶尔会退还一半的钱。',
      en: 'Light the beacon in as little time as you can. Machines make gold every second. Tap one, and the clock skips to the moment that you can pay. Each makes the next of its kind dearer, and now and then half the price comes back.',
    },
    {
      zh: '转生会失去金币和机器，换来余烬；这一轮赚得越多，余烬越多。每点余烬永久提高产出。时钟不会归零，最多转生三次。',
      en: 'A reset gives up your gold and machines for embers: the more this run has earned, the more embers. Each raises all output for good. The clock keeps running, and you may reset three times.',
    },
  ],
  fields: FIELDS,
  presets: { short: { name: { zh: '短局', en: 'Short' }, 'params.beacon': 100_000, 'params.resetAt': 6 } },
  labels: {
    seconds: { zh: '用时（秒）', en: 'Seconds to the beacon' },
    longestWait: { zh: '最长的等待（秒）', en: 'Longest wait (s)' },
    purchases: { zh: '购买次数', en: 'Purchases' },
    wait: { zh: '等待（秒）', en: 'Wait (s)' },
    payback: { zh: '回本最快', en: 'Quickest payback' },
    cheapest: { zh: '总买最便宜的', en: 'Always the cheapest' },
  },

  start,
  legal,
  apply,
  isOp: (op) => /^(buy [0-3]|reset|beacon)$/.test(op),
  policies: {
    payback,
    cheapest(state, ops) {
      const offers = ops.filter((op) => op.startsWith('buy'));
      return offers.sort((a, b) => price(state, Number(a[4])) - price(state, Number(b[4])))[0] ?? 'beacon';
    },
  },
  metrics: {
    seconds: (state) => state.seconds,
    longestWait: (state) => state.waits.reduce((longest, seconds) => Math.max(longest, seconds), 0),
    purchases: (state) => state.waits.length,
  },
  series: { wait: (state, _spec, before) => state.seconds - before.seconds },
  invariants: {
    goldIsSpentOrHeld: (state) => state.gold >= 0 && state.gold + state.spent === state.earned,
    allTimeIsWaiting: (state) => state.waits.reduce((sum, seconds) => sum + seconds, 0) === state.seconds,
  },
  digest: (state) => ({ turn: state.seconds, energy: state.gold, block: state.embers, won: state.isLit }),
  search: { value: (state) => -state.seconds },

  view,
  describe,
});
