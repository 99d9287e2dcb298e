// The page's side of an embed. It listens to its own parent window and to no other.
import { svgUrl } from './dom.js';
import { settings } from './settings.js';

/** @import { Session } from './session.js' */
/** @import { Layout } from './layout.js' */
/** @import { Ashdeck } from '../ashdeck.js' */
/** @typedef {{ spec?: string, seed?: string, ops?: string, link?: string, problem?: string }} Opening */

/**
 * A host may be a file or another origin. Nothing sent is secret from the page that framed us.
 * @param {object} message
 */
function send(message) {
  parent.postMessage(message, '*');
}

/**
 * @param {string} kind
 * @param {(message: any) => void} listener
 */
function receive(kind, listener) {
  addEventListener('message', ({ source, data }) => source === parent && data?.ashdeck === kind && listener(data));
}

/** @returns {Promise<Opening>} the attributes of the element that made this frame */
export function askForOpening() {
  return new Promise((resolve) => {
    receive('open', resolve);
    send({ ashdeck: 'hello' });
  });
}

/**
 * @param {Session} session
 * @param {Layout} layout
 * @param {Ashdeck} api
 */
export function serveHost(session, layout, api) {
  /** @type {Record<string, (...parameters: any[]) => unknown>} */
  const methods = { run: api.run, snapshot: api.snapshot, proxy: api.proxy };
  receive('call', ({ id, method, parameters }) => {
    try {
      send({ ashdeck: 'answer', id, result: methods[method](...parameters) });
    } catch (error) {
      send({ ashdeck: 'answer', id, error: /** @type {Error} */ (error).message });
    }
  });
  receive('style', ({ theme, lang }) => layout.restyle({ theme, lang: lang === 'zh' ? 'zh' : 'en' }));
  const measure = () => send({ ashdeck: 'size', height: Math.ceil(document.body.getBoundingClientRect().height) });
  new ResizeObserver(measure).observe(document.body);
  measure();
  let started = false;
  session.watch('change', () => {
    if (started && settings.hosted)
      send({ ashdeck: 'change', digest: session.page.digest(), ops: JSON.parse(session.save).ops });
  });
  started = true;
  if (settings.hosted) {
    send({
      ashdeck: 'ready',
      title: session.about.title,
      figure: svgUrl(session.kernel.figure(session.save, settings.lang)),
    });
  }
}
