// The values of a knob, as texts in the manner of the printed one.

/** @import { ProseContent } from '../shell/types.js' */

/** A drag of about this length covers the whole range. */
const SPAN_PIXELS = 220;
const MOST_PIXELS_A_STEP = 28;

/** The number in some text, however it was typed. */
function numberIn(/** @type {string | null} */ text) {
  const digits = (text ?? '')
    .normalize('NFKC')
    .replace('−', '-')
    .replace(/[\s%‰]|,(?=\d{3})/g, '');
  return /^[+-]?(\d+\.?\d*|\.\d+)$/.test(digits) ? Number(digits) : NaN;
}

function placesIn(/** @type {string | null} */ text) {
  return /\.(\d+)/.exec(text ?? '')?.[1].length ?? 0;
}

export class Dial {
  /** @type {string[] | undefined} A flag's or a choice's. */
  words;
  min = NaN;
  max = NaN;
  #printed;
  #places;
  #step;

  /**
   * @param {Element} knob
   * @param {string} printed
   */
  constructor(knob, printed) {
    const [min, max, step] = ['min', 'max', 'step'].map((name) => knob.getAttribute(name));
    this.#printed = printed;
    this.#places = Math.max(placesIn(printed), placesIn(step));
    this.#step = numberIn(step) || 10 ** -this.#places;
    [this.min, this.max] = [numberIn(min), numberIn(max)];
    const flag = [knob.getAttribute('on'), knob.getAttribute('off')].filter((word) => word !== null);
    if (flag.length === 2) this.words = flag;
  }

  get isNumeric() {
    return !this.words && !Number.isNaN(numberIn(this.#printed));
  }

  /** Whether it can be turned without asking the kernel what values the field has. */
  get isKnown() {
    return Boolean(this.words) || (this.isNumeric && this.min <= this.max);
  }

  /** @param {ProseContent | null} content */
  learn(content) {
    if (content?.kind === 'options') this.words = content.words;
    if (content?.kind === 'range') [this.min, this.max] = [content.min, content.max];
  }

  /** The longest text that it is likely to show. */
  get room() {
    const ends = [this.min, this.max].filter((end) => Math.abs(end) < 1e5).map((end) => this.#write(end));
    return [this.#printed, ...(this.words ?? ends)].sort((a, b) => b.length - a.length)[0];
  }

  /** @param {number} value */
  #write(value) {
    const [digits, suffix] = [this.#places, /\s*[%‰]$/.exec(this.#printed)?.[0] ?? ''];
    const format = {
      useGrouping: this.#printed.includes(','),
      minimumFractionDigits: digits,
      maximumFractionDigits: digits,
    };
    return (value || 0).toLocaleString('en', format) + suffix;
  }

  /** @param {string} text */
  numberOf(text) {
    return numberIn(text);
  }

  /** What was typed as one of its texts; nothing if it is not one of its values. */
  typed(/** @type {string} */ text) {
    const value = numberIn(text);
    const isValue = value >= this.min && value <= this.max && Number(value.toFixed(this.#places)) === value;
    return isValue ? this.#write(value) : undefined;
  }

  /**
   * The text some steps on from `text`. Words go round; numbers stop at the ends.
   * @param {string} text
   * @param {number} steps
   */
  turned(text, steps) {
    const { words } = this;
    if (words)
      return words.at((words.indexOf(text) + Math.sign(steps) * Math.min(Math.abs(steps), 1e6)) % words.length) ?? text;
    const turned = this.#write(Math.max(this.min, Math.min(this.max, numberIn(text) + steps * this.#step)));
    return numberIn(turned) === numberIn(this.#printed) ? this.#printed : turned;
  }

  /** The steps that a drag of this length makes. A huge range is crossed at a pace that suits the printed value. */
  stepsIn(/** @type {number} */ pixels) {
    const span = Math.min(this.max - this.min, Math.max(100 * this.#step, 4 * Math.abs(numberIn(this.#printed))));
    return Math.round(pixels * Math.max(1 / MOST_PIXELS_A_STEP, this.words ? 0 : span / this.#step / SPAN_PIXELS));
  }
}
