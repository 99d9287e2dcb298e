// A kernel's generator. Its output is part of every kernel's results, so it can never change.
import { Fault, shown } from './fault.js';

/** @import { Rng } from './kernel.js' */

const RANGE = 4294967296;
const { imul, floor } = Math;

/** MurmurHash3's finaliser. */
function mix(/** @type {number} */ bits) {
  bits = imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

/** Each draw is a keyed hash of its number, so the whole state of a stream is how many it has made. */
export class Stream {
  draws = 0;
  #seed;
  #number;
  /** @type {[number, number] | undefined} */
  #key;

  /**
   * @param {number} seed
   * @param {number} number which of that seed's independent streams
   */
  constructor(seed, number) {
    this.#seed = seed;
    this.#number = number;
    const below = (/** @type {number} */ count) => this.#below(count);
    /** @type {Rng} */
    this.rng = {
      below,
      roll: (sides) => below(sides) + 1,
      pick: (items) => items[below(items.length)],
      shuffle(items) {
        for (let last = items.length - 1; last > 0; last--) {
          const other = below(last + 1);
          [items[last], items[other]] = [items[other], items[last]];
        }
        return items;
      },
    };
  }

  /** Starts another of the seed's streams. */
  switchTo(/** @type {number} */ number) {
    this.#number = number;
    this.#key = undefined;
    this.draws = 0;
    return this.rng;
  }

  #below(/** @type {number} */ count) {
    if (!(count >= 1 && count <= RANGE && count % 1 === 0))
      throw new Fault(
        `rng 需要 1 到 2^32 种可能，实际是 ${shown(count)}`,
        `rng needs a whole number of outcomes from 1 to 2^32, found ${shown(count)}`,
      );
    if (!this.#key) {
      const low = mix((this.#seed + mix(this.#number ^ 0x9e3779b9)) | 0);
      this.#key = [low, mix(this.#number ^ mix(low))];
    }
    return floor(((mix(mix((this.draws++ + this.#key[0]) | 0) ^ this.#key[1]) >>> 0) / RANGE) * count);
  }
}
