// The one control that puts every knob back to what is printed. It shows while any has been moved.
import { langOf } from '../embed/style.js';
import { button, h } from '../shell/dom.js';
import { NOTE_STYLES, paperOf, shadowOf } from './dress.js';

/** @import { AshdeckKnob } from './knob.js' */

const STYLES = `${NOTE_STYLES}
button.note { position: fixed; inset: auto 1em 1em auto; min-height: 2.75em; padding-inline: 1.1em; border-radius: 2em; cursor: pointer; }`;

/** @type {Set<AshdeckKnob>} */
const moved = new Set();
const reset = button('', () => moved.forEach((knob) => knob.reset()), { class: 'note' });
const host = h('div', { id: 'ashdeck-reset' });

/** @param {AshdeckKnob} knob one that has just moved, or has left the page */
export function offerReset(knob) {
  if (knob.isMoved && knob.isConnected) moved.add(knob);
  else moved.delete(knob);
  if (moved.size === 0) {
    // The button is about to go, and the keyboard would lose its place with it.
    if (reset.matches(':focus-visible')) knob.focus({ preventScroll: true });
    return host.remove();
  }
  if (host.isConnected) return;
  if (!host.shadowRoot) shadowOf(host, STYLES).append(reset);
  reset.textContent = langOf(knob) === 'zh' ? '↺ 恢复书中的数值' : '↺ Reset to the printed values';
  Object.assign(reset.style, paperOf(knob));
  document.body.append(host);
}
