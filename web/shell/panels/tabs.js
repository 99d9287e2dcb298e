// The tool panels. One is open at a time, and each is built when first opened.
import { button, h } from '../dom.js';
import { settings, t } from '../settings.js';
import { digestPanel } from './digest.js';
import { labPanel } from './lab.js';
import { logPanel, rulesPanel } from './reading.js';
import { sharePanel } from './share.js';
import { specPanel } from './spec.js';

/** @import { Session } from '../session.js' */
/** @typedef {(session: Session, signal: AbortSignal) => HTMLElement} Panel */

/** It outlives a change of language. */
let current = '';

/** The open panel's name, or nothing. */
export function openedPanel() {
  return current;
}

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 */
export function createPanels(session, signal) {
  /** @type {[string, string, Panel][]} */
  const all = [
    ['rules', t('规则', 'Rules'), rulesPanel],
    ['digest', t('摘要', 'Digest'), digestPanel],
    ['spec', t('规格', 'Spec'), specPanel],
    ['lab', t('实验', 'Lab'), labPanel],
    ['log', t('记录', 'Log'), logPanel],
    ['share', t('分享', 'Share'), sharePanel],
  ];
  const panels = all
    .filter(([name]) => settings.panels?.includes(name) ?? true)
    .map(([name, label, build]) => ({
      name,
      build,
      tab: button(label, () => open(name === current ? '' : name), {
        id: `tab-${name}`,
        'aria-controls': `panel-${name}`,
      }),
      body: h('section', { id: `panel-${name}`, 'aria-label': label }),
    }));

  /** @param {string} wanted */
  function open(wanted) {
    current = wanted;
    for (const { name, build, tab, body } of panels) {
      tab.setAttribute('aria-expanded', String(name === wanted));
      body.hidden = name !== wanted;
      if (name === wanted && !body.hasChildNodes()) body.append(build(session, signal));
    }
    session.announce('render');
  }

  const tabs = h('div', { class: 'tabs' }, ...panels.map(({ tab }) => tab));
  const element = h('div', { class: 'panels', hidden: panels.length === 0 }, tabs, ...panels.map(({ body }) => body));
  open(current);
  return { element, open };
}
