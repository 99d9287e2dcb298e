// The page's side of an embed. It listens to its own parent window and to no other.
import { svgUrl } from './dom.js';
import { detailsOf } from './failure.js';
import { autoplayWholeGame } from './panels/policy.js';
import { settings } from './settings.js';

/** @import { Session } from './session.js' */
/** @import { Layout } from './layout.js' */
/** @import { ProseRequest } from './types.js' */
/** @import { Ashdeck } from '../ashdeck.js' */
/** @import { EmbedOpening, ToHost, ToPage } from '../embed/messages.js' */

/**
 * A host may be a file or another origin. Nothing sent is secret from the page that framed us.
 * @param {ToHost} message
 */
export function sendToHost(message) {
  parent.postMessage(message, '*');
}

/**
 * @template {ToPage['ashdeck']} Kind
 * @param {Kind} kind
 * @param {(message: Extract<ToPage, { ashdeck: Kind }>) => void} listener
 */
function receive(kind, listener) {
  addEventListener('message', ({ source, data }) => source === parent && data?.ashdeck === kind && listener(data));
}

/** @returns {Promise<EmbedOpening>} the attributes of the element that made this frame */
export function askForOpening() {
  return new Promise((resolve) => {
    receive('open', ({ ashdeck: _kind, ...opening }) => resolve(opening));
    sendToHost({ ashdeck: 'hello' });
  });
}

/**
 * @param {Session} session
 * @param {Layout} layout
 * @param {Ashdeck} api
 * @param {(request: ProseRequest) => void} follow
 */
export function serveHost(session, layout, api, follow) {
  const methods = { run: api.run, snapshot: api.snapshot, proxy: api.proxy };
  receive('call', ({ id, method, parameters }) => {
    try {
      sendToHost({ ashdeck: 'answer', id, result: methods[method](...parameters) });
    } catch (error) {
      const { message, kind } = detailsOf(error);
      sendToHost({ ashdeck: 'answer', id, error: message, kind });
    }
  });
  receive('style', ({ theme, lang, screen }) => {
    if (screen) document.documentElement.style.setProperty('--screen', `${screen}px`);
    layout.restyle({ theme, lang: lang === 'zh' ? 'zh' : 'en' });
  });
  const measure = () =>
    sendToHost({ ashdeck: 'size', height: Math.ceil(document.body.getBoundingClientRect().height) });
  new ResizeObserver(measure).observe(document.body);
  measure();
  if (!settings.hosted) return;
  let started = false;
  session.watch('change', () => {
    if (started) sendToHost({ ashdeck: 'change', digest: session.page.digest(), ops: session.page.ops() });
  });
  started = true;
  const figure = () => svgUrl(session.kernel.figure(session.save, settings.lang));
  receive('follow', async ({ request }) => {
    try {
      follow(request);
      if (settings.autoplay && !session.isReaders) await autoplayWholeGame(session);
    } catch (error) {
      session.say(error);
    }
    sendToHost({ ashdeck: 'followed', figure: figure() });
  });
  sendToHost({ ashdeck: 'ready', title: session.about.title, figure: figure() });
}
