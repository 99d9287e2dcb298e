// <ashdeck-knob>: a field's value in a sentence, which a reader drags, types or steps with the arrow keys.
import { cameBack } from '../embed/host.js';
import { langOf } from '../embed/style.js';
import { h, isComposing } from '../shell/dom.js';
import { detailsOf, failure } from '../shell/failure.js';
import { thisTab } from '../shell/storage.js';
import { Dial } from './dial.js';
import { NOTE_STYLES, ROOM_STYLES, replaceText, shadowOf, showNote, textOf } from './dress.js';
import { kernelFor } from './kernels.js';
import { isExample, requestOf, scenarioOf } from './requests.js';
import { offerReset } from './reset.js';
import { run } from './workers.js';

const SLOP_PIXELS = 5;
/** @type {Record<string, number | undefined>} */
const STEPS = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1, PageUp: 10, PageDown: -10 };

const STYLES = `${NOTE_STYLES}${ROOM_STYLES}
:host { position: relative; }
.room { position: relative; }
input, button { position: absolute; inset: 0; width: 100%; padding: 0; border: 0; outline: 0; background: none; color: inherit;
  font: inherit; text-align: center; opacity: 0; pointer-events: none; }
@media screen {
  :host { --accent: var(--ashdeck-accent, var(--links, currentColor)); }
  .room { min-width: 1em; padding: 0 0.3em; border-bottom: 2px dashed; border-radius: 0.25em 0.25em 0 0; color: var(--accent);
    background: color-mix(in srgb, currentColor 13%, transparent); font-weight: 600; line-height: 1.3;
    cursor: ew-resize; touch-action: pan-y pinch-zoom; user-select: none; -webkit-user-select: none; -webkit-tap-highlight-color: transparent; }
  /* A finger needs more room than a digit has. */
  .room::before { content: ''; position: absolute; inset: -0.6em; }
  .room:has(button) { border-bottom-style: solid; cursor: pointer; }
  .room:focus-within { outline: 2px solid; outline-offset: 1px; }
  input { user-select: text; -webkit-user-select: text; }
  input:focus { opacity: 1; }
  input:focus + slot { opacity: 0; }
  .room:has([aria-invalid]) { color: var(--ashdeck-false, #d0482c); }
}`;

export class AshdeckKnob extends HTMLElement {
  #room = h('span', { class: 'room' });
  #reason = h('span', { class: 'note', role: 'alert' });
  /** @type {HTMLInputElement | HTMLButtonElement | undefined} */
  #control;
  /** @type {{ text: string, cells: [] } | undefined} */
  #printed;
  /** @type {Dial | undefined} */
  #ownDial;
  /** @type {Promise<void> | undefined} */
  #waking;

  get printed() {
    return (this.#printed ??= { text: textOf(this), cells: [] });
  }

  get text() {
    return textOf(this);
  }

  get isMoved() {
    return this.text !== this.printed.text;
  }

  get #dial() {
    return (this.#ownDial ??= new Dial(this, this.printed.text));
  }

  /** Where a reload finds its value. */
  get #key() {
    return `knob ${location.pathname} ${['data-chapter', 'for', 'field'].map((name) => this.getAttribute(name))}`;
  }

  connectedCallback() {
    if (this.shadowRoot || isExample(this)) return;
    shadowOf(this, STYLES, { delegatesFocus: true }).append(this.#room, this.#reason);
    this.#control = this.#dial.isNumeric ? this.#createBox() : h('button', { type: 'button' });
    this.#control.ariaLabel = this.ariaLabel ?? (this.title || this.getAttribute('field'));
    this.#room.append(this.#control, h('slot', { 'aria-hidden': 'true' }));
    this.#render();
    this.#listen();
    const kept = cameBack() ? thisTab.read(this.#key) : undefined;
    // The scenario's other elements may not be ready yet.
    if (kept) setTimeout(() => this.#move(kept));
    else thisTab.write(this.#key, undefined);
  }

  disconnectedCallback() {
    offerReset(this);
  }

  #createBox() {
    const box = h('input', { type: 'text', role: 'spinbutton', autocomplete: 'off', enterkeyhint: 'done' });
    box.addEventListener('focus', () => box.select());
    box.addEventListener('change', () => this.#whenKnown(() => this.#commit(box)));
    return box;
  }

  /** @param {HTMLInputElement} box */
  #commit(box) {
    const [{ min, max }, text] = [this.#dial, this.#dial.typed(box.value)];
    this.#move(text ?? this.text);
    if (text === undefined)
      this.#say(failure(`请输入 ${min} 到 ${max} 的数。`, `Enter a number from ${min} to ${max}.`));
  }

  #listen() {
    const turn = (/** @type {number} */ steps) =>
      this.#whenKnown(() => this.#move(this.#dial.turned(this.text, steps)));
    this.addEventListener('keydown', (event) => {
      // A book's own keys turn its pages and open its search.
      if (event.key !== 'Tab') event.stopPropagation();
      const steps =
        STEPS[event.key] ?? (this.#dial.isNumeric ? { Home: -Infinity, End: Infinity }[event.key] : undefined);
      const isTyping = this.#control instanceof HTMLInputElement && this.#control.value !== this.text;
      if (event.key === 'Escape') this.#render();
      if (steps === undefined || isComposing(event) || (isTyping && !/Up|Down/.test(event.key))) return;
      event.preventDefault();
      turn(steps);
    });
    this.addEventListener('focusin', () => this.#wake());

    /** @type {{ x: number, from: string, isDrag: boolean } | undefined} */
    let press;
    this.#room.addEventListener('pointerdown', (event) => {
      if (event.button > 0) return;
      press = { x: event.clientX, from: this.text, isDrag: false };
      this.#room.setPointerCapture(event.pointerId);
      if (event.pointerType === 'mouse') void this.#wake();
    });
    this.#room.addEventListener('pointermove', (event) => {
      if (!press || !this.#room.hasPointerCapture(event.pointerId)) return;
      const { x, from } = press;
      press.isDrag ||= Math.abs(event.clientX - x) > SLOP_PIXELS;
      if (press.isDrag)
        this.#whenKnown(() => this.#move(this.#dial.turned(from, this.#dial.stepsIn(event.clientX - x))));
    });
    // The browser has taken the touch for a scroll.
    this.#room.addEventListener('pointercancel', () => {
      const from = press?.isDrag && press.from;
      if (from) this.#whenKnown(() => this.#move(from));
    });
    this.#room.addEventListener('click', ({ detail }) => {
      if (detail > 0 && press?.isDrag) return;
      this.#control?.focus();
      if (!this.#dial.isNumeric) turn(1);
    });
  }

  /** Loads the kernel ahead of the first move, and asks it what values the field has. */
  #wake() {
    const learn = async () => {
      const request = await requestOf(this);
      const [{ content }] = await run('quick', await kernelFor(request), 'answers', [[request], undefined]);
      if (!this.#dial.isKnown || content?.kind === 'options') this.#dial.learn(content);
      this.#describe();
    };
    return (this.#waking ??= learn().catch((error) => {
      this.#waking = undefined;
      this.#say(error);
    }));
  }

  /** @param {() => void} act */
  #whenKnown(act) {
    if (this.#dial.isKnown) act();
    else void this.#wake().then(() => this.#dial.isKnown && act());
  }

  /** @param {string} text */
  #move(text) {
    const [scenario, isNew] = [scenarioOf(this), text !== this.text];
    const twins = scenario?.knobs.filter((knob) => knob.getAttribute('field') === this.getAttribute('field'));
    for (const knob of twins ?? [this]) knob.#show(text);
    thisTab.write(this.#key, this.isMoved ? text : undefined);
    if (isNew) scenario?.knobMoved(this);
    else if (!this.#control?.ariaInvalid) this.accept();
  }

  /** @param {string} text */
  #show(text) {
    if (this.printed.text !== text || this.isMoved) replaceText(this, text);
    offerReset(this);
    this.#render();
  }

  #render() {
    const control = this.#control;
    if (control instanceof HTMLInputElement) {
      control.value = this.text;
      if (control.matches(':focus')) control.select();
    }
    this.#describe();
  }

  #describe() {
    const [control, dial] = [this.#control, this.#dial];
    this.#room.dataset.room = dial.room;
    if (control instanceof HTMLInputElement) {
      const [ariaValueNow, ariaValueMin, ariaValueMax] = [dial.numberOf(this.text), dial.min, dial.max].map((value) =>
        Number.isNaN(value) ? null : String(value),
      );
      // A phone's number pad has no minus.
      Object.assign(control, {
        ariaValueNow,
        ariaValueMin,
        ariaValueMax,
        inputMode: dial.min < 0 ? 'text' : 'decimal',
      });
    } else if (control)
      control.ariaLabel = `${this.ariaLabel ?? (this.title || this.getAttribute('field'))}: ${this.text}`;
  }

  reset() {
    this.#move(this.printed.text);
  }

  /** Its scenario's knobs are valid together. */
  accept() {
    this.#reason.textContent = '';
    this.#control?.removeAttribute('aria-invalid');
  }

  /** @param {unknown} error why the figures have not followed it */
  refuse(error) {
    for (const knob of scenarioOf(this)?.knobs ?? []) knob.accept();
    this.#control?.setAttribute('aria-invalid', 'true');
    this.#say(error);
  }

  /** @param {unknown} error */
  #say(error) {
    showNote(this.#reason, detailsOf(error)[langOf(this) === 'zh' ? 'zh' : 'message'], this);
  }
}
