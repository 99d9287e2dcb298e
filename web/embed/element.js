// <ashdeck-prototype>: a live prototype in any page. docs/embedding.md lists its attributes.
import { gameOf } from '../prose/kernels.js';
import { attributesOf, namedGame, requestOf } from '../prose/requests.js';
import { detailsOf } from '../shell/failure.js';
import { cameBack, fileUrl } from './host.js';
import { Connection } from './connection.js';
import { screenHeight, styleOf, watchHostStyle } from './style.js';

const TAG = 'ashdeck-prototype';
/** An embed loads once it is this close to the viewport. */
const NEAR = '600px';

const STYLES = `
:host { display: block; margin: 1.5em 0; }
:host([hidden]) { display: none; }
div { position: relative; min-height: 560px; }
iframe { position: absolute; top: 0; visibility: hidden; width: 100%; border: 0; border-radius: 10px; }
img, ::slotted(img) { display: block; max-width: 100%; margin: 0 auto; }
p:empty { display: none; }
@media screen {
  .live { min-height: 0; }
  .live iframe { display: block; position: static; visibility: visible; }
  .live slot { display: none; }
}
@media print { div { min-height: 0; } iframe { display: none; } }`;

export class AshdeckPrototype extends HTMLElement {
  static observedAttributes = [
    'game',
    'for',
    'set',
    'preset',
    'show',
    'seed',
    'spec',
    'ops',
    'link',
    'panels',
    'base',
    'autoplay',
    'lang',
    'theme',
  ];
  #box = document.createElement('div');
  #still = document.createElement('img');
  #problem = document.createElement('p');
  /** @type {Connection | undefined} */
  #connection;
  /** @type {Promise<Connection> | undefined} */
  #loading;
  /** @type {AbortController | undefined} */
  #life;
  #sentStyle = '';
  #wasLive = false;

  constructor() {
    super();
    const [sheet, slot] = [new CSSStyleSheet(), document.createElement('slot')];
    sheet.replaceSync(STYLES);
    slot.append(this.#still);
    this.#problem.role = 'alert';
    this.#box.append(slot, this.#problem);
    Object.assign(this.attachShadow({ mode: 'open' }), { adoptedStyleSheets: [sheet] }).append(this.#box);
  }

  connectedCallback() {
    const { signal } = (this.#life = new AbortController());
    this.#problem.textContent = '';
    const game = namedGame(this);
    if (game) {
      const figure = this.#url(game, styleOf(this).lang === 'zh' ? '.zh.svg' : '.svg');
      Object.assign(this.#still, { loading: 'lazy', alt: game, src: figure.href });
    }
    // White space between the tags would count as content and hide the default figure.
    if (this.children.length === 0 && !this.textContent?.trim()) this.replaceChildren();
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && this.#load().catch(() => {}),
      { rootMargin: NEAR },
    );
    observer.observe(this);
    signal.addEventListener('abort', () => observer.disconnect());
  }

  disconnectedCallback() {
    this.#life?.abort();
    this.#connection?.frame.remove();
    this.#box.className = '';
    this.#life = this.#connection = this.#loading = undefined;
  }

  /**
   * @param {string} name
   * @param {string | null} before
   * @param {string | null} after
   */
  attributeChangedCallback(name, before, after) {
    if (!this.#life || before === after) return;
    if (name === 'lang' || name === 'theme') return this.#restyle();
    this.disconnectedCallback();
    this.connectedCallback();
  }

  /** @param {import('../ashdeck.js').Ops} [ops] */
  async run(ops) {
    return (await this.#load()).call('run', [ops]);
  }

  async snapshot() {
    return (await this.#load()).call('snapshot', []);
  }

  async proxy() {
    return (await this.#load()).call('proxy', []);
  }

  /** Takes up what its scenario's knobs now say. One that has not loaded yet will open on that. */
  async follow() {
    const connection = this.#connection;
    await connection?.ready;
    connection?.send({ ashdeck: 'follow', request: await requestOf(this) });
  }

  /**
   * @param {string} game
   * @param {string} ending
   */
  #url(game, ending) {
    return fileUrl(encodeURIComponent(game) + ending, this.getAttribute('base'));
  }

  /**
   * What the page is to open on.
   * @returns {Promise<import('./messages.js').EmbedOpening>}
   */
  async #opening() {
    const slot = `${location.pathname} ${this.id || [...document.querySelectorAll(TAG)].indexOf(this)}`;
    const place = { slot, returning: cameBack() || this.#wasLive };
    try {
      if (this.matches('[for], [set]')) return { ...place, request: await requestOf(this) };
      const { spec, seed, ops, link } = await attributesOf(this);
      return { ...place, spec, seed, ops, link: link?.replace(/^(?=v\d)/, '#') };
    } catch (error) {
      return { slot, problem: detailsOf(error).message };
    }
  }

  #load() {
    if (!this.#life) throw new Error(`<${TAG}> is not in a document`);
    const { signal } = this.#life;
    const complain = (/** @type {unknown} */ error) => {
      const { message, zh } = detailsOf(error);
      const text =
        styleOf(this).lang === 'zh' ? `这个原型没能启动（${zh}）。` : `This prototype could not start (${message}).`;
      if (!signal.aborted) this.#problem.textContent = text;
    };
    if (!this.#loading) {
      const game = Promise.resolve(namedGame(this) ?? requestOf(this).then(gameOf));
      this.#loading = game.then((id) => this.#connect(id, signal));
      this.#loading.then(({ ready }) => ready).catch(complain);
    }
    return this.#loading;
  }

  /**
   * @param {string} game
   * @param {AbortSignal} signal
   */
  #connect(game, signal) {
    signal.throwIfAborted();
    const [url, style] = [this.#url(game, '.html'), styleOf(this)];
    url.search = new URLSearchParams({ embed: 'element', ...style }).toString();
    for (const name of ['panels', 'autoplay', 'preset', 'show'])
      if (this.hasAttribute(name)) url.searchParams.set(name, this.getAttribute(name) ?? '');
    const connection = (this.#connection = new Connection(
      url,
      this.#opening(),
      {
        change: (detail) => this.dispatchEvent(new CustomEvent('change', { detail, bubbles: true })),
        followed: (figure) => {
          for (const image of [this.#still, ...this.querySelectorAll('img')]) image.src = figure;
        },
      },
      signal,
    ));
    this.#sentStyle = '';
    this.#box.append(connection.frame);
    connection.ready.then(
      ({ title, figure }) => {
        // For print: the position that this embed opens on.
        Object.assign(this.#still, { loading: 'eager', src: figure, alt: (connection.frame.title = title) });
        for (const image of this.querySelectorAll('img')) image.loading = 'eager';
        this.#box.className = 'live';
        this.#wasLive = true;
        watchHostStyle(() => this.#restyle(), signal);
        this.#restyle();
      },
      // `#load` reports it.
      () => {},
    );
    return connection;
  }

  #restyle() {
    const style = { ...styleOf(this), screen: screenHeight() };
    if (this.#box.className !== 'live' || JSON.stringify(style) === this.#sentStyle) return;
    this.#sentStyle = JSON.stringify(style);
    this.#connection?.send({ ashdeck: 'style', ...style });
  }
}
