// The keyboard. The game's bindings come first, and only a key that was used is cancelled.
import { isComposing } from './dom.js';

/** @import { Session } from './session.js' */
/** @import { Player } from './player.js' */

const DOUBLE_TAP_MILLIS = 400;

/** Whether the focused element needs the key for itself. */
function belongsToTarget(/** @type {KeyboardEvent} */ { target, key }) {
  if (!(target instanceof Element)) return false;
  if (target.closest('input, textarea, select, .panels, .scroll, dialog')) return true;
  return Boolean(target.closest('button, summary, a')) && (key === ' ' || key === 'Enter');
}

/**
 * @param {Session} session
 * @param {Player} player
 */
export function listenToKeys(session, player) {
  /** @type {Record<string, [keyof typeof session.chrome.tools, () => void]>} */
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
    let used = names.some((name) => name && session.act((page) => page.key(name)));
    const shortcut = shortcuts[key === 'z' && event.shiftKey ? 'y' : key];
    if (!used && shortcut && session.chrome.tools[shortcut[0]] && (!modified || shortcut[0] === 'undo')) {
      shortcut[1]();
      used = true;
    }
    if (used) event.preventDefault();
  });
}
