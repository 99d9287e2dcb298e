import type { Screen, Shape, Some, ViewContext, Words } from 'ashdeck/kernel';
import { MACHINES, embersOnOffer, price, rate, wait, type Spec, type State } from './rules.ts';

const [WIDTH, TOP, ROW] = [340, 104, 50];
const NAMES = [
  { zh: '风箱', en: 'Bellows' },
  { zh: '窑', en: 'Kiln' },
  { zh: '熔炉', en: 'Furnace' },
  { zh: '铸造厂', en: 'Foundry' },
];
const BEACON = { zh: '灯塔', en: 'Beacon' };

const grouped = (gold: number) => `${gold}`.replace(/\B(?=(\d{3})+$)/g, ',');

function clock(seconds: number) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const pair = (value: number) => `${value}`.padStart(2, '0');
  return `${hours > 0 ? `${hours}:${pair(minutes)}` : minutes}:${pair(seconds % 60)}`;
}

export function describe(op: string, state: State): Words {
  if (op === 'reset')
    return { zh: `转生，得 ${embersOnOffer(state)} 点余烬`, en: `Reset for ${embersOnOffer(state)} embers` };
  const name = NAMES[Number(op.split(' ')[1])];
  return name ? { zh: `买${name.zh}`, en: `Buy: ${name.en}` } : { zh: '点亮灯塔', en: 'Light the beacon' };
}

/** A bar for each recent wait, on a logarithmic scale. */
function drawWaits(waits: number[]): Some<Shape> {
  const first = Math.max(0, waits.length - 56);
  return waits.slice(first).map((seconds, place): Shape => {
    const height = Math.min(36, 2 + 4 * Math.log(1 + seconds));
    return {
      shape: 'rect',
      key: first + place,
      x: 2 + 6 * place,
      y: TOP - 10 - height,
      width: 4,
      height,
      corner: 1,
      fill: 'orange',
    };
  });
}

export function view(state: State, spec: Spec, { legal, hint }: ViewContext): Screen {
  const drawOffer = (row: number, op: string, name: Words, cost: number, detail: Words): Shape => {
    const [isOpen, delay] = [legal.includes(op), clock(wait(state, spec, cost))];
    const edge = hint === op ? ({ stroke: 'accent', strokeWidth: 3 } as const) : ({ stroke: 'line' } as const);
    const shapes: Some<Shape> = [
      {
        shape: 'rect',
        x: 2,
        width: WIDTH - 4,
        height: ROW - 6,
        corner: 9,
        fill: 'surface',
        ...edge,
        ...(isOpen && { op }),
      },
      { shape: 'piece', x: 26, y: 22, kind: [3, 1, 5, 4, 2][row], radius: 13 },
      { shape: 'label', x: 50, y: 14, align: 'left', bold: true, text: name },
      { shape: 'label', x: 50, y: 32, align: 'left', size: 12, fill: 'muted', width: 170, text: detail },
      {
        shape: 'label',
        x: WIDTH - 14,
        y: 14,
        align: 'right',
        bold: true,
        fill: 'accent',
        text: { zh: `等 ${delay}`, en: `wait ${delay}` },
      },
      { shape: 'label', x: WIDTH - 14, y: 32, align: 'right', size: 12, fill: 'muted', text: grouped(cost) },
    ];
    return { shape: 'group', key: op, y: TOP + ROW * row, alpha: isOpen ? 1 : 0.4, shapes };
  };
  const drawMachine = ({ yields }: { yields: number }, machine: number) => {
    const [owned, gain] = [state.owned[machine], grouped(rate(state, spec, yields))];
    const detail = { zh: `已有 ${owned} · 每台每秒 +${gain}`, en: `${owned} owned · +${gain} a second each` };
    return drawOffer(machine, `buy ${machine}`, NAMES[machine], price(state, machine), detail);
  };
  const [time, gold, income, { embers }] = [
    clock(state.seconds),
    grouped(state.gold),
    grouped(rate(state, spec)),
    state,
  ];
  const reason = {
    zh: `用时 ${time}，转生了 ${state.resets} 次。还能更快吗？`,
    en: `It took ${time}. Resets: ${state.resets}. Can you be quicker?`,
  };
  return {
    width: WIDTH,
    height: TOP + 5 * ROW,
    shapes: [
      { shape: 'label', x: 2, y: 22, size: 30, bold: true, align: 'left', width: 140, text: time },
      {
        shape: 'label',
        x: WIDTH - 2,
        y: 12,
        align: 'right',
        width: 190,
        text: { zh: `金币 ${gold}`, en: `Gold ${gold}` },
      },
      {
        shape: 'label',
        x: WIDTH - 2,
        y: 32,
        align: 'right',
        size: 13,
        fill: 'muted',
        width: 190,
        text: { zh: `每秒 +${income} · 余烬 ${embers}`, en: `+${income} a second · embers ${embers}` },
      },
      {
        shape: 'line',
        points: [
          [2, TOP - 9],
          [WIDTH - 2, TOP - 9],
        ],
        stroke: 'line',
      },
      drawWaits(state.waits),
      MACHINES.map(drawMachine),
      drawOffer(4, 'beacon', BEACON, spec.params.beacon, { zh: '结束这一局', en: 'Ends the game' }),
    ],
    status: state.isLit
      ? reason
      : {
          zh: '点一台机器来买。橙色的条是每次等了多久。',
          en: 'Tap a machine to buy it. The orange bars are your waits.',
        },
    controls: [{ control: 'button', text: describe('reset', state), op: 'reset' }],
    banner: state.isLit && { title: { zh: '灯塔亮了', en: 'The beacon is lit' }, reason },
    keys: { 1: 'buy 0', 2: 'buy 1', 3: 'buy 2', 4: 'buy 3' },
  };
}
