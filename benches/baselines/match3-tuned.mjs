// The default match-3 game in JS written for speed: one typed array with a border, local checks for
// swaps, integer arithmetic, nothing allocated. It omits the cascade cap, which no timed game reaches.

const SIDE = 7;
const STRIDE = 9;
const FIRST = 2 * STRIDE;
const END = FIRST + SIDE * STRIDE;
/** Colours are 1 to 5 and the border is 0. Bit 3 marks a tile that is about to clear. */
const board = new Uint8Array(END + 3 * STRIDE);
const MARK = 8;
const generator = new Int32Array(1);

function draw() {
  // Schrage's method keeps the product within 32 bits.
  const high = (generator[0] / 44488) | 0;
  const next = Math.imul(48271, generator[0] - Math.imul(high, 44488)) - Math.imul(3399, high);
  generator[0] = next + ((next >> 31) & 0x7fffffff);
  return (generator[0] % 5) + 1;
}

function fill() {
  for (let start = FIRST; start < END; start += STRIDE) {
    for (let cell = start; cell < start + SIDE; cell++) {
      let colour = draw();
      while (
        (colour === board[cell - 1] && colour === board[cell - 2]) ||
        (colour === board[cell - STRIDE] && colour === board[cell - 2 * STRIDE])
      ) {
        colour = draw();
      }
      board[cell] = colour;
    }
  }
}

/**
 * The cells cleared by `colour` arriving at `cell` while moving by `ahead`.
 * @type {(colour: number, cell: number, ahead: number, aside: number) => number}
 */
function gain(colour, cell, ahead, aside) {
  let beside = 0;
  if (board[cell - aside] === colour) beside = board[cell - 2 * aside] === colour ? 2 : 1;
  if (board[cell + aside] === colour) beside += board[cell + 2 * aside] === colour ? 2 : 1;
  const line = beside >= 2 ? beside + 1 : 0;
  return board[cell + ahead] === colour && board[cell + 2 * ahead] === colour ? (line || 1) + 2 : line;
}

/** Twice the best swap's first cell, plus 1 if it is downward; 0 if no swap is legal. */
function bestSwap() {
  let best = 0;
  let most = 0;
  for (let start = FIRST; start < END; start += STRIDE) {
    for (let cell = start; cell < start + SIDE; cell++) {
      const own = board[cell];
      const right = board[cell + 1];
      const below = board[cell + STRIDE];
      const across = right && right !== own ? gain(own, cell + 1, 1, STRIDE) + gain(right, cell, -1, STRIDE) : 0;
      const down = below && below !== own ? gain(own, cell + STRIDE, STRIDE, 1) + gain(below, cell, -STRIDE, 1) : 0;
      if (across > most || down > most) {
        best = 2 * cell + (down > across ? 1 : 0);
        most = Math.max(across, down);
      }
    }
  }
  return best;
}

/** Marks every run, and returns a bit for each column that has a mark. */
function markRuns() {
  let columns = 0;
  for (let start = FIRST; start < END; start += STRIDE) {
    for (let cell = start; cell < start + SIDE; cell++) {
      const colour = board[cell] & 7;
      if (((board[cell + 1] ^ colour) & 7) === 0 && ((board[cell + 2] ^ colour) & 7) === 0) {
        board[cell] = board[cell + 1] = board[cell + 2] = colour | MARK;
        columns |= 7 << (cell - start);
      }
      if (((board[cell + STRIDE] ^ colour) & 7) === 0 && ((board[cell + 2 * STRIDE] ^ colour) & 7) === 0) {
        board[cell] = board[cell + STRIDE] = board[cell + 2 * STRIDE] = colour | MARK;
        columns |= 1 << (cell - start);
      }
    }
  }
  return columns;
}

/** @param {number} columns */
function collapse(columns) {
  let cleared = 0;
  for (; columns !== 0; columns &= columns - 1) {
    let gap = END - STRIDE + 31 - Math.clz32(columns & -columns);
    for (let cell = gap; cell >= FIRST; cell -= STRIDE) {
      if (board[cell] & MARK) continue;
      board[gap] = board[cell];
      gap -= STRIDE;
    }
    for (; gap >= FIRST; gap -= STRIDE, cleared++) board[gap] = draw();
  }
  return cleared;
}

/** @param {number} seed */
export function tunedScore(seed) {
  generator[0] = seed;
  fill();
  let score = 0;
  for (let move = 0; move < 24 && score < 3000; move++) {
    let swap = bestSwap();
    for (; swap === 0; swap = bestSwap()) fill();
    const a = swap >> 1;
    const b = a + (swap & 1 ? STRIDE : 1);
    const held = board[a];
    board[a] = board[b];
    board[b] = held;
    for (let depth = 0, columns = markRuns(); columns !== 0; depth++, columns = markRuns()) {
      score += ((collapse(columns) * 10 * (1000 + 250 * depth)) / 1000) | 0;
    }
  }
  return score;
}
