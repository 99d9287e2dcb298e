// The Spec panel: a form, the JSON, and files. Each good edit reruns at once; a bad one changes nothing.
import { button, h, setText } from '../dom.js';
import { download, openFile } from '../files.js';
import { messageOf, t } from '../settings.js';
import { formFor, isSetting, setValueAt } from './form.js';
import { showPolicyGame } from './policy.js';
import { createPreview } from './preview.js';
import { whileShown } from './shown.js';

/** @type {import('./tabs.js').Panel} */
export function specPanel(session, signal) {
  const problem = h('p', { id: 'spec-problem', class: 'problem', role: 'alert' });
  const pretty = () => `${JSON.stringify(JSON.parse(session.specText), null, 2)}\n`;
  const complain = (/** @type {unknown} */ error) => setText(problem, messageOf(error));

  /** @param {string} text a spec or a save */
  function apply(text) {
    const { showsPolicy } = session;
    try {
      session.update((page) => page.load(text, false));
    } catch (error) {
      return complain(error);
    }
    setText(problem, session.about.warnings.map((warning) => t('警告：', 'Warning: ') + warning).join('\n'));
    if (!showsPolicy || session.chrome.step > 0) return;
    session.showsPolicy = true;
    showPolicyGame(session, session.specText);
  }

  /** @type {import('./form.js').Edit} */
  function edit(path, value) {
    const spec = JSON.parse(session.specText);
    setValueAt(spec, path, value);
    try {
      // Checked apart from any text, so that the message names the path and no line.
      session.guard(() => session.kernel.resolve(JSON.stringify(spec)));
    } catch (error) {
      return complain(error);
    }
    apply(JSON.stringify(spec));
  }

  const form = formFor(session.about.fields.filter(isSetting), '', edit);
  const json = h('textarea', {
    id: 'spec-json',
    rows: 18,
    spellcheck: 'false',
    'aria-label': 'JSON',
    oninput: () => apply(json.value),
  });
  const files = h(
    'div',
    { class: 'row' },
    button(t('打开…', 'Open…'), () => openFile('.json,.jsonc,.txt').then(apply, complain), { id: 'open' }),
    button(t('下载', 'Download'), () => download(`${session.about.id}.json`, pretty()), { id: 'download-spec' }),
    button(t('恢复默认', 'Defaults'), () => apply(JSON.stringify({ game: session.about.id })), { id: 'defaults' }),
  );
  const preview = createPreview(session, signal);
  const element = h(
    'div',
    { class: 'stack' },
    h('div', { class: 'pinned' }, preview.element, problem),
    form.element,
    h('details', {}, h('summary', {}, 'JSON'), json),
    files,
  );
  const show = () => {
    form.show(JSON.parse(session.specText));
    preview.measure();
    if (json !== document.activeElement) json.value = pretty();
  };
  whileShown(session, element, () => session.specText, show, signal);
  return element;
}
