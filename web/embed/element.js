// <ashdeck-prototype>: a live prototype in any page. docs/embedding.md lists its attributes.
import { isReturning } from '../shell/storage.js';
import { Connection } from './connection.js';
import { screenHeight, styleOf, watchHostStyle } from './style.js';

const TAG = 'ashdeck-prototype';
/** An embed loads once it is this close to the viewport. */
const NEAR = '600px';
/** The pages lie beside this script, unless an element's `base` says otherwise. */
const SCRIPT = /** @type {HTMLScriptElement | null} */ (
  document.currentScript ?? document.querySelector('script[src$="ashdeck.js"]')
)?.src;

/** A site that changes its pages without loading them has only this event to show for Back. */
let wentBack = false;
addEventListener('popstate', () => (wentBack = true));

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

class AshdeckPrototype extends HTMLElement {
  static observedAttributes = [
    'game',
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
    const figure = this.#url(styleOf(this).lang === 'zh' ? '.zh.svg' : '.svg');
    Object.assign(this.#still, { loading: 'lazy', alt: this.getAttribute('game') ?? '', src: figure.href });
    // White space between the tags would count as content and hide the default figure.
    if (this.children.length === 0 && !this.textContent?.trim()) this.replaceChildren();
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && this.#load(),
      { rootMargin: NEAR },
    );
    observer.observe(this);
    signal.addEventListener('abort', () => observer.disconnect());
  }

  disconnectedCallback() {
    this.#life?.abort();
    this.#connection?.frame.remove();
    this.#box.className = '';
    this.#life = this.#connection = undefined;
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
    return this.#load().call('run', [ops]);
  }

  async snapshot() {
    return this.#load().call('snapshot', []);
  }

  async proxy() {
    return this.#load().call('proxy', []);
  }

  /** @param {string} ending */
  #url(ending) {
    const base = this.getAttribute('base')?.replace(/([^/])$/, '$1/') ?? SCRIPT ?? '';
    return new URL(encodeURIComponent(this.getAttribute('game') ?? '') + ending, new URL(base, document.baseURI));
  }

  /**
   * The attributes for the page to open on. A `spec` that is not JSON is the address of a file.
   * @returns {Promise<import('./messages.js').EmbedOpening>}
   */
  async #opening() {
    const [spec, seed, ops, link] = ['spec', 'seed', 'ops', 'link'].map((name) => this.getAttribute(name) ?? undefined);
    const slot = `${location.pathname} ${this.id || [...document.querySelectorAll(TAG)].indexOf(this)}`;
    const returning = isReturning() || wentBack || this.#wasLive;
    const opening = { spec, seed, ops, link: link?.replace(/^(?=v\d)/, '#'), slot, returning };
    if (spec === undefined || /^\s*[{[]/.test(spec)) return opening;
    const response = await fetch(spec).catch(() => undefined);
    return response?.ok
      ? { ...opening, spec: await response.text() }
      : { slot, problem: `${spec}: ${response?.status ?? 'no answer'}` };
  }

  #load() {
    if (this.#connection) return this.#connection;
    if (!this.#life) throw new Error(`<${TAG}> is not in a document`);
    const { signal } = this.#life;
    const [url, style] = [this.#url('.html'), styleOf(this)];
    url.search = new URLSearchParams({ embed: 'element', ...style }).toString();
    for (const name of ['panels', 'autoplay', 'preset', 'show'])
      if (this.hasAttribute(name)) url.searchParams.set(name, this.getAttribute(name) ?? '');
    const announce = (/** @type {object} */ detail) =>
      this.dispatchEvent(new CustomEvent('change', { detail, bubbles: true }));
    const connection = (this.#connection = new Connection(url, this.#opening(), announce, signal));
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
      ({ message }) => {
        if (signal.aborted) return;
        this.#problem.textContent =
          style.lang === 'zh' ? `这个原型没能启动（${message}）。` : `This prototype could not start (${message}).`;
      },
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

// Each copied embed line brings this script again.
if (!customElements.get(TAG)) {
  const define = () => customElements.get(TAG) ?? customElements.define(TAG, AshdeckPrototype);
  // While the page is being parsed, an element's own figure has not arrived yet.
  if (document.readyState === 'loading') addEventListener('DOMContentLoaded', define);
  else define();
}
