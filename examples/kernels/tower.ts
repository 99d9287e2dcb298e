// Tower defence: build between waves, then watch what the towers make of the next one.
import { defineGame } from 'ashdeck/kernel';
import { FIELDS, PLOTS, TOWERS, apply, legal, start } from './tower/rules.ts';
import { planner } from './tower/policies.ts';
import { describe, view } from './tower/view.ts';

export default defineGame({
  id: 'tower',
  name: { zh: '塔防', en: 'Tower defence' },
  summary: { zh: '金币线性增长，敌人指数增长。', en: 'Gold grows by addition, and the enemy by multiplication.' },
  rules: [
    {
      zh: '点一块空地，选一种塔，再放下一波敌人。走到路尽头的敌人会夺走一条命。守住所有波次就赢。',
      en: 'Tap a plot, choose a tower, and send the next wave. Each creep that reaches the end of the road takes a life. Outlast every wave to win.',
    },
    {
      zh: '弓塔射得快。炮塔射得慢，但会波及附近的敌人，也打得穿护甲。冰塔让射程内的敌人慢一半。每座塔可以升级两次，每次再付一份造价。',
      en: 'A bow shoots often. A cannon shoots seldom, but hits the creeps nearby too, and is heavy enough for armour. Frost halves the speed of all in its reach. A tower can be upgraded twice, each time for its price again.',
    },
    {
      zh: '下一波是什么总会先告诉你：虫群多而弱，快脚跑得快，甲兵每次挨打都少受伤害。消灭敌人、守过一波都有金币。',
      en: 'The next wave is always on show. A swarm is many and weak, runners are fast, and armour takes a little off every hit. Kills and finished waves pay gold.',
    },
  ],
  fields: FIELDS,
  presets: {
    gentle: { name: { zh: '轻松', en: 'Gentle' }, 'params.growthPercent': 22 },
    steep: { name: { zh: '陡峭', en: 'Steep' }, 'params.growthPercent': 33 },
  },
  labels: {
    waves: { zh: '守住的波数', en: 'Waves held' },
    lives: { zh: '剩余生命', en: 'Lives left' },
    leaked: { zh: '漏掉的敌人', en: 'Creeps that got through' },
    gold: { zh: '金币', en: 'Gold' },
    mixed: { zh: '混合布防', en: 'A mix of towers' },
    bows: { zh: '只造弓塔', en: 'Bows alone' },
  },

  start,
  legal,
  apply,
  isOp: (op) => /^(wave|(bow|cannon|frost|upgrade) (\d|1[01]))$/.test(op),
  policies: { mixed: planner(['bow', 'bow', 'cannon', 'frost', 'cannon', 'bow']), bows: planner(['bow']) },
  metrics: {
    won: (state, spec) => state.lives > 0 && state.wave === spec.params.waves,
    waves: (state) => state.wave - (state.lives > 0 ? 0 : 1),
    lives: (state) => state.lives,
  },
  series: { leaked: (state, _spec, before) => state.leaked - before.leaked, gold: (state) => state.gold },
  invariants: {
    goldIsSpentOrHeld: ({ gold, earned, towers }, spec) =>
      gold + towers.reduce((sum, { kind, level }) => sum + TOWERS[kind].price * level, 0) === spec.state.gold + earned,
    everyCreepDiesOrLeaks: (state) => state.sent === state.killed + state.leaked,
    oneTowerAPlot: ({ towers }) => PLOTS.every((_, plot) => towers.filter((tower) => tower.plot === plot).length <= 1),
  },
  digest: (state) => ({ turn: state.wave, energy: state.gold, playerHp: state.lives, dealt: state.killed }),
  search: { value: (state) => state.lives, nodes: 100 },

  view,
  describe,
});
