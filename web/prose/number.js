// <ashdeck-number>: a measured value in a sentence. Its interval and sample are a hover or a tap away.
import { langOf } from '../embed/style.js';
import { h } from '../shell/dom.js';
import { detailsOf } from '../shell/failure.js';
import { NOTE_STYLES, ROOM_STYLES, replaceText, shadowOf, showNote, textOf } from './dress.js';
import { BUSY_STYLES } from './figures.js';
import { kernelFor } from './kernels.js';
import { isExample, requestOf } from './requests.js';
import { run } from './workers.js';

/** @import { ProseContent } from '../shell/types.js' */

const STYLES = `${BUSY_STYLES}${ROOM_STYLES}
@media screen {
  .room { border-bottom: 1px dotted color-mix(in srgb, currentColor 55%, transparent); line-height: 1.15; cursor: help; }
}`;
/** A pointer that is only passing over a number is not asking about it. */
const HOVER_MILLIS = 250;

const [note, noteHost] = [h('div', { class: 'note', role: 'tooltip' }), h('div', { id: 'ashdeck-detail' })];
/** @type {AshdeckNumber | undefined} The number that the note is about. */
let explained;

export class AshdeckNumber extends HTMLElement {
  #room = h('span', { class: 'room' }, h('slot'));
  /** @type {{ text: string, cells: [] } | undefined} */
  #printed;
  /** @type {string | undefined} Of the value on show, where that is not the printed one. */
  #detail;
  #isMeasuring = false;

  constructor() {
    super();
    shadowOf(this, STYLES).append(this.#room);
    let hover = 0;
    const close = () => {
      clearTimeout(hover);
      if (explained !== this) return;
      explained = undefined;
      noteHost.remove();
    };
    const open = () => isExample(this) || (explained = this).#explain();
    this.addEventListener('pointerenter', () => (hover = window.setTimeout(open, HOVER_MILLIS)));
    this.addEventListener('pointerleave', ({ pointerType }) =>
      pointerType === 'mouse' ? close() : clearTimeout(hover),
    );
    for (const name of ['click', 'focus']) this.addEventListener(name, open);
    this.addEventListener('blur', close);
    this.addEventListener('keydown', ({ key }) => key === 'Escape' && close());
  }

  connectedCallback() {
    if (!this.hasAttribute('tabindex')) this.tabIndex = 0;
  }

  disconnectedCallback() {
    if (explained === this) noteHost.remove();
  }

  get printed() {
    return (this.#printed ??= { text: textOf(this), cells: [] });
  }

  /**
   * @param {ProseContent} content
   * @param {boolean} isRough
   */
  show(content, isRough) {
    if (content.kind !== 'number') return;
    const rough = langOf(this) === 'zh' ? '粗略值：' : 'A rough value: ';
    this.#detail = (isRough ? rough : '') + content.detail;
    const longest = [this.#room.dataset.room ?? this.printed.text, content.text].sort((a, b) => b.length - a.length);
    this.#write(content.text, longest[0]);
  }

  restore() {
    this.#detail = undefined;
    this.#write(this.printed.text, this.printed.text);
  }

  /**
   * @param {string} text
   * @param {string} room
   */
  #write(text, room) {
    this.#room.dataset.room = room;
    replaceText(this, text);
    if (explained === this) this.#explain();
  }

  #explain() {
    const detail = this.#detail ?? this.dataset.detail;
    if (!noteHost.shadowRoot) shadowOf(noteHost, NOTE_STYLES).append(note);
    document.body.append(noteHost);
    showNote(note, (this.ariaDescription = detail ?? '…'), this);
    if (detail === undefined && !this.#isMeasuring) void this.#measure();
  }

  /** Where no preprocessor has written the detail down, it is measured when it is first asked for. */
  async #measure() {
    this.#isMeasuring = true;
    try {
      const request = await requestOf(this);
      const [{ content }] = await run('long', await kernelFor(request), 'answers', [[request], undefined]);
      if (content?.kind === 'number' && this.#detail === undefined) this.dataset.detail = content.detail;
      if (explained === this) this.#explain();
    } catch (error) {
      if (explained === this) showNote(note, detailsOf(error)[langOf(this) === 'zh' ? 'zh' : 'message'], this);
    }
    this.#isMeasuring = false;
  }
}
