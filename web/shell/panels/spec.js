// The Spec panel: a form, the JSON, and files. A good edit starts again and can be undone; a bad one changes nothing.
import { button, h, setText } from '../dom.js';
import { download, openFile } from '../files.js';
import { messageOf, t } from '../settings.js';
import { formFor } from './form.js';
import { showPolicyGame } from './policy.js';
import { createPreview } from './preview.js';
import { whileShown } from './shown.js';

/** @type {import('./tabs.js').Panel} */
export function specPanel(session, signal) {
  const problem = h('p', { id: 'spec-problem', class: 'problem', role: 'alert' });
  const pretty = () => `${JSON.stringify(session.page.spec(), null, 2)}\n`;
  const complain = (/** @type {unknown} */ error) => setText(problem, messageOf(error));

  /** @param {import('../types.js').Request} request */
  function apply(request) {
    const { showsPolicy, specText } = session;
    if (!session.send(request, complain)) return false;
    setText(problem, session.about.warnings.map((warning) => t('警告：', 'Warning: ') + warning).join('\n'));
    if (showsPolicy && session.specText !== specText && session.chrome.step === 0) {
      session.showsPolicy = true;
      void showPolicyGame(session, session.specText, true);
    }
    return true;
  }

  const edit = /** @type {import('./form.js').Owner['edit']} */ (path, value, tweak) =>
    apply({ kind: 'edit', path, value, tweak });
  const form = formFor(session.about.fields, '', { edit, complain });
  const json = h('textarea', { id: 'spec-json', rows: 18, spellcheck: 'false', 'aria-label': 'JSON' });
  // Text that is not yet a valid spec is kept as a draft, until the spec changes some other way.
  const specName = () => session.kernel.fingerprint(session.specText);
  const applyJson = () => {
    const isTaken = apply({ kind: 'open', text: json.value, tweak: true });
    session.drafts.set('json', isTaken ? undefined : { over: specName(), text: json.value });
  };
  json.addEventListener('input', (event) => (event instanceof InputEvent && event.isComposing) || applyJson());
  json.addEventListener('compositionend', applyJson);
  const source = h('details', {}, h('summary', {}, 'JSON'), json);

  const open = () => openFile().then((text) => apply({ kind: 'open', text, tweak: false }), complain);
  const files = h(
    'div',
    { class: 'row' },
    button(t('打开…', 'Open…'), open, { id: 'open' }),
    button(t('下载', 'Download'), () => download(`${session.about.id}.json`, pretty()), { id: 'download-spec' }),
    button(t('恢复默认', 'Defaults'), () => apply({ kind: 'preset', name: null }), { id: 'defaults' }),
  );
  const preview = createPreview(session, signal);
  const element = h(
    'div',
    { class: 'stack' },
    h('div', { class: 'pinned' }, preview.element, problem),
    form.element,
    source,
    files,
  );
  const show = () => {
    form.show(session.page.spec());
    preview.measure();
    if (json === document.activeElement) return;
    const draft = session.drafts.get('json', { over: '', text: '' });
    json.value = draft.over === specName() ? draft.text : pretty();
    if (draft.over !== specName()) return;
    source.open = true;
    setText(problem, t('JSON 里的改动还没有生效。', 'The changes in the JSON are not in use yet.'));
  };
  whileShown(session, element, () => session.specText, show, signal);
  return element;
}
