// The Rules and Log panels.
import { h } from '../dom.js';
import { createLog } from '../log.js';
import { t } from '../settings.js';
import { whileShown } from './shown.js';

/** @type {import('./tabs.js').Panel} */
export function rulesPanel({ about, chrome }) {
  const keys = t('Z 撤销，Y 重做，H 提示，R 重来。', 'Z undoes, Y redoes, H hints and R restarts.');
  // Letters go to a command line where there is one.
  const hasPrompt = chrome.controls.some(({ widget }) => widget.kind === 'prompt');
  const lines = [...(hasPrompt ? [] : [keys]), t('操作的写法：', 'Ops: ') + about.ops];
  const notes = lines.map((note) => h('p', { class: 'note' }, note));
  const rules = about.rules.map((rule) => h('p', { class: 'paragraph' }, rule));
  return h('div', { class: 'stack' }, h('p', { class: 'summary' }, about.summary), ...rules, ...notes);
}

/** @type {import('./tabs.js').Panel} */
export function logPanel(session, signal) {
  const { element, update } = createLog(t('完整记录', 'Full log'), false);
  element.classList.add('numbered');
  element.dataset.empty = t('还没有发生什么。', 'Nothing has happened yet.');
  whileShown(
    session,
    element,
    () => session.save,
    () => update(session.page.log()),
    signal,
  );
  return element;
}
