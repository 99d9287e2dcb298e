// What every tap and click passes through: it drops the second half of a double tap, notes where
// the reader acted, and gives the keyboard back to the game.
import { SceneCanvas } from './canvas.js';

/** @import { Session } from './session.js' */

const DOUBLE_TAP_MILLIS = 300;
const DOUBLE_TAP_PIXELS = 24;
const CONTROLS = 'button, summary, a, select, canvas, label.toggle, [type=checkbox]';
const POINTER_EVENTS = /** @type {const} */ (['pointermove', 'pointerup', 'mousedown', 'click']);

/** @type {{ x: number, y: number, meaning: string, ended: number } | undefined} */
let lastTap;
/** Whether the rest of the present tap is to have no effect. */
let isDropped = false;
/** @type {{ element: Element, top: number, bottom: number, left: number } | undefined} */
let lastUsed;

/** The control that the reader last used, and where in the document it is or last was. Nothing after a move on the board. */
export function whereReaderActed() {
  if (lastUsed?.element.getClientRects().length) noteUse(lastUsed.element);
  return lastUsed;
}

/** Stops the tap that is under way from pressing anything, as when it has made a box refuse its text. */
export function dropTap() {
  isDropped = true;
}

/** @param {EventTarget | null} target */
function noteUse(target) {
  if (!(target instanceof Element) || target.closest('#offer, dialog')) return;
  const element = target.closest('.setting, .control, .row') ?? target;
  const { top, bottom, left } = element.getBoundingClientRect();
  const isBoard = target.matches('#board, body');
  lastUsed = isBoard
    ? undefined
    : { element: target, top: top + scrollY, bottom: bottom + scrollY, left: left + scrollX };
}

/** A pointer leaves the focus on what it pressed, where Space would press it again and arrows are lost. */
function returnFocus(/** @type {Element | null} */ used) {
  // After the control's own listener, which may put the focus somewhere better.
  setTimeout(() => {
    const isStillThere = used?.contains(document.activeElement) || document.activeElement === document.body;
    if (isStillThere && !document.querySelector('dialog[open]') && document.hasFocus())
      document.getElementById('board')?.focus({ preventScroll: true });
  });
}

/** @param {Session} session */
export function watchGestures(session) {
  /** What a tap would do here and now. It is empty for what may be tapped fast on purpose. */
  function meaningOf(/** @type {MouseEvent} */ event) {
    const control = event.target instanceof Element ? event.target.closest(CONTROLS) : null;
    if (!control) return '';
    if (control instanceof HTMLElement && 'repeats' in control.dataset) return `repeats ${control.textContent}`;
    const box = control.matches('label') ? control.querySelector('input') : control;
    const state =
      box instanceof HTMLInputElement ? box.checked : (control.ariaExpanded ?? control.closest('details')?.open);
    const action =
      SceneCanvas.regionAt(control, event)?.action ?? control.closest('[data-action]')?.getAttribute('data-action');
    return [session.chrome.revision, action, control.id, control.textContent, state].join(' ');
  }

  /** @param {MouseEvent} event */
  function isEcho(event) {
    if (!lastTap || event.timeStamp - lastTap.ended > DOUBLE_TAP_MILLIS) return false;
    const isNear = Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y) < DOUBLE_TAP_PIXELS;
    return isNear && meaningOf(event) !== lastTap.meaning;
  }

  /** @type {typeof lastTap} */
  let tap;
  let byPointer = false;
  /** @type {<Name extends keyof WindowEventMap>(name: Name, listener: (event: WindowEventMap[Name]) => void) => void} */
  const first = (name, listener) => addEventListener(name, listener, { capture: true });

  first('pointerdown', (event) => {
    byPointer = true;
    tap = { x: event.clientX, y: event.clientY, meaning: meaningOf(event), ended: NaN };
    isDropped = event.pointerType !== 'mouse' && isEcho(event);
    if (isDropped) event.stopPropagation();
  });
  // A mouse has the system's own idea of a double click, which is known only now.
  first('mousedown', (event) => {
    if (event.detail > 1 && isEcho(event)) isDropped = true;
  });
  first('pointerup', (event) => {
    if (isDropped || !tap) return;
    const ending = (lastTap = Object.assign(tap, { ended: event.timeStamp }));
    // The wait for a second tap starts once the first has been handled.
    setTimeout(() => (ending.ended = performance.now()));
    noteUse(event.target);
    if (event.target instanceof HTMLInputElement && event.target.type === 'range') returnFocus(event.target);
  });
  first('click', ({ target }) => {
    const control = target instanceof Element ? target.closest('button, summary, label.toggle, [type=checkbox]') : null;
    // On iOS a button takes no focus, so a box would not hand over its text first.
    const box = document.activeElement;
    if (control && box instanceof HTMLElement && box.matches('[role=spinbutton], .field *')) box.blur();
    if (control && byPointer) returnFocus(control);
  });
  for (const name of POINTER_EVENTS) {
    first(name, (event) => {
      if (!isDropped) return;
      event.stopPropagation();
      if (name === 'mousedown' || name === 'click') event.preventDefault();
      if (name === 'pointerup') SceneCanvas.cancelPress(event.target);
      // A click is the last of a tap's events, where it has one.
      if (name === 'click' || (name === 'pointermove' && event.buttons === 0)) isDropped = false;
    });
  }
  first('change', ({ target }) => byPointer && target instanceof HTMLSelectElement && returnFocus(target));
  first('keydown', ({ target }) => {
    byPointer = isDropped = false;
    noteUse(target);
  });
  first('input', ({ target }) => noteUse(target));
}
