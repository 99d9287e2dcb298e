// The playthrough's log as real text. Lines are only added and removed, so each is announced once.
import { h } from './dom.js';

/** @import { LogLine } from './types.js' */

/**
 * @param {string} label
 * @param {boolean} announced whether screen readers speak new lines
 */
export function createLog(label, announced) {
  const element = h('div', {
    class: 'log scroll',
    role: 'log',
    'aria-live': announced ? 'polite' : 'off',
    'aria-label': label,
    tabindex: 0,
  });
  /** @type {string[]} */
  let shown = [];

  /** @param {LogLine[]} lines */
  function update(lines) {
    const keys = lines.map(({ step, event, words }) => `${step} ${event} ${words}`);
    // The oldest lines fall off the front of a long log.
    const dropped = Math.max(0, shown.indexOf(keys[0]));
    let kept = 0;
    while (kept < keys.length && shown[dropped + kept] === keys[kept]) kept++;
    if (kept === keys.length && kept === shown.length) return;
    for (const [index, line] of Array.from(element.children).entries()) {
      if (index < dropped || index >= dropped + kept) line.remove();
    }
    for (const [index, { step, event, words }] of lines.slice(kept).entries()) {
      const line = h('p', { 'data-step': step, 'data-event': event }, words);
      line.style.animationDelay = `${Math.min(index, 6) * 90}ms`;
      element.append(line);
    }
    shown = keys;
    queueMicrotask(() => element.scrollTo(0, element.scrollHeight));
  }
  return { element, update };
}
