import type { Log, Rng, SpecOf } from 'ashdeck/kernel';

export const FIELDS = {
  'state.gold': { default: 70, min: 0, max: 1000, about: { zh: '开局的金币', en: 'Gold at the start' } },
  'state.lives': { default: 10, min: 1, max: 99, about: { zh: '开局的生命', en: 'Lives at the start' } },
  'params.waves': { default: 12, min: 1, max: 30, about: { zh: '波数', en: 'Waves' } },
  'params.growthPercent': {
    default: 29,
    min: 0,
    max: 60,
    about: { zh: '敌人生命每波的增幅（%）', en: 'Growth of hit points each wave (%)' },
  },
  'params.wage': { default: 20, min: 0, max: 200, about: { zh: '守过一波的金币', en: 'Gold for finishing a wave' } },
} as const;
export type Spec = SpecOf<typeof FIELDS>;

/** Lengths are in twelfths of a cell, and times in ticks. */
export const CELL = 12;
export const TOWERS = {
  bow: { price: 30, damage: 8, reload: 2, reach: 22 },
  cannon: { price: 45, damage: 18, reload: 6, reach: 20 },
  frost: { price: 30, damage: 1, reload: 4, reach: 18 },
};
const CREEPS = {
  walkers: { count: 8, hp: 26, speed: 4, gap: 4, armour: 0, bounty: 3 },
  swarm: { count: 16, hp: 13, speed: 4, gap: 1, armour: 0, bounty: 1 },
  runners: { count: 8, hp: 17, speed: 8, gap: 3, armour: 0, bounty: 3 },
  armour: { count: 5, hp: 30, speed: 4, gap: 6, armour: 5, bounty: 5 },
};
export const TOP_LEVEL = 3;
const BLAST = 10;
export type TowerKind = keyof typeof TOWERS;
export type CreepKind = keyof typeof CREEPS;
export type Point = readonly [number, number];

const inCells = (cells: Point[]) => cells.map(([x, y]): Point => [CELL * x + CELL / 2, CELL * y + CELL / 2]);
// prettier-ignore
export const BENDS = inCells([[-1, 0], [5, 0], [5, 2], [1, 2], [1, 4], [7, 4]]);
// prettier-ignore
export const PLOTS = inCells([[0, 1], [2, 1], [4, 1], [6, 1], [0, 3], [2, 3], [4, 3], [6, 3], [0, 5], [2, 5], [4, 5], [6, 5]]);
/** The place of a creep that has come each distance. */
export const ROAD = BENDS.slice(1).flatMap(([toX, toY], leg) => {
  const [x, y] = BENDS[leg];
  const length = Math.abs(toX - x) + Math.abs(toY - y);
  return Array.from({ length }, (_, step): Point => [x + step * Math.sign(toX - x), y + step * Math.sign(toY - y)]);
});

export interface Tower {
  plot: number;
  kind: TowerKind;
  level: number;
}
export interface Creep {
  id: number;
  distance: number;
  hp: number;
  full: number;
}
export interface State {
  wave: number;
  next: CreepKind;
  lives: number;
  gold: number;
  towers: Tower[];
  /** Empty between waves. */
  creeps: Creep[];
  earned: number;
  sent: number;
  killed: number;
  leaked: number;
}
/** A tower's plot, and how far its target had come. */
export type Shot = [plot: number, distance: number];

export function reaches({ plot, kind }: Pick<Tower, 'plot' | 'kind'>, [x, y]: Point) {
  const [across, down, { reach }] = [PLOTS[plot][0] - x, PLOTS[plot][1] - y, TOWERS[kind]];
  return across * across + down * down <= reach * reach;
}

export function start(spec: Spec): State {
  const { gold, lives } = spec.state;
  return { wave: 0, next: 'walkers', lives, gold, towers: [], creeps: [], earned: 0, sent: 0, killed: 0, leaked: 0 };
}

export function legal(state: State, spec: Spec) {
  if (state.lives === 0 || state.wave === spec.params.waves) return [];
  const affordable = (kind: TowerKind) => TOWERS[kind].price <= state.gold;
  const ops = PLOTS.flatMap((_, plot) => {
    const tower = state.towers.find((own) => own.plot === plot);
    if (tower) return tower.level < TOP_LEVEL && affordable(tower.kind) ? [`upgrade ${plot}`] : [];
    return (Object.keys(TOWERS) as TowerKind[]).filter(affordable).map((kind) => `${kind} ${plot}`);
  });
  return ['wave', ...ops];
}

export function apply(state: State, op: string, spec: Spec, rng: Rng, log: Log) {
  if (op === 'wave') return sendWave(state, spec, rng, log);
  const [verb, plot] = op.split(' ');
  if (verb !== 'upgrade') state.towers.push({ plot: Number(plot), kind: verb as TowerKind, level: 0 });
  for (const tower of state.towers.filter((own) => own.plot === Number(plot))) {
    tower.level++;
    state.gold -= TOWERS[tower.kind].price;
  }
}

/** The next wave's creeps, before each one's own luck. */
export function nextWave({ next, wave }: State, spec: Spec) {
  let hundredths = 100 * CREEPS[next].hp;
  for (let past = 0; past < wave; past++) hundredths += Math.floor((hundredths * spec.params.growthPercent) / 100);
  return { ...CREEPS[next], hp: Math.floor(hundredths / 100) };
}

function sendWave(state: State, spec: Spec, rng: Rng, log: Log) {
  const { count, hp, speed, gap, armour, bounty } = nextWave(state, spec);
  const [before, ready] = [{ ...state }, state.towers.map(() => 0)];
  const frosts = state.towers.filter(({ kind }) => kind === 'frost');
  for (let tick = 0; tick < count * gap || state.creeps.length > 0; tick++) {
    if (tick < count * gap && tick % gap === 0) {
      const full = Math.ceil((hp * (85 + rng.below(31))) / 100);
      state.creeps.push({ id: state.sent++, distance: 0, hp: full, full });
    }
    const shots: Shot[] = [];
    for (const [index, tower] of state.towers.entries()) {
      const target = tick >= ready[index] && shoot(tower, state.creeps, armour);
      if (!target) continue;
      ready[index] = tick + TOWERS[tower.kind].reload;
      shots.push([tower.plot, target.distance]);
    }
    log.frame(shots);
    for (const creep of state.creeps) {
      creep.distance += frosts.some((tower) => reaches(tower, ROAD[creep.distance])) ? speed / 2 : speed;
      if (creep.hp <= 0) state.killed++;
      else if (creep.distance >= ROAD.length) state.leaked++;
    }
    state.creeps = state.creeps.filter((creep) => creep.hp > 0 && creep.distance < ROAD.length);
    state.lives = Math.max(0, before.lives - (state.leaked - before.leaked));
  }
  const [leaked, pay] = [state.leaked - before.leaked, bounty * (state.killed - before.killed) + spec.params.wage];
  state.gold += pay;
  state.earned += pay;
  state.wave++;
  state.next = rng.pick(Object.keys(CREEPS) as CreepKind[]);
  log.say(() => ({
    zh: `第 ${state.wave} 波：漏掉 ${leaked} 个，得到 ${pay} 金币。`,
    en: `Wave ${state.wave}: ${leaked} got through, and you earned ${pay} gold.`,
  }));
}

/** Shoots the leading creep within reach, and returns it. */
function shoot(tower: Tower, creeps: Creep[], armour: number) {
  let target: Creep | undefined;
  for (const creep of creeps)
    if (creep.hp > 0 && creep.distance > (target?.distance ?? -1) && reaches(tower, ROAD[creep.distance]))
      target = creep;
  if (!target) return;
  const damage = Math.max(1, TOWERS[tower.kind].damage * tower.level - armour);
  for (const creep of creeps)
    if (creep === target || (tower.kind === 'cannon' && Math.abs(creep.distance - target.distance) <= BLAST))
      creep.hp -= damage;
  return target;
}
