// A dialog of our own, since a framed page may not be allowed `confirm`.
import { button, h } from './dom.js';
import { whereReaderActed } from './gestures.js';
import { settings, t } from './settings.js';

/**
 * @param {string} question
 * @param {{ agree?: string, parts?: HTMLElement[] }} [options] the label of its main button, and what goes above it
 * @returns {Promise<boolean>} whether the reader agreed
 */
export function ask(question, { agree = t('确定', 'OK'), parts = [] } = {}) {
  return new Promise((resolve) => {
    const answer = (/** @type {boolean} */ agreed) => {
      dialog.close();
      dialog.remove();
      resolve(agreed);
    };
    const buttons = h(
      'div',
      { class: 'row' },
      button(t('取消', 'Cancel'), () => answer(false)),
      button(agree, () => answer(true), { class: 'primary' }),
    );
    const body = h('div', { class: 'stack' }, h('p', {}, question), ...parts, buttons);
    const dialog = h('dialog', { 'aria-label': question, oncancel: () => answer(false) }, body);
    // The middle of a tall embed may be off the host's screen.
    if (settings.embedded) dialog.style.marginTop = `${Math.max(16, (whereReaderActed()?.top ?? 0) - 160)}px`;
    document.body.append(dialog);
    dialog.showModal();
  });
}
