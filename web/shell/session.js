// The live kernel and what it last reported. Every part of the shell watches this one object.
import { device } from './device.js';
import { failure, isDark, messageOf, reducedMotion, settings } from './settings.js';

/** @import { About, Chrome, Kernel, Page } from './types.js' */

/**
 * `render`: the chrome is new. `change`: so is the position. `spec`: so is the spec.
 * `paint`: the canvas is out of date.
 * @typedef {'render' | 'change' | 'spec' | 'paint'} Topic
 */

export class Session {
  /** @type {Kernel} */
  kernel;
  /** @type {Page} */
  page;
  /** @type {Chrome} */
  chrome;
  /** @type {About} */
  about;
  /** The last good position. It lives here because a trap takes the kernel's memory with it. */
  save;
  specText;
  /** A message from the shell itself, shown until the position changes or the view has a notice. */
  message = '';
  /** Whether the board shows the policy's whole game, which a change of spec then plays again. */
  showsPolicy = false;
  narrow = false;
  #module;
  #events = new EventTarget();

  /**
   * @param {WebAssembly.Module} module
   * @param {string} opening a spec or a save
   */
  constructor(module, opening) {
    this.#module = module;
    this.kernel = this.#instantiate();
    this.page = new this.kernel.Page(opening, device);
    this.page.configure(settings.lang, isDark(), false);
    this.chrome = JSON.parse(this.page.chrome());
    this.about = JSON.parse(this.page.about());
    this.save = this.page.save();
    this.specText = this.page.spec();
  }

  #instantiate() {
    const kernel = ashdeckBindings();
    kernel.initSync({ module: this.#module }).ashdeck_register();
    return kernel;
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
      this.kernel = this.#instantiate();
      this.page = new this.kernel.Page(this.save, device);
      this.chrome.revision = -1;
      this.configure();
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
   * Like `update`, for a player's input: an error becomes a message on the page.
   * @template Result
   * @param {(page: Page) => Result} call
   */
  act(call) {
    try {
      return this.update(call);
    } catch (error) {
      this.say(error);
      return undefined;
    }
  }

  /** @param {unknown} message an error or a string */
  say(message) {
    this.message = typeof message === 'string' ? message : messageOf(message);
    this.announce('render');
  }

  /** Passes on the language, theme and width. */
  configure() {
    this.page.configure(settings.lang, isDark(), this.narrow);
    this.about = JSON.parse(this.page.about());
    this.refresh();
  }

  refresh() {
    const { revision, effects, notice } = this.chrome;
    this.chrome = JSON.parse(this.page.chrome());
    this.chrome.effects.unshift(...effects);
    if (this.chrome.notice && this.chrome.notice !== notice) this.message = '';
    if (this.chrome.revision !== revision) {
      const specText = this.page.spec();
      this.save = this.page.save();
      this.message = '';
      this.showsPolicy = false;
      if (specText !== this.specText) {
        this.specText = specText;
        this.about = JSON.parse(this.page.about());
        this.announce('spec');
      }
      this.announce('change');
    }
    this.announce('render');
    this.announce('paint');
  }

  /**
   * Plays from the start and shows the end at once. Without `ops` the spec's policy plays.
   * @param {string} spec
   * @param {string} [ops] as JSON
   */
  run(spec, ops) {
    this.update((page) => {
      page.run(spec, ops);
      page.advance(Infinity);
    });
    this.showsPolicy = ops === undefined;
  }
}
