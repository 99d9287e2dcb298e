// The page around the board. It is rebuilt when the language changes.
import { controlList } from './controls.js';
import { button, h, setText } from './dom.js';
import { fitToScreen } from './fit.js';
import { createNotices } from './notices.js';
import { createPanels } from './panels/tabs.js';
import { isDark, keepLook, settings, t } from './settings.js';
import { createToolbar } from './toolbar.js';
import { unsavedWarning } from './unsaved.js';

/** @import { Session } from './session.js' */
/** @import { Player } from './player.js' */
/** @typedef {Parameters<typeof keepLook>[0]} Look */

/** Below this many pixels of board, views use their phone layout. */
const NARROW = 440;

export class Layout {
  #session;
  #player;
  #board;
  #built = new AbortController();
  #play = h('section', { class: 'play' });
  /** @type {(name: string) => void} */
  openPanel = () => {};

  /**
   * @param {Session} session
   * @param {Player} player
   * @param {HTMLCanvasElement} board
   */
  constructor(session, player, board) {
    this.#session = session;
    this.#player = player;
    this.#board = board;
    document.documentElement.classList.toggle('embedded', settings.embedded);
    document.getElementById('app')?.append(this.#play);
    const measure = () => {
      // On a phone that lies on its side this part has no box, and the wide layout suits.
      const narrow = this.#play.clientWidth > 0 && this.#play.clientWidth < NARROW;
      if (narrow === session.narrow) return;
      session.narrow = narrow;
      session.configure();
    };
    measure();
    this.#build();
    new ResizeObserver(() => requestAnimationFrame(measure)).observe(this.#play);
  }

  /** Applies a new language or theme. */
  restyle(/** @type {Look} */ changes = {}) {
    const { lang } = settings;
    Object.assign(settings, changes);
    document.documentElement.dataset.theme = isDark() ? 'dark' : 'light';
    this.#session.configure();
    if (settings.lang !== lang) this.#build();
  }

  #header() {
    const [title, summary] = [h('h1'), h('p', {}, this.#session.about.summary)];
    const name = () => setText(title, (document.title = this.#session.about.title));
    this.#session.watch('spec', name, this.#built.signal);
    const choose = (/** @type {Look} */ look) => {
      keepLook(look);
      this.restyle(look);
    };
    const other = t('en', 'zh');
    const switchLanguage = () => {
      const byKeyboard = language.matches(':focus-visible');
      choose({ lang: other });
      if (byKeyboard) document.getElementById('language')?.focus();
    };
    const language = button(t('English', '中文'), switchLanguage, { id: 'language', lang: other });
    const theme = button('◐', () => choose({ theme: isDark() ? 'light' : 'dark' }), {
      id: 'theme',
      'aria-label': t('切换深浅色', 'Switch light and dark'),
    });
    const index = document.querySelector('link[rel=index]')?.getAttribute('href');
    const gallery =
      index && h('a', { id: 'gallery', href: `${index}?lang=${settings.lang}` }, t('全部原型', 'All games'));
    return h('header', {}, title, h('div', { class: 'row' }, gallery, language, theme), summary);
  }

  #build() {
    this.#built.abort();
    this.#built = new AbortController();
    const [session, board, { signal }] = [this.#session, this.#board, this.#built];
    Object.assign(document.documentElement, { lang: t('zh-CN', 'en') }).dataset.theme = isDark() ? 'dark' : 'light';
    const [controls, aside] = [h('div', { id: 'controls', class: 'stack' }), h('div', { id: 'aside', class: 'stack' })];
    const { words, floats } = createNotices(session, this.#player, signal);
    const [header, next] = [this.#header(), h('div', { class: 'next stack' }, words, controls)];
    const panels = createPanels(session, signal);
    this.openPanel = panels.open;
    this.#play.replaceChildren(board, next, createToolbar(session, this.#player, signal));
    const side = h('div', { class: 'side stack' }, aside, panels.element);
    document.getElementById('app')?.replaceChildren(header, this.#play, side, floats, unsavedWarning());

    const [renderControls, renderAside] = [controlList(controls, session), controlList(aside, session)];
    const render = () => {
      renderControls(session.chrome.controls);
      renderAside(session.chrome.aside);
    };
    session.watch('render', render, signal);
    fitToScreen(session, { header, board, next }, signal);
    session.announce('paint');
  }
}
