// A match-3 level in the book's manner: an object a cell, and a scan of the whole board for every swap tried.
// It has what the campaign's last level uses: runs of three, every special, pity by shuffling, and the `goals` policy.

/** @typedef {{ kind: string, colour: number, layers: number }} Thing */
/** @typedef {{ cells: number[], across: boolean }} Run */
/** @typedef {{ tiles: number[], cracked: number[], made: [number, string][] }} Clear */

const COLOURS = ['red', 'blue', 'yellow', 'green', 'purple', 'orange', 'teal', 'pink'];
/** @type {Record<string, string>} */
const KINDS = { '#': 'hole', '-': 'row', '|': 'column', '*': 'bomb', '@': 'rainbow' };
/** @type {Record<string, number>} */
const WORTH = { rainbow: 40, bomb: 20, row: 15, column: 15 };
const NONE = -1;
const ALL = 16;

/** @param {Thing} thing */
const moves = (thing) => thing.kind !== 'crate' && thing.kind !== 'hole';

/**
 * The score of one game.
 * @param {{ rules: { types: number, pity: { threshold: number } }, params: { moveCount: number }, level: { layout: string[], goals: Record<string, number> } }} spec
 * @param {number} seed
 */
export function plainLevelScore({ rules, params, level: { layout, goals } }, seed) {
  const [rows, cols, symbols] = [layout.length, layout[0].length, [...layout.join('')]];
  const jelly = symbols.map((symbol) => '~456'.includes(symbol));
  /** @type {Thing[]} */
  const board = symbols.map((symbol) =>
    /\d/.test(symbol)
      ? { kind: 'crate', colour: NONE, layers: ((Number(symbol) - 1) % 3) + 1 }
      : { kind: KINDS[symbol] ?? 'tile', colour: NONE, layers: 0 },
  );
  const needed = COLOURS.map((name) => goals[name]);
  let [state, score] = [seed, 0];

  const draw = (/** @type {number} */ choices) => (state = (state * 48271) % 2147483647) % choices;
  const cellsWhere = (/** @type {(thing: Thing) => boolean} */ keep) =>
    [...board.keys()].filter((cell) => keep(board[cell]));

  /** @type {(a: number, b: number) => void} */
  function exchange(a, b) {
    const held = board[a];
    board[a] = board[b];
    board[b] = held;
  }

  /** @type {(runs: Run[], first: number, step: number, length: number) => void} */
  function scanLine(runs, first, step, length) {
    for (let start = 0, end = 1; end <= length; end++) {
      const { colour } = board[first + start * step];
      if (end < length && board[first + end * step].colour === colour) continue;
      if (end - start >= 3 && colour !== NONE) {
        const cells = [];
        for (let place = start; place < end; place++) cells.push(first + place * step);
        runs.push({ cells, across: step === 1 });
      }
      start = end;
    }
  }

  function findRuns() {
    /** @type {Run[]} */
    const runs = [];
    for (let row = 0; row < rows; row++) scanLine(runs, row * cols, 1, cols);
    for (let col = 0; col < cols; col++) scanLine(runs, col, cols, rows);
    return runs;
  }

  /** @type {(centre: number, up: number, aside: number) => number[]} */
  function within(centre, up, aside) {
    const [y, x, cells] = [Math.floor(centre / cols), centre % cols, /** @type {number[]} */ ([])];
    for (let row = Math.max(y - up, 0); row <= Math.min(y + up, rows - 1); row++) {
      for (let col = Math.max(x - aside, 0); col <= Math.min(x + aside, cols - 1); col++) cells.push(row * cols + col);
    }
    return cells;
  }

  /** @type {(cell: number, colour: number) => boolean} */
  function makesThree(cell, colour) {
    board[cell].colour = colour;
    return [within(cell, 0, 2), within(cell, 2, 0)].some((line) =>
      line.some((_, end) => end >= 2 && [0, 1, 2].every((back) => board[line[end - back]].colour === colour)),
    );
  }

  /** @type {(cell: number, kind: string) => number[]} */
  function blast(cell, kind) {
    if (kind === 'row') return within(cell, 0, ALL);
    if (kind === 'column') return within(cell, ALL, 0);
    if (kind === 'bomb') return within(cell, 1, 1);
    if (kind !== 'rainbow') return [];
    const each = COLOURS.map((_, colour) => cellsWhere((thing) => thing.colour === colour));
    return each.reduce((most, cells) => (cells.length > most.length ? cells : most));
  }

  /** @type {(a: number, b: number) => number[]} */
  function combinedBlast(a, b) {
    const [first, second] = [board[a].kind, board[b].kind];
    /** @type {(up: number, aside: number) => number[]} */
    const both = (up, aside) => [...within(a, up, aside), ...within(b, up, aside)];
    if (second === 'rainbow') return first === 'rainbow' ? both(ALL, ALL) : combinedBlast(b, a);
    if (first === 'rainbow') {
      const same = cellsWhere((thing) => thing.colour === board[b].colour);
      return [a, ...same, ...same.flatMap((cell) => (board[cell].kind === 'tile' ? blast(cell, second) : []))];
    }
    if (first === 'tile' || second === 'tile') return [];
    if (first === 'bomb' && second === 'bomb') return both(2, 2);
    const width = first === 'bomb' || second === 'bomb' ? 1 : 0;
    return [...both(width, ALL), ...both(ALL, width)];
  }

  /** @type {(runs: Run[], swapped: number[]) => Clear['made']} */
  function specialsLeft(runs, swapped) {
    /** @type {Clear['made']} */
    const made = [];
    while (runs.length > 0) {
      const shape = runs.splice(0, 1);
      for (const own of shape) {
        const touches = (/** @type {Run} */ run) => run.cells.some((cell) => own.cells.includes(cell));
        shape.push(...runs.filter(touches));
        runs = runs.filter((run) => !touches(run));
      }
      if (shape.length === 1 && shape[0].cells.length === 3) continue;
      const cells = shape.flatMap((run) => run.cells).toSorted((a, b) => a - b);
      const crossing = cells.find((cell, place) => cell === cells[place + 1]);
      let kind = shape[0].across ? 'row' : 'column';
      if (crossing !== undefined) kind = 'bomb';
      if (shape.some((run) => run.cells.length >= 5)) kind = 'rainbow';
      made.push([swapped.find((cell) => cells.includes(cell)) ?? crossing ?? cells[0], kind]);
    }
    return made;
  }

  /** @type {(swapped: number[]) => Clear | undefined} */
  function findClear(swapped) {
    const [runs, combined] = [findRuns(), swapped.length > 0 ? combinedBlast(swapped[0], swapped[1]) : []];
    if (runs.length === 0 && combined.length === 0) return undefined;
    const matched = runs.flatMap((run) => run.cells);
    const hit = new Set([...matched, ...combined]);
    for (const cell of hit) {
      const { kind } = board[cell];
      if (kind !== 'rainbow' || !swapped.includes(cell)) for (const other of blast(cell, kind)) hit.add(other);
    }
    const tiles = [...hit].filter((cell) => moves(board[cell]));
    for (const cell of matched) for (const near of [...within(cell, 0, 1), ...within(cell, 1, 0)]) hit.add(near);
    const cracked = [...hit].filter((cell) => board[cell].kind === 'crate');
    return { tiles, cracked, made: specialsLeft(runs, swapped) };
  }

  /** @param {Clear} clear */
  function worth({ tiles, cracked, made }) {
    let wanted = cracked.length + tiles.filter((cell) => jelly[cell]).length;
    needed.forEach((left, colour) => {
      if (left > 0) wanted += Math.min(left, tiles.filter((cell) => board[cell].colour === colour).length);
    });
    return made.reduce(
      (sum, [, kind]) => sum + WORTH[kind],
      12 * wanted + (score < goals.score ? 4 : 1) * tiles.length,
    );
  }

  function legalSwaps() {
    const swaps = [];
    for (let a = 0; a < board.length; a++) {
      for (const b of [a % cols < cols - 1 ? a + 1 : Infinity, a + cols]) {
        if (b >= board.length || !moves(board[a]) || !moves(board[b])) continue;
        exchange(a, b);
        const clear = findClear([a, b]);
        if (clear) swaps.push({ cells: [a, b], worth: worth(clear) });
        exchange(a, b);
      }
    }
    return swaps;
  }

  /** @param {Clear} clear */
  function carryOut({ tiles, cracked, made }) {
    const gaps = new Set(tiles);
    for (const cell of tiles) {
      jelly[cell] = false;
      if (board[cell].colour !== NONE) needed[board[cell].colour]--;
    }
    for (const cell of cracked) {
      if (--board[cell].layers > 0) continue;
      board[cell].kind = 'tile';
      gaps.add(cell);
    }
    for (const [cell, kind] of made) {
      board[cell] = { kind, colour: kind === 'rainbow' ? NONE : board[cell].colour, layers: 0 };
      gaps.delete(cell);
    }
    for (let col = 0; col < cols; col++) {
      const places = within(col, ALL, 0)
        .filter((cell) => moves(board[cell]))
        .toReversed();
      const kept = places.filter((cell) => !gaps.has(cell)).map((cell) => board[cell]);
      places.forEach(
        (cell, place) => (board[cell] = kept[place] ?? { kind: 'tile', colour: draw(rules.types), layers: 0 }),
      );
    }
  }

  function shuffle() {
    const places = cellsWhere((thing) => thing.kind === 'tile');
    const bag = places.map((cell) => board[cell].colour);
    for (const cell of places) board[cell].colour = NONE;
    for (const cell of places) {
      const drawn = draw(bag.length);
      let step = 0;
      while (step < bag.length && makesThree(cell, bag[(drawn + step) % bag.length])) step++;
      [board[cell].colour] = bag.splice((drawn + step) % bag.length, 1);
    }
  }

  const won = () =>
    score >= goals.score &&
    needed.every((left) => left <= 0) &&
    !jelly.includes(true) &&
    board.every((thing) => thing.kind !== 'crate');

  for (const cell of cellsWhere((thing) => moves(thing) && thing.kind !== 'rainbow')) {
    while (makesThree(cell, draw(rules.types)));
  }
  for (let move = 0; move < params.moveCount && !won(); move++) {
    let swaps = legalSwaps();
    for (
      let fills = 0;
      fills < 64 && (swaps.length < rules.pity.threshold || (fills > 0 && findRuns().length > 0));
      fills++
    ) {
      shuffle();
      swaps = legalSwaps();
    }
    if (swaps.length === 0) continue;
    const { cells } = swaps.reduce((best, swap) => (swap.worth >= best.worth ? swap : best));
    exchange(cells[0], cells[1]);
    for (let depth = 0, clear; depth < 32 && (clear = findClear(depth === 0 ? cells : [])); depth++) {
      score += Math.floor((clear.tiles.length * 10 * (1000 + 250 * depth)) / 1000);
      carryOut(clear);
    }
  }
  return score;
}
