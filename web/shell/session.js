// The live kernel and what it last reported. Every part of the shell watches this one object.
import { device } from './device.js';
import { failure } from './failure.js';
import { restartKernel } from './kernel.js';
import { isDark, messageOf, reducedMotion, settings } from './settings.js';

/** @import { Kernel, Page, Request } from './types.js' */

/**
 * `render`: the chrome is new. `change`: so is the position. `spec`: so is the spec.
 * `paint`: the canvas is out of date.
 * @typedef {'render' | 'change' | 'spec' | 'paint'} Topic
 */

/** Whether a request shows that the reader is at work. The rest can follow from what a script did. */
function isReadersOwn(/** @type {Request} */ request) {
  if (request.kind === 'pointer') return request.phase === 'up';
  return !['command', 'stored', 'jobDone', 'jobFailed'].includes(request.kind);
}

export class Session {
  /** A message from the shell itself, shown until the position changes or the view has a notice. */
  message = '';
  /** Whether the board shows the policy's whole game, which a change of spec then plays again. */
  showsPolicy = false;
  narrow = false;
  /** @type {{ notice: string, cancel(): void } | undefined} Long work in a worker. */
  working;
  #events = new EventTarget();

  /**
   * @param {Kernel} kernel
   * @param {string} save the position to open on
   * @param {string | undefined} place where a reload left the reader, to open on instead
   * @param {ReturnType<import('./slot.js').Slot['drafts']>} drafts
   */
  constructor(kernel, save, place, drafts) {
    this.kernel = kernel;
    this.drafts = drafts;
    this.page = new kernel.Page(save, place, this.#look(), device);
    this.chrome = this.page.chrome();
    this.about = this.page.about();
    /** The last good position. It lives here because a trap takes the kernel's memory with it. */
    this.save = this.page.save();
    this.specText = this.page.specText();
    /** False while the position is the author's or a script's. Only the reader's own is stored. */
    this.isReaders = place !== undefined;
  }

  #look() {
    return { lang: settings.lang, dark: isDark(), narrow: this.narrow, show: settings.show };
  }

  /**
   * Calls `listener` now, and on each `topic` until `signal` aborts.
   * @param {Topic} topic
   * @param {() => void} listener
   * @param {AbortSignal} [signal]
   */
  watch(topic, listener, signal) {
    this.#events.addEventListener(topic, listener, { signal });
    listener();
  }

  /** @param {Topic} topic */
  announce(topic) {
    this.#events.dispatchEvent(new Event(topic));
  }

  /**
   * Calls into the kernel. After a trap it starts a new one on the last good position, and throws.
   * @template Result
   * @param {(page: Page) => Result} call
   */
  guard(call) {
    try {
      return call(this.page);
    } catch (error) {
      if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) throw error;
      this.kernel = restartKernel();
      this.page = new this.kernel.Page(this.save, undefined, this.#look(), device);
      this.chrome.revision = -1;
      this.refresh();
      const trap = failure(
        '内核意外停止，已按操作记录恢复局面。',
        'The kernel stopped unexpectedly. The position was restored from its ops.',
      );
      this.say(trap);
      throw trap;
    }
  }

  /**
   * Changes something in the kernel and shows the result. It throws on bad input.
   * @template Result
   * @param {(page: Page) => Result} call
   */
  update(call) {
    return this.guard((page) => {
      const result = call(page);
      if (reducedMotion.matches) page.advance(Infinity);
      this.refresh();
      return result;
    });
  }

  /**
   * Like `update`, for a script. The position is then no longer the reader's.
   * @template Result
   * @param {(page: Page) => Result} call
   */
  script(call) {
    return this.update((page) => {
      const result = call(page);
      this.isReaders = false;
      return result;
    });
  }

  /**
   * Passes the reader's input on. False if nothing had a use for it.
   * @param {Request} request
   * @param {(error: unknown) => void} [complain] where a refusal is shown
   */
  send(request, complain = (error) => this.say(error)) {
    try {
      // Most movements of the pointer change nothing, and are not worth a render.
      if (!this.guard((page) => page.request(request))) return false;
      this.isReaders ||= isReadersOwn(request);
      this.update(() => {});
      return true;
    } catch (error) {
      complain(error);
      return false;
    }
  }

  /** @param {unknown} message an error or a string */
  say(message) {
    this.message = typeof message === 'string' ? message : messageOf(message);
    this.announce('render');
  }

  /** Passes on the language, theme and width. */
  configure() {
    this.page.configure(this.#look());
    this.about = this.page.about();
    this.refresh();
  }

  refresh() {
    const { revision, effects, notice } = this.chrome;
    this.chrome = this.page.chrome();
    this.chrome.effects.unshift(...effects);
    if (this.chrome.notice && this.chrome.notice !== notice) this.message = '';
    if (this.chrome.revision !== revision) {
      const specText = this.page.specText();
      this.save = this.page.save();
      this.message = '';
      this.showsPolicy = false;
      if (specText !== this.specText) {
        this.specText = specText;
        this.about = this.page.about();
        this.announce('spec');
      }
      this.announce('change');
    }
    this.announce('render');
    this.announce('paint');
  }

  /**
   * Plays from the start for a script, and shows the end at once. Without `ops` the spec's policy plays.
   * @param {string} spec
   * @param {string} [ops] as JSON
   */
  run(spec, ops) {
    this.script((page) => {
      page.run(spec, ops);
      page.advance(Infinity);
    });
    this.showsPolicy = ops === undefined;
  }
}
