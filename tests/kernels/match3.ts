// The book's match-3, with the book's own generator in its state.
import { defineGame } from 'ashdeck/kernel';

const SIDE = 7;

function draw(state, spec) {
  state.generator = (state.generator * 48271) % 2147483647;
  return state.generator % spec.rules.types;
}

function deal(state, spec) {
  const { board } = state;
  for (let cell = 0; cell < SIDE ** 2; cell++) {
    const repeats = (step: number) => board[cell] === board[cell - step] && board[cell] === board[cell - 2 * step];
    do board[cell] = draw(state, spec);
    while ((cell % SIDE >= 2 && repeats(1)) || (cell >= 2 * SIDE && repeats(SIDE)));
  }
}

function runs(board: number[]) {
  const found = new Set<number>();
  for (let cell = 0; cell < board.length; cell++)
    for (const step of cell % SIDE < SIDE - 2 ? [1, SIDE] : [SIDE])
      if (board[cell] === board[cell + step] && board[cell] === board[cell + 2 * step])
        found
          .add(cell)
          .add(cell + step)
          .add(cell + 2 * step);
  return found;
}

function swapped(board: number[], op: string) {
  const [, a, b] = op.split(' ').map(Number);
  return board.with(a, board[b]).with(b, board[a]);
}

function swaps(board: number[]) {
  const pairs = board.flatMap((_, a) => [a % SIDE < SIDE - 1 ? a + 1 : Infinity, a + SIDE].map((b) => [a, b]));
  const ops = pairs.filter(([, b]) => b < board.length).map(([a, b]) => `swap ${a} ${b}`);
  return ops.filter((op) => runs(swapped(board, op)).size > 0);
}

const isOver = (state, spec) => state.chains.length >= spec.params.moveCount || state.score >= spec.params.targetScore;

function pity(state, spec) {
  while (!isOver(state, spec) && swaps(state.board).length === 0) deal(state, spec);
  return state;
}

export default defineGame({
  id: 'match3',
  seed: 70701,
  fields: {
    'rules.types': { default: 5, min: 4, max: 8 },
    'params.moveCount': { default: 24, min: 1, max: 30 },
    'params.targetScore': { default: 3000, min: 1, max: 9999 },
  },
  start(spec) {
    const state = { generator: spec.seed, board: [], score: 0, cleared: 0, chains: [] };
    deal(state, spec);
    return pity(state, spec);
  },
  legal: (state, spec) => (isOver(state, spec) ? [] : swaps(state.board)),
  apply(state, op, spec) {
    const board = (state.board = swapped(state.board, op));
    let depth = 0;
    for (let cleared; depth < 32 && (cleared = runs(board)).size > 0; depth++) {
      state.score += Math.floor((cleared.size * 10 * (1000 + 250 * depth)) / 1000);
      state.cleared += cleared.size;
      for (let col = 0; col < SIDE; col++) {
        let gap = SIDE - 1;
        for (let row = SIDE - 1; row >= 0; row--)
          if (!cleared.has(row * SIDE + col)) board[gap-- * SIDE + col] = board[row * SIDE + col];
        for (; gap >= 0; gap--) board[gap * SIDE + col] = draw(state, spec);
      }
    }
    state.chains.push(depth);
    pity(state, spec);
  },
  policies: {
    max(state, legal) {
      const sizes = legal.map((op) => runs(swapped(state.board, op)).size);
      return legal[sizes.indexOf(Math.max(...sizes))];
    },
  },
  metrics: { score: (state) => state.score, won: (state, spec) => state.score >= spec.params.targetScore },
  digest: ({ board, chains, cleared, score }, { params }) => ({
    block: Math.max(0, ...chains),
    cardCount: board.length,
    dealt: cleared,
    enemyHp: Math.max(0, params.targetScore - score),
    energy: params.moveCount - chains.length,
    hand: chains.map(String),
  }),
});
