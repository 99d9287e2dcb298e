// A box for a whole number. It hands over only finished values, and goes back to the one in use when refused.
import { h, isComposing } from './dom.js';
import { failure } from './failure.js';
import { dropTap } from './gestures.js';

/**
 * @param {object} options
 * @param {(value: number) => unknown} options.commit it takes the value by calling `show`, and refuses it by not
 * @param {(error: Error) => void} options.complain
 * @param {boolean} [options.checksRange] false where `commit` has a better message for a value out of range
 */
export function numberBox({ commit, complain, checksRange = true }) {
  // A number input would refuse the full-width digits of a Chinese input method.
  const element = h('input', { type: 'text', role: 'spinbutton', autocomplete: 'off', enterkeyhint: 'done' });
  let [value, min, max] = [0, -Infinity, Infinity];
  let isEdited = false;

  /** @param {string} text */
  function finish(text) {
    isEdited = false;
    const digits = text
      .normalize('NFKC')
      .replace('−', '-')
      .replace(/\s|,(?=\d{3}(,|$))/g, '');
    const typed = /^[+-]?\d+(\.0*)?$/.test(digits) ? Number(digits) : NaN;
    if (!Number.isSafeInteger(typed) || (checksRange && (typed < min || typed > max))) {
      const zh = `请输入 ${min} 到 ${max} 的整数；仍然用 ${value}。`;
      complain(failure(zh, `Enter a whole number from ${min} to ${max}. It is still ${value}.`));
    } else if (typed !== value) commit(typed);
    element.value = String(value);
    // The button that is being pressed was meant for the value that was typed.
    if (typed !== value) dropTap();
  }

  element.addEventListener('input', () => (isEdited = true));
  for (const name of ['change', 'blur']) element.addEventListener(name, () => isEdited && finish(element.value));
  element.addEventListener('keydown', (event) => {
    const step = { Enter: 0, ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (step === undefined || isComposing(event)) return;
    event.preventDefault();
    if (isEdited) finish(element.value);
    else if (value + step >= min && value + step <= max) finish(String(value + step));
  });
  return {
    element,
    get value() {
      return value;
    },
    /**
     * @param {number} now the value in use
     * @param {{ min: number, max: number }} [range]
     */
    show(now, range = { min, max }) {
      [value, min, max] = [now, range.min, range.max];
      Object.assign(element, { ariaValueNow: now, ariaValueMin: min, ariaValueMax: max });
      // A phone's number pad has no minus.
      element.inputMode = min < 0 ? 'text' : 'numeric';
      if (!isEdited) element.value = String(now);
    },
  };
}
