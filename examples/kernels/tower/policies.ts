import { PLOTS, ROAD, TOP_LEVEL, reaches, type State, type TowerKind } from './rules.ts';

const roadSeen = (plot: number) => ROAD.filter((place) => reaches({ plot, kind: 'bow' }, place)).length;
const BEST_FIRST = PLOTS.map((_, plot) => [plot, roadSeen(plot)])
  .sort((a, b) => b[1] - a[1] || a[0] - b[0])
  .map(([plot]) => plot);
const GOOD_PLOTS = 4;

/** Builds these kinds in turn on the plots that see the most road. It upgrades the best before it takes the rest. */
export function planner(kinds: TowerKind[]) {
  return ({ towers }: State, legal: readonly string[]) => {
    const [weakest] = towers.filter(({ level }) => level < TOP_LEVEL).filter(({ kind }) => kind !== 'frost');
    const build = `${kinds[towers.length % kinds.length]} ${BEST_FIRST[towers.length]}`;
    const wish = towers.length >= GOOD_PLOTS && weakest ? `upgrade ${weakest.plot}` : build;
    return legal.includes(wish) ? wish : 'wave';
  };
}
