/** @import { Session } from '../session.js' */

/**
 * Calls `update` whenever `key` has changed while the panel is open, so a closed one costs nothing.
 * @param {Session} session
 * @param {HTMLElement} panel
 * @param {() => unknown} key
 * @param {() => void} update
 * @param {AbortSignal} signal
 */
export function whileShown(session, panel, key, update, signal) {
  /** @type {unknown} */
  let last = NaN;
  const check = () => {
    if (panel.parentElement?.hidden !== false || last === key()) return;
    last = key();
    update();
  };
  session.watch('render', check, signal);
}
