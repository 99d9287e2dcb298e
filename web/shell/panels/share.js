// The Share panel: a link, an embed line, a page with this spec in it, a save and a claim.
import { button, h, isComposing, setText, svgUrl } from '../dom.js';
import { copy, download } from '../files.js';
import { messageOf, settings, t } from '../settings.js';
import { whileShown } from './shown.js';

/** @import { Session } from '../session.js' */

/** This page as it was served, opening on the current spec. */
function bakedPage(/** @type {Session} */ session) {
  const page = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
  for (const name of ['class', 'data-theme', 'style']) page.removeAttribute(name);
  for (const extra of page.querySelectorAll('#app > *, [data-transient], dialog, link[rel=index]')) extra.remove();
  const opening = session.page.openingSave();
  const still = h('img', { src: svgUrl(session.kernel.figure(opening, settings.lang)), alt: session.about.title });
  page.querySelector('#still > :first-child')?.replaceWith(still);
  page.querySelector('#opening')?.replaceChildren(opening.replaceAll('<', '\\u003c'));
  return `<!doctype html>\n${page.outerHTML}\n`;
}

/**
 * The element's markup. It is built as DOM, so that the browser does the escaping.
 * @param {Session} session
 * @param {string} fragment
 */
function embedLine(session, fragment) {
  const page = location.href.split(/[?#]/)[0];
  const folder = page.slice(0, page.lastIndexOf('/') + 1);
  const stem = decodeURIComponent(page.slice(folder.length)).replace(/\.html$/, '') || session.about.id;
  const still = document.implementation.createHTMLDocument().createElement('img');
  Object.assign(still, {
    src: `${folder}${encodeURIComponent(stem)}${t('.zh', '')}.svg`,
    alt: session.about.title,
    loading: 'lazy',
  });
  const element = h('ashdeck-prototype', { game: stem, lang: settings.lang, link: fragment });
  const script = h('script', { src: `${folder}ashdeck.js`, defer: true });
  return script.outerHTML + element.outerHTML.replace('><', () => `>${still.outerHTML}<`);
}

/** @type {import('./tabs.js').Panel} */
export function sharePanel(session, signal) {
  const outcome = h('p', { class: 'note', role: 'status' });
  const complain = (/** @type {unknown} */ error) => setText(outcome, messageOf(error));
  const copyable = (/** @type {string} */ id, /** @type {string} */ label) => {
    const input = h('input', { id, type: 'text', readonly: true, 'aria-label': label });
    input.addEventListener('focus', () => input.select());
    const copyIt = () => copy(input.value).then(() => setText(outcome, t('已复制。', 'Copied.')), complain);
    return {
      input,
      row: h(
        'div',
        { class: 'control' },
        h('span', { class: 'name' }, label),
        input,
        button(t('复制', 'Copy'), copyIt, { id: `copy-${id}` }),
      ),
    };
  };
  const [link, embed] = [copyable('link', t('链接', 'Link')), copyable('embed', t('嵌入', 'Embed'))];
  const { id } = session.about;
  const downloads = h(
    'div',
    { class: 'row' },
    button(t('下载带此规格的页面', 'Page with this spec'), () => download(`${id}.html`, bakedPage(session)), {
      id: 'download-page',
    }),
    button(t('下载存档', 'Save file'), () => download(`${id}.save.json`, session.save), { id: 'download-save' }),
    button(t('导出为断言', 'Claim file'), () => download(`${id}.claims.json`, session.page.claim()), {
      id: 'download-claim',
    }),
  );
  const box = h('input', {
    id: 'paste-link',
    type: 'text',
    autocomplete: 'off',
    'aria-label': t('收到的链接', 'A link that you were sent'),
  });
  const openPasted = () => {
    if (!session.kernel.isLink(box.value)) return setText(outcome, t('这里面没有链接。', 'There is no link in this.'));
    if (session.send({ kind: 'open', text: box.value, tweak: false }, complain)) box.value = '';
  };
  box.addEventListener('keydown', (event) => event.key === 'Enter' && !isComposing(event) && openPasted());
  const pasted = h(
    'div',
    { class: 'control' },
    h('span', { class: 'name' }, t('粘贴', 'Paste')),
    box,
    button(t('打开', 'Open'), openPasted, { id: 'open-link' }),
  );
  const about = t(
    '链接里带着规格和每一步操作，打开就是现在这个局面。',
    'The link holds the spec and every move, and opens on this exact position.',
  );
  const element = h(
    'div',
    { class: 'stack' },
    h('p', { class: 'note' }, about),
    link.row,
    embed.row,
    downloads,
    pasted,
    outcome,
  );

  const update = () => {
    link.input.value = embed.input.value = '';
    try {
      const fragment = session.page.link();
      link.input.value = location.href.split(/[?#]/)[0] + fragment;
      embed.input.value = embedLine(session, fragment);
      setText(outcome, '');
    } catch (error) {
      complain(error);
    }
  };
  whileShown(session, element, () => session.save, update, signal);
  return element;
}
