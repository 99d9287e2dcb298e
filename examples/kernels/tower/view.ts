import type { Control, Ink, Screen, Shape, Some, ViewContext } from 'ashdeck/kernel';
import { BENDS, CELL, PLOTS, ROAD, TOWERS, nextWave } from './rules.ts';
import type { Creep, CreepKind, Point, Shot, Spec, State, Tower, TowerKind } from './rules.ts';

const ZOOM = 4;
const [WIDTH, TOP] = [7 * CELL * ZOOM, 44];
/** A piece's `kind` sets its colour and its outline. */
const TOWER_LOOKS: Record<TowerKind, { zh: string; en: string; kind: number; ink: Ink }> = {
  bow: { zh: '弓塔', en: 'Bow', kind: 3, ink: 'green' },
  cannon: { zh: '炮塔', en: 'Cannon', kind: 5, ink: 'orange' },
  frost: { zh: '冰塔', en: 'Frost', kind: 6, ink: 'teal' },
};
const CREEP_LOOKS: Record<CreepKind, { zh: string; en: string; kind: number; radius: number }> = {
  walkers: { zh: '步兵', en: 'walkers', kind: 0, radius: 10 },
  swarm: { zh: '虫群', en: 'in a swarm', kind: 4, radius: 7 },
  runners: { zh: '快脚', en: 'runners', kind: 2, radius: 10 },
  armour: { zh: '甲兵', en: 'in armour', kind: 1, radius: 12 },
};

const onScreen = ([x, y]: Point): Point => [x * ZOOM, TOP + y * ZOOM];
const at = (place: Point) => ({ x: onScreen(place)[0], y: onScreen(place)[1] });

export function describe(op: string) {
  const [verb, plot] = op.split(' ');
  const [look, number] = [TOWER_LOOKS[verb as TowerKind], Number(plot) + 1];
  if (look) return { zh: `在 ${number} 号地造${look.zh}`, en: `${look.en} on plot ${number}` };
  if (verb === 'upgrade') return { zh: `升级 ${number} 号地的塔`, en: `Upgrade plot ${number}` };
  return { zh: '下一波', en: 'Send the wave' };
}

function drawPlot(plot: number, tower: Tower | undefined, isSelected: boolean): Shape {
  const pips = Array.from({ length: tower?.level ?? 0 }, (_, pip): Point => [7 * pip - 3.5 * (tower!.level - 1), 16]);
  const edge = isSelected
    ? ({ stroke: 'accent', strokeWidth: 3 } as const)
    : ({ stroke: 'line', dashed: !tower } as const);
  const shapes: Some<Shape> = [
    { shape: 'rect', x: -22, y: -22, width: 44, height: 44, corner: 9, fill: 'surface', ...edge, select: `${plot}` },
    tower
      ? { shape: 'piece', key: 'tower', y: -3, kind: TOWER_LOOKS[tower.kind].kind, radius: 11 + tower.level }
      : { shape: 'label', text: plot + 1, size: 13, fill: 'muted' },
    { shape: 'dots', points: pips, size: 4, fill: 'text' },
  ];
  return { shape: 'group', key: `plot ${plot}`, ...at(PLOTS[plot]), shapes };
}

function drawCreep({ id, distance, hp, full }: Creep, kind: CreepKind): Shape {
  const { kind: piece, radius } = CREEP_LOOKS[kind];
  const shapes: Some<Shape> = [
    { shape: 'piece', kind: piece, radius },
    { shape: 'rect', x: -9, y: -radius - 7, width: (18 * Math.max(0, hp)) / full, height: 3, fill: 'red' },
  ];
  return { shape: 'group', key: id, ...at(ROAD[distance]), alpha: hp > 0 ? 1 : 0.3, shapes };
}

function drawShot([plot, distance]: Shot, towers: Tower[]): Some<Shape> {
  const { kind } = towers.find((tower) => tower.plot === plot)!;
  const { ink } = TOWER_LOOKS[kind];
  return [
    { shape: 'line', points: [PLOTS[plot], ROAD[distance]].map(onScreen), stroke: ink, strokeWidth: 2 },
    kind === 'cannon' && { shape: 'circle', ...at(ROAD[distance]), radius: 28, fill: ink, alpha: 0.3 },
  ];
}

/** The same four buttons whatever is selected, so that none moves under a finger. */
function buttons(plot: number | null): Control {
  const build = (kind: TowerKind): Control => {
    const [{ zh, en }, { price }] = [TOWER_LOOKS[kind], TOWERS[kind]];
    return {
      control: 'button',
      text: { zh: `${zh} ${price}`, en: `${en} ${price}` },
      op: `${kind} ${plot ?? ''}`.trim(),
    };
  };
  const upgrade: Control = {
    control: 'button',
    text: { zh: '升级', en: 'Upgrade' },
    op: `upgrade ${plot ?? ''}`.trim(),
  };
  return { control: 'row', controls: [build('bow'), build('cannon'), build('frost'), upgrade] };
}

function ending({ lives, wave }: State) {
  return lives > 0
    ? {
        title: { zh: '守住了', en: 'You held' },
        reason: { zh: `${wave} 波过后还剩 ${lives} 条命。`, en: `Lives left after ${wave} waves: ${lives}.` },
      }
    : {
        title: { zh: '失守', en: 'Overrun' },
        reason: { zh: `第 ${wave} 波夺走了最后一条命。`, en: `Wave ${wave} took your last life.` },
      };
}

export function view(state: State, spec: Spec, { legal, hint, selected, isFrame, cue }: ViewContext): Screen {
  const { lives, gold, wave, towers, next } = state;
  const plot = selected === null ? null : Number(selected);
  const towerOn = (own: number | null) => towers.find((tower) => tower.plot === own);
  const [chosen, isOver, { count, hp }] = [towerOn(plot), !isFrame && legal.length === 0, nextWave(state, spec)];
  const [look, number] = [
    CREEP_LOOKS[next],
    `${Math.min(wave + (isOver ? 0 : 1), spec.params.waves)}/${spec.params.waves}`,
  ];
  const counter = (x: number, zh: string, en: string): Shape => ({
    shape: 'label',
    x,
    y: 20,
    text: { zh, en },
    size: 16,
    bold: true,
  });
  return {
    width: WIDTH,
    height: TOP + 6 * CELL * ZOOM,
    shapes: [
      counter(56, `生命 ${lives}`, `Lives ${lives}`),
      counter(WIDTH / 2, `金币 ${gold}`, `Gold ${gold}`),
      counter(WIDTH - 56, `波次 ${number}`, `Wave ${number}`),
      { shape: 'rect', y: TOP, width: WIDTH, height: 6 * CELL * ZOOM, corner: 10, fill: 'well' },
      { shape: 'line', points: BENDS.map(onScreen), stroke: 'wood', strokeWidth: 30 },
      [ROAD[CELL], ROAD[ROAD.length - CELL]].map((place): Shape => ({
        shape: 'label',
        ...at(place),
        text: '→',
        fill: 'black',
      })),
      plot !== null &&
        PLOTS[plot] &&
        !isOver && {
          shape: 'circle',
          key: 'reach',
          ...at(PLOTS[plot]),
          radius: ZOOM * TOWERS[chosen?.kind ?? 'bow'].reach,
          fill: 'accent',
          alpha: 0.12,
        },
      PLOTS.map((_, own) => drawPlot(own, towerOn(own), own === plot || hint?.split(' ')[1] === `${own}`)),
      isFrame && (cue as Shot[]).map((shot) => drawShot(shot, towers)),
      state.creeps.map((creep) => drawCreep(creep, next)),
    ],
    status: isOver
      ? ending(state).reason
      : {
          zh: `这一波：${count} 个${look.zh}，生命约 ${hp}。点一块地来建造。`,
          en: `This wave: ${count} ${look.en}, about ${hp} HP each. Tap a plot to build.`,
        },
    controls: [buttons(plot), { control: 'button', text: describe('wave'), op: 'wave', primary: true }],
    aside: [{ control: 'log', rows: 5 }],
    banner: isOver && ending(state),
    keys: { Enter: 'wave' },
    ...(isFrame && { millis: 60, ease: 'linear' }),
  };
}
