// The Digest panel: this position's digest and invariants, the policy's game and the proxy.
import { controlList } from '../controls.js';
import { button, h, setText, table } from '../dom.js';
import { messageOf, settings, t } from '../settings.js';
import { Helper } from '../worker.js';
import { showPolicyGame } from './policy.js';
import { whileShown } from './shown.js';

/** @type {import('./tabs.js').Panel} */
export function digestPanel(session, signal) {
  const [digest, invariants, keys] = [h('pre', { id: 'digest', class: 'code' }), h('p', { class: 'note' }), h('div')];
  const proxy = h('div', { id: 'proxy', class: 'stack' });
  const element = h(
    'div',
    { class: 'stack' },
    digest,
    invariants,
    h('details', {}, h('summary', {}, t('十二个键在这里的含义', 'What the twelve keys mean here')), keys),
    h(
      'div',
      { class: 'row' },
      button(t('看策略下完整局', 'Show the policy’s whole game'), () => showPolicyGame(session, session.specText), {
        id: 'whole-game',
      }),
    ),
    h('h2', {}, t('代理指标', 'Proxy')),
    proxy,
    h(
      'p',
      { class: 'note' },
      t('代理指标用来比较不同的方案，量不出好不好玩。', 'A proxy compares variants. It does not measure fun.'),
    ),
  );

  // A view with neither hints nor a list of moves must not give its solution away here.
  const wholeGame = /** @type {HTMLElement} */ (element.querySelector('#whole-game'));
  session.watch('render', () => (wholeGame.hidden = !session.chrome.tools.hint && !session.chrome.tools.moves), signal);

  const showPosition = () => {
    setText(digest, session.page.digest());
    const { invariants: listed, keys: rows } = session.page.inspect();
    setText(invariants, listed.map(({ name, holds }) => `${holds ? '✓' : '✗'}\u00a0${name}`).join('\u2003'));
    keys.replaceChildren(table('', [t('键', 'Key'), t('本游戏的叫法', 'In this game'), t('值', 'Value')], rows));
  };
  whileShown(session, element, () => session.save, showPosition, signal);

  const [helper, renderProxy] = [new Helper(), controlList(proxy, session)];
  const note = (/** @type {string} */ label) =>
    renderProxy([
      {
        id: null,
        widget: { kind: 'note' },
        label,
        action: null,
        submit: null,
        primary: false,
        enabled: true,
        repeats: false,
      },
    ]);
  const measure = () => {
    helper.cancel();
    if (!proxy.hasChildNodes()) note(t('正在计算…', 'Measuring…'));
    proxy.setAttribute('aria-busy', 'true');
    // After a pause, so that a script that runs many specs does not start a worker for each.
    const spec = session.specText;
    setTimeout(() => {
      if (spec !== session.specText) return;
      helper
        .run('analyse', [spec, { kind: 'proxy' }])
        .then(({ json, [settings.lang]: { controls } }) =>
          renderProxy(controls.length > 0 ? controls : session.page.showProxy(json)),
        )
        .catch((error) => note(messageOf(error)))
        .finally(() => proxy.removeAttribute('aria-busy'));
    }, 120);
  };
  whileShown(session, element, () => session.specText, measure, signal);
  signal.addEventListener('abort', () => helper.cancel());
  return element;
}
