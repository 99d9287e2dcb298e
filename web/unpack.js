// Reads the payload that src/site/payload.rs writes: base 91, then LZMA.

/** @param {string} text */
function fromBase91(text) {
  const bytes = new Uint8Array(text.length);
  const digit = (/** @type {number} */ code) => code - (code > 60 ? 36 : 35);
  for (let place = 0, size = 0, bits = 0, count = 0; place < text.length; place += 2) {
    bits |= (digit(text.charCodeAt(place)) + 91 * digit(text.charCodeAt(place + 1))) << count;
    for (count += 13; count >= 8; count -= 8, bits >>= 8) bytes[size++] = bits;
  }
  return bytes;
}

// Where each of LZMA's adaptive models starts in the one table of probabilities.
const IS_MATCH = 0;
const IS_REPEAT = 12;
const IS_OLDER = 24;
const IS_THIRD = 36;
const IS_FOURTH = 48;
const IS_LONG = 60;
const SLOTS = 72;
const NEAR_BITS = 328;
const LOW_BITS = 456;
const LENGTHS = 472;
const REPEAT_LENGTHS = 746;
const LITERALS = 1020;

/**
 * Decodes a `.lzma` stream with lc = 4, lp = 0 and pb = 0.
 * @param {Uint8Array} input
 */
function fromLzma(input) {
  const header = new DataView(input.buffer);
  const output = new Uint8Array(header.getUint32(5, true));
  const odds = new Uint16Array(LITERALS + 16 * 768).fill(1024);
  // The range, the code and the place in the input. A typed array keeps them from being boxed.
  const coder = Uint32Array.of(0xffffffff, header.getUint32(14), 18);

  const refill = () => {
    coder[0] <<= 8;
    coder[1] = (coder[1] << 8) | input[coder[2]++];
  };
  const bit = (/** @type {number} */ model) => {
    if (coder[0] >>> 24 === 0) refill();
    const chance = odds[model];
    const bound = Math.imul(coder[0] >>> 11, chance);
    if (coder[1] < bound >>> 0) {
      coder[0] = bound;
      odds[model] = chance + ((2048 - chance) >> 5);
      return 0;
    }
    coder[0] -= bound;
    coder[1] -= bound;
    odds[model] = chance - (chance >> 5);
    return 1;
  };
  const tree = (/** @type {number} */ model, /** @type {number} */ bits) => {
    let node = 1;
    while (node >> bits === 0) node = 2 * node + bit(model + node);
    return node - (1 << bits);
  };
  const reversedTree = (/** @type {number} */ model, /** @type {number} */ bits) => {
    let value = 0;
    for (let place = 0, node = 1; place < bits; place++) {
      node = 2 * node + bit(model + node);
      value |= (node & 1) << place;
    }
    return value;
  };
  const length = (/** @type {number} */ model) => {
    if (!bit(model)) return 2 + tree(model + 2, 3);
    return bit(model + 1) ? 18 + tree(model + 18, 8) : 10 + tree(model + 10, 3);
  };
  const distance = (/** @type {number} */ count) => {
    const slot = tree(SLOTS + 64 * Math.min(count - 2, 3), 6);
    if (slot < 4) return slot;
    const bits = (slot >> 1) - 1;
    let value = (2 | (slot & 1)) << bits;
    if (slot < 14) return value + reversedTree(NEAR_BITS + value - slot, bits);
    for (let place = bits - 1; place >= 4; place--) {
      if (coder[0] >>> 24 === 0) refill();
      coder[0] >>>= 1;
      if (coder[1] < coder[0]) continue;
      coder[1] -= coder[0];
      value += 1 << place;
    }
    return value + reversedTree(LOW_BITS, 4);
  };
  // After a match, a literal is coded against the byte that the match would have gone on with.
  const literal = (/** @type {number} */ before, /** @type {number} */ guess, /** @type {number} */ agreeing) => {
    const model = LITERALS + 768 * (before >> 4);
    let node = 1;
    while (node < 256) {
      const guessed = (guess <<= 1) & agreeing;
      node = 2 * node + bit(model + agreeing + guessed + node);
      agreeing &= node & 1 ? guessed : ~guessed;
    }
    return node;
  };

  const recent = new Int32Array(4);
  for (let size = 0, state = 0; size < output.length;) {
    if (!bit(IS_MATCH + state)) {
      output[size] = literal(size && output[size - 1], size && output[size - recent[0] - 1], state < 7 ? 0 : 256);
      size++;
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
      continue;
    }
    const isRepeat = bit(IS_REPEAT + state);
    let age = 3;
    if (isRepeat) age = bit(IS_OLDER + state) && 1 + (bit(IS_THIRD + state) && 1 + bit(IS_FOURTH + state));
    let count = age === 0 && !bit(IS_LONG + state) ? 1 : length(isRepeat ? REPEAT_LENGTHS : LENGTHS);
    const back = isRepeat ? recent[age] : distance(count);
    for (; age > 0; age--) recent[age] = recent[age - 1];
    recent[0] = back;
    state = state < 7 ? 7 + isRepeat + Number(count === 1) : 10 + isRepeat;
    for (; count > 0; count--, size++) output[size] = output[size - back - 1];
  }
  return output;
}

/** @param {string} payload */
export function unpack(payload) {
  const bytes = fromLzma(fromBase91(payload));
  const end = 4 + new DataView(bytes.buffer).getUint32(0, true);
  return { script: new TextDecoder().decode(bytes.subarray(4, end)), wasm: bytes.subarray(end) };
}
