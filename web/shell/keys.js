// The keyboard. The game's bindings come first, and only a key that was used is cancelled.
import { isComposing } from './dom.js';

/** @import { Session } from './session.js' */
/** @import { Player } from './player.js' */

const DOUBLE_TAP_MILLIS = 400;

/** Whether the focused element needs the key for itself. */
function belongsToTarget(/** @type {KeyboardEvent} */ { target, key }) {
  if (!(target instanceof Element)) return false;
  const presses = key === ' ' || key === 'Enter';
  if (target.matches('button, summary, a, [type=checkbox]') && !target.closest('dialog')) return presses;
  if (target.matches('[type=range], .scroll:focus-visible')) return /^(Arrow|Page|Home|End)/.test(key);
  return Boolean(target.closest('input, textarea, select, dialog'));
}

/**
 * @param {Session} session
 * @param {Player} player
 */
export function listenToKeys(session, player) {
  /** @type {Record<string, [keyof typeof session.chrome.tools, () => void] | undefined>} */
  const shortcuts = {
    z: ['undo', () => player.undo()],
    y: ['undo', () => player.redo()],
    h: ['hint', () => player.hint()],
    r: ['restart', () => player.restart()],
  };
  let lastShift = -Infinity;
  addEventListener('keydown', (event) => {
    const doubleShift = event.key === 'Shift' && !event.repeat && event.timeStamp - lastShift < DOUBLE_TAP_MILLIS;
    lastShift = event.key === 'Shift' && !doubleShift ? event.timeStamp : -Infinity;
    if (event.altKey || isComposing(event) || belongsToTarget(event)) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const modified = event.ctrlKey || event.metaKey;
    const names = modified ? [] : [doubleShift && 'Shift Shift', event.shiftKey && `Shift+${key}`, key];
    if (names.some((name) => name && session.send({ kind: 'key', key: name }))) return event.preventDefault();
    // Where there is a command line, letters are words and not shortcuts.
    const prompt = document.querySelector('.prompt input:enabled');
    if (prompt instanceof HTMLElement && prompt.offsetParent && !modified && /^\S$/u.test(key)) return prompt.focus();
    const [tool, use] = shortcuts[key === 'z' && event.shiftKey ? 'y' : key] ?? [];
    if (!tool || !session.chrome.tools[tool] || (modified && tool !== 'undo')) return;
    use?.();
    event.preventDefault();
  });
}
