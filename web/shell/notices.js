// The status line, and the messages that appear where the reader acted. None of them moves the layout.
import { button, h, setText } from './dom.js';
import { whereReaderActed } from './gestures.js';
import { t } from './settings.js';

/** @import { Session } from './session.js' */
/** @import { Player } from './player.js' */

/** A control further than this from the status line gets its message beside it. */
const NEAR_PIXELS = 240;
const GAP_PIXELS = 6;

/**
 * Floats `element` under a place in the document, or over it if the window has no room below.
 * @param {HTMLElement} element
 * @param {{ top: number, bottom: number, left: number }} place
 */
function floatBeside(element, { top, bottom, left }) {
  const needed = element.offsetHeight + GAP_PIXELS;
  const fitsBelow = bottom + needed <= scrollY + innerHeight || top > scrollY + innerHeight;
  element.style.top = `${fitsBelow ? bottom + GAP_PIXELS : top - needed}px`;
  element.style.left = `${Math.max(0, Math.min(left, innerWidth - element.offsetWidth - GAP_PIXELS))}px`;
}

/** @param {Element | null} element */
function placeOf(element) {
  const { top = 0, bottom = 0, left = 0 } = element?.getBoundingClientRect() ?? {};
  return { top: top + scrollY, bottom: bottom + scrollY, left: left + scrollX };
}

/**
 * The way back from an act that replaced work, or the way out of long work.
 * @param {Session} session
 * @param {AbortSignal} signal
 */
function createOffer(session, signal) {
  const words = h('span', { role: 'status' });
  const take = button('', () => (session.working ? session.working.cancel() : session.send({ kind: 'putBack' })), {
    id: 'take-offer',
    class: 'primary',
  });
  const dismiss = button('×', () => session.send({ kind: 'dismissOffer' }), { 'aria-label': t('关闭', 'Dismiss') });
  const element = h('div', { id: 'offer', class: 'floating', hidden: true }, words, take, dismiss);
  let shownFor = '';
  const show = () => {
    const { working, chrome } = session;
    const notice = working?.notice ?? chrome.offer?.notice ?? '';
    const resumes = !working && chrome.offer?.resumes;
    element.hidden = !notice;
    dismiss.hidden = Boolean(working);
    setText(words, notice);
    setText(take, working ? t('取消', 'Cancel') : resumes ? t('继续', 'Resume') : t('撤销', 'Undo'));
    const occasion = `${notice} ${session.specText}`;
    if (notice && occasion !== shownFor)
      queueMicrotask(() => floatBeside(element, resumes ? overHeader() : besideAct()));
    shownFor = occasion;
  };
  const overHeader = () => ({ ...placeOf(document.querySelector('header')), bottom: 0 });
  // The controls for the next move stay clear.
  const besideAct = () => {
    const used = whereReaderActed();
    const isInPanel =
      used && (used.element.closest('.side') || used.top > placeOf(document.querySelector('.play')).bottom);
    return isInPanel ? used : placeOf(document.querySelector('.tools > .row'));
  };
  session.watch('render', show, signal);
  return element;
}

/**
 * @param {Session} session
 * @param {Player} player
 * @param {AbortSignal} signal
 * @returns {{ words: HTMLElement, floats: HTMLElement }} the line under the board, and what lies over the page
 */
export function createNotices(session, player, signal) {
  const [status, notice] = [h('p', { id: 'status', role: 'status' }), h('p', { id: 'notice', role: 'alert' })];
  const words = h('div', { class: 'words' }, notice, status);
  const floats = h('div', { class: 'floats' }, createOffer(session, signal));

  function dock() {
    notice.className = '';
    if (notice.parentElement !== words) words.prepend(notice);
  }

  function placeNotice() {
    const [used, line] = [whereReaderActed(), placeOf(words)];
    const isInView = line.top >= scrollY && line.bottom <= scrollY + innerHeight;
    if (!used || (isInView && Math.abs(used.top - line.top) < NEAR_PIXELS)) return dock();
    notice.className = 'floating';
    floats.append(notice);
    floatBeside(notice, used);
  }

  const render = () => {
    const { chrome, message } = session;
    const text = message || (chrome.notice ?? '');
    setText(status, chrome.status);
    status.classList.toggle('thinking', player.thinking || chrome.awaitsBot);
    setText(notice, text);
    if (!text) dock();
    else if (isFresh || text !== shown) placeNotice();
    [shown, isFresh] = [text, isFresh && !text];
  };
  let [shown, isFresh] = ['', false];
  // The same message may answer another act, somewhere else.
  for (const name of ['pointerdown', 'keydown']) addEventListener(name, () => (isFresh = true), { signal });
  // Not while a finger is down: a long message would push the button out from under it.
  for (const name of ['click', 'keydown']) addEventListener(name, () => isFresh && dock(), { signal });
  session.watch('render', render, signal);
  return { words, floats };
}
