// The board: its canvas, and the animation loop, which runs only while something moves.
import { SceneCanvas } from './canvas.js';

/** @import { Session } from './session.js' */

/** @param {Session} session */
export function createBoard(session) {
  const canvas = new SceneCanvas(session);
  const { element } = canvas;
  element.id = 'board';
  element.tabIndex = 0;
  element.setAttribute('role', 'application');

  /** @type {number | undefined} */
  let lastFrame;
  const frame = (/** @type {number} */ now) => {
    const elapsed = Math.max(0, now - (lastFrame ?? now));
    lastFrame = now;
    try {
      session.guard((page) => (page.advance(elapsed) ? session.refresh() : canvas.paint()));
    } finally {
      if (session.page.isMoving()) requestAnimationFrame(frame);
      else lastFrame = undefined;
    }
  };

  session.watch('render', () => {
    canvas.describe(session.chrome.scene);
    element.style.cursor = session.chrome.hovering ? 'pointer' : '';
  });
  session.watch('paint', () => {
    canvas.paint();
    if (lastFrame !== undefined || !session.page.isMoving()) return;
    lastFrame = performance.now();
    requestAnimationFrame(frame);
  });
  return canvas;
}
