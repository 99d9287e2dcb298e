// The page around the board. It is rebuilt when the language changes.
import { controlList } from './controls.js';
import { button, h, setText } from './dom.js';
import { createPanels } from './panels/tabs.js';
import { isDark, settings, t } from './settings.js';
import { createToolbar } from './toolbar.js';

/** @import { Session } from './session.js' */
/** @import { Player } from './player.js' */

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
    document.head.append(h('style', { 'data-transient': true }, ashdeckStyles));
    document.documentElement.classList.toggle('embedded', settings.embedded);
    this.#build();
    const measure = () => {
      const narrow = this.#play.clientWidth > 0 && this.#play.clientWidth < NARROW;
      if (narrow === session.narrow) return;
      session.narrow = narrow;
      session.configure();
    };
    measure();
    new ResizeObserver(() => requestAnimationFrame(measure)).observe(this.#play);
  }

  /** Applies a new language or theme. */
  restyle(/** @type {Partial<typeof settings>} */ changes = {}) {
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
    const switchLanguage = () => {
      this.restyle({ lang: t('en', 'zh') });
      document.getElementById('language')?.focus();
    };
    const language = button(t('English', '中文'), switchLanguage, { id: 'language', lang: t('en', 'zh') });
    const theme = button('◐', () => this.restyle({ theme: isDark() ? 'light' : 'dark' }), {
      id: 'theme',
      'aria-label': t('切换深浅色', 'Switch light and dark'),
    });
    return h('header', {}, title, h('div', { class: 'row' }, language, theme), summary);
  }

  #build() {
    this.#built.abort();
    this.#built = new AbortController();
    const [session, { signal }] = [this.#session, this.#built];
    Object.assign(document.documentElement, { lang: t('zh-CN', 'en') }).dataset.theme = isDark() ? 'dark' : 'light';
    const [status, notice] = [h('p', { id: 'status', role: 'status' }), h('p', { id: 'notice', role: 'alert' })];
    const [controls, aside] = [h('div', { id: 'controls', class: 'stack' }), h('div', { id: 'aside', class: 'stack' })];
    const panels = createPanels(session, signal);
    this.openPanel = panels.open;
    this.#play.replaceChildren(
      this.#board,
      h('div', { class: 'words' }, notice, status),
      controls,
      createToolbar(session, this.#player, signal),
    );
    document
      .getElementById('app')
      ?.replaceChildren(this.#header(), this.#play, h('div', { class: 'side stack' }, aside, panels.element));

    const [renderControls, renderAside] = [controlList(controls, session), controlList(aside, session)];
    const render = () => {
      const { chrome, message } = session;
      setText(status, chrome.status);
      setText(notice, message || (chrome.notice ?? ''));
      status.classList.toggle('thinking', this.#player.thinking || chrome.awaitsBot);
      renderControls(chrome.controls);
      renderAside(chrome.aside);
    };
    session.watch('render', render, signal);
    session.announce('paint');
  }
}
