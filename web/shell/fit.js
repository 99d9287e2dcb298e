// Keeps the layout still, and the board on one screen with its status and the controls for the next move.
import { whereReaderActed } from './gestures.js';
import { reducedMotion } from './settings.js';

/** @import { Session } from './session.js' */

/**
 * @param {Session} session
 * @param {{ header: HTMLElement, board: HTMLElement, next: HTMLElement }} parts `next` holds the status and the controls
 * @param {AbortSignal} signal
 */
export function fitToScreen(session, { header, board, next }, signal) {
  const rows = /** @type {HTMLElement[]} */ ([...next.children]);
  let [screen, width] = ['', innerWidth];

  function fit() {
    const { scene } = session.chrome;
    const [before, now] = [screen, `${scene.width} ${scene.height} ${session.narrow}`];
    if (now !== before || innerWidth !== width) for (const row of rows) row.style.minHeight = '';
    [screen, width] = [now, innerWidth];
    // A row keeps the most room that it has needed, so that what is below never jumps up under a finger.
    const [heights, around] = [rows.map((row) => row.offsetHeight), header.offsetHeight + next.offsetHeight];
    for (const [index, row] of rows.entries()) if (heights[index] > 0) row.style.minHeight = `${heights[index]}px`;
    board.style.setProperty('--around', `${around}px`);
    const used = whereReaderActed()?.element;
    // A control that leads to another screen goes with the old one.
    if (
      before &&
      used &&
      used !== followed &&
      !used.closest('.panels, header') &&
      (now !== before || !used.isConnected)
    )
      show(used);
  }

  /** @type {Element | undefined} */
  let followed = whereReaderActed()?.element;
  /** @param {Element} used */
  function show(used) {
    followed = used;
    board.scrollIntoView({ block: 'nearest', behavior: reducedMotion.matches ? 'instant' : 'smooth' });
  }

  session.watch('render', fit, signal);
  addEventListener('resize', fit, { signal });
}
