// One frame and the messages to and from it. Only that frame's own window is listened to.

/** @import { EmbedOpening, ToHost, ToPage } from './messages.js' */

/** A frame that has loaded and is still silent after this long is not one of our pages. */
const SILENCE_MILLIS = 15_000;

export class Connection {
  frame = document.createElement('iframe');
  /** @type {Promise<{ title: string, figure: string }>} */
  ready;
  /** @type {Map<number, { resolve(result: unknown): void, reject(error: Error): void }>} */
  #calls = new Map();
  #lastCall = 0;

  /**
   * @param {URL} url
   * @param {Promise<EmbedOpening>} opening the spec, seed and ops to send once the page asks
   * @param {{ change(detail: object): void, followed(figure: string): void }} listeners
   * @param {AbortSignal} signal
   */
  constructor(url, opening, listeners, signal) {
    const { frame } = this;
    // A host's redirect may drop the query, but not the frame's name.
    Object.assign(frame, { name: url.search, src: url.href, title: 'Ashdeck', allow: 'clipboard-write; fullscreen' });
    this.ready = new Promise((resolve, reject) => {
      let greeted = false;
      /** @type {{ [Kind in ToHost['ashdeck']]: (message: Extract<ToHost, { ashdeck: Kind }>) => unknown }} */
      const handlers = {
        hello: async () => {
          greeted = true;
          this.send({ ashdeck: 'open', ...(await opening) });
        },
        ready: resolve,
        failed: ({ message }) => reject(new Error(message)),
        size: ({ height }) => (frame.style.height = `${Number(height)}px`),
        change: ({ digest, ops }) => listeners.change({ digest, ops }),
        followed: ({ figure }) => listeners.followed(figure),
        answer: ({ id, result, error, kind }) => {
          if (error === undefined) this.#calls.get(id)?.resolve(result);
          else this.#calls.get(id)?.reject(Object.assign(new Error(error), { kind }));
          this.#calls.delete(id);
        },
      };
      /**
       * @template {ToHost['ashdeck']} Kind
       * @param {Kind} kind
       * @param {Extract<ToHost, { ashdeck: Kind }>} message
       */
      const handle = (kind, message) => handlers[kind](message);
      const receive = (/** @type {MessageEvent} */ { source, data }) => {
        if (source === frame.contentWindow && Object.hasOwn(handlers, data?.ashdeck)) handle(data.ashdeck, data);
      };
      addEventListener('message', receive, { signal });
      const giveUp = () => greeted || reject(new Error(`no prototype answers at ${url.pathname}`));
      frame.addEventListener('load', () => setTimeout(giveUp, isForeignPage(frame) ? 0 : SILENCE_MILLIS));
      signal.addEventListener('abort', () => {
        const gone = new Error('the prototype was removed or replaced');
        for (const call of [{ reject }, ...this.#calls.values()]) call.reject(gone);
      });
    });
  }

  /** The frame may be a file, which has no origin to name. */
  send(/** @type {ToPage} */ message) {
    this.frame.contentWindow?.postMessage(message, '*');
  }

  /**
   * @param {'run' | 'snapshot' | 'proxy'} method
   * @param {[ops?: import('../ashdeck.js').Ops]} parameters
   */
  async call(method, parameters) {
    await this.ready;
    return new Promise((resolve, reject) => {
      this.#calls.set(++this.#lastCall, { resolve, reject });
      this.send({ ashdeck: 'call', id: this.#lastCall, method, parameters });
    });
  }
}

/** On the host's own origin, a "not found" page can be recognised at once. */
function isForeignPage(/** @type {HTMLIFrameElement} */ frame) {
  return frame.contentDocument !== null && !frame.contentDocument.getElementById('opening');
}
