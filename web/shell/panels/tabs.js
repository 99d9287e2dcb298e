// The tool panels. One is open at a time, and each is built when first opened.
import { button, h } from '../dom.js';
import { isVeiled, throughGate, veilWarning } from '../secret.js';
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

/** The panels that show nothing of a position beyond what the board does. */
const DISCREET = ['rules', 'log'];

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
      tab: button(label, () => choose(name === current ? '' : name), {
        id: `tab-${name}`,
        'aria-controls': `panel-${name}`,
      }),
      body: h('section', { id: `panel-${name}`, 'aria-label': label }),
    }));

  const unveil = button(t('给双方看', 'Show both players'), () => throughGate(session, () => {}), { id: 'unveil' });
  const veil = h(
    'section',
    { id: 'veil', class: 'stack' },
    h('p', { class: 'note' }, veilWarning()),
    h('div', {}, unveil),
  );

  function show() {
    veil.hidden = !isVeiled(session) || !panels.some(({ name }) => name === current) || DISCREET.includes(current);
    for (const { name, build, tab, body } of panels) {
      tab.setAttribute('aria-expanded', String(name === current));
      body.hidden = name !== current || !veil.hidden;
      if (body.hidden || built.has(name)) continue;
      built.add(name);
      body.append(build(session, signal));
      // A listener that is added while an event is being announced misses it.
      queueMicrotask(() => session.announce('render'));
    }
  }

  /** @param {string} wanted */
  function open(wanted) {
    current = wanted;
    session.announce('render');
  }

  /** @param {string} wanted */
  function choose(wanted) {
    session.drafts.set('panel', wanted);
    open(wanted);
  }

  /** @type {Set<string>} */
  const built = new Set();
  const tabs = h('div', { class: 'tabs' }, ...panels.map(({ tab }) => tab));
  const bodies = panels.map(({ body }) => body);
  const element = h('div', { class: 'panels', hidden: panels.length === 0 }, tabs, veil, ...bodies);
  session.watch('render', show, signal);
  return { element, open };
}
