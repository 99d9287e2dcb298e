// Grainfall's base physics and a breadth-first solver, written the plain way: arrays of symbols and string keys.

/** @typedef {string[][]} Grid */

/** @param {Grid} grid */
const clockwise = (grid) => grid.map((row, r) => row.map((_, c) => grid[grid.length - 1 - c][r]));

/** @param {string} cell */
const isSand = (cell) => cell === 'r' || cell === 'g' || cell === 'b' || cell === 'y';

/** @param {string} cell */
const isPiece = (cell) => isSand(cell) || cell === 'o';

/**
 * Settles the grid in place. False if a grain met a spike.
 * @param {Grid} grid
 */
function settle(grid) {
  const side = grid.length;
  /** @type {(r: number, c: number) => string} */
  const at = (r, c) => (r < side && c >= 0 && c < side ? grid[r][c] : '#');
  /** @type {(piece: string, cell: string) => boolean} */
  const isOpen = (piece, cell) => cell === '.' || (isSand(piece) && (cell === 'x' || cell === piece.toUpperCase()));
  for (;;) {
    /** @type {number[][]} */
    const wishes = [];
    for (let r = 0; r < side; r++) {
      for (let c = 0; c < side; c++) {
        const piece = grid[r][c];
        if (!isPiece(piece)) continue;
        let lowest = r;
        while (isPiece(at(lowest + 1, c))) lowest++;
        if (isOpen(grid[lowest][c], at(lowest + 1, c))) {
          if (lowest === r) wishes.push([r, c, c]);
        } else if (isSand(piece)) {
          const left = at(r, c - 1) === '.' && isOpen(piece, at(r + 1, c - 1));
          const right = at(r, c + 1) === '.' && isOpen(piece, at(r + 1, c + 1));
          if (left !== right) wishes.push([r, c, left ? c - 1 : c + 1]);
        }
      }
    }
    const moves = wishes.filter(
      (own) => !wishes.some((other) => other !== own && other[0] === own[0] && other[2] === own[2]),
    );
    if (moves.length === 0) return true;
    for (const [r, c, to] of moves) {
      if (grid[r + 1][to] === 'x') return false;
      if (grid[r + 1][to] === '.') grid[r + 1][to] = grid[r][c];
      grid[r][c] = '.';
    }
  }
}

/**
 * Searches until the first win or the limit. The board must have no symmetry, since a position is its picture.
 * @param {string[]} rows
 * @param {number} limit
 */
export function search(rows, limit) {
  const queue = [rows.map((row) => row.split(''))];
  const key = (/** @type {Grid} */ grid) => grid.map((row) => row.join('')).join('');
  settle(queue[0]);
  const seen = new Set([key(queue[0])]);
  let [expanded, won] = [0, false];
  while (!won && expanded < Math.min(limit, queue.length)) {
    const right = clockwise(queue[expanded++]);
    const flipped = clockwise(right);
    for (const grid of [right, clockwise(flipped), flipped]) {
      if (!settle(grid)) continue;
      const picture = key(grid);
      if (!/[rgby]/.test(picture)) won = true;
      else if (!seen.has(picture)) {
        seen.add(picture);
        queue.push(grid);
      }
    }
  }
  return { expanded, found: queue.length };
}
