// Match-3 by the book's algorithm: plain arrays, and a scan of the whole board for every swap tried.
// The default rules throughout: five colours, runs of three, the `max` policy, pity on.

/**
 * The score of one game.
 * @param {number} seed
 * @param {number} side
 */
export function plainScore(seed, side) {
  let state = seed;
  const draw = () => (state = (state * 48271) % 2147483647) % 5;
  /** @type {number[]} */
  const board = [];

  function fill() {
    for (let cell = 0; cell < side * side; cell++) {
      const repeats = (/** @type {number} */ step) =>
        board[cell] === board[cell - step] && board[cell] === board[cell - 2 * step];
      do board[cell] = draw();
      while ((cell % side >= 2 && repeats(1)) || (cell >= 2 * side && repeats(side)));
    }
  }

  function findRuns() {
    // oxlint-disable-next-line no-new-array
    const marks = new Array(side * side).fill(false);
    for (let line = 0; line < side; line++) {
      markLine(marks, line * side, 1);
      markLine(marks, line, side);
    }
    const cells = [];
    for (let cell = 0; cell < marks.length; cell++) if (marks[cell]) cells.push(cell);
    return cells;
  }

  /** @type {(marks: boolean[], first: number, step: number) => void} */
  function markLine(marks, first, step) {
    for (let start = 0, end = 1; end <= side; end++) {
      if (end < side && board[first + end * step] === board[first + start * step]) continue;
      if (end - start >= 3) for (let place = start; place < end; place++) marks[first + place * step] = true;
      start = end;
    }
  }

  /** @type {(a: number, b: number) => void} */
  function exchange(a, b) {
    const held = board[a];
    board[a] = board[b];
    board[b] = held;
  }

  function bestSwap() {
    let best;
    let most = 0;
    for (let a = 0; a < side * side; a++) {
      for (const b of [a % side < side - 1 ? a + 1 : -1, a + side]) {
        if (b < 0 || b >= side * side) continue;
        exchange(a, b);
        const size = findRuns().length;
        exchange(a, b);
        if (size > most) [best, most] = [[a, b], size];
      }
    }
    return best;
  }

  /** @param {Set<number>} cleared */
  function collapse(cleared) {
    for (let col = 0; col < side; col++) {
      let gap = side - 1;
      for (let row = side - 1; row >= 0; row--) {
        if (!cleared.has(row * side + col)) board[gap-- * side + col] = board[row * side + col];
      }
      for (; gap >= 0; gap--) board[gap * side + col] = draw();
    }
  }

  fill();
  let score = 0;
  for (let move = 0; move < 24 && score < 3000; move++) {
    let swap = bestSwap();
    for (let fills = 0; !swap && fills < 64; fills++) {
      fill();
      swap = bestSwap();
    }
    if (!swap) continue;
    exchange(swap[0], swap[1]);
    for (let depth = 0; depth < 32; depth++) {
      const cleared = new Set(findRuns());
      if (cleared.size === 0) break;
      score += Math.floor((cleared.size * 10 * (1000 + 250 * depth)) / 1000);
      collapse(cleared);
    }
  }
  return score;
}
