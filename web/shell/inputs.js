// The declared controls that hold a value.
import { button, h, isComposing, setOptions, setText } from './dom.js';
import { numberBox } from './number-box.js';
import { t } from './settings.js';

/** @import { Session } from './session.js' */
/** @import { Control, Widget } from './types.js' */
/** @import { Rendered, Renderer } from './controls.js' */

/**
 * Lays a label, its inputs and any submit button out as one control.
 * @template {Widget['kind']} Kind
 * @param {Control} control
 * @param {HTMLElement[]} parts
 * @param {() => void} submit
 * @param {Rendered<Kind>['update']} update
 * @returns {Rendered<Kind>}
 */
function labelled(control, parts, submit, update) {
  const [name, confirm] = [h('span', { class: 'name' }), control.submit === null ? undefined : button('', submit)];
  const element = h('fieldset', { class: `control ${control.widget.kind}` }, name, ...parts, confirm);
  return {
    element,
    update(widget, next) {
      setText(name, next.label);
      for (const part of parts) if (!(part instanceof HTMLButtonElement)) part.setAttribute('aria-label', next.label);
      if (confirm) setText(confirm, next.submit ?? '');
      confirm?.classList.toggle('primary', next.primary);
      element.disabled = !next.enabled;
      update(widget, next);
    },
  };
}

/**
 * Keeps what is typed in a box and not yet sent, for a reload or a change of language.
 * @param {Session} session
 * @param {Control} control
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 */
function draftOf({ drafts }, control, input) {
  const name = `typed ${control.action}`;
  let over = '';
  input.addEventListener('input', () => drafts.set(name, { over, text: input.value }));
  return {
    /** Shows the view's text, or what the reader had typed over that same text. */
    show(/** @type {string} */ text) {
      const draft = drafts.get(name, { over: text, text });
      input.value = draft.over === (over = text) ? draft.text : text;
    },
    forget: () => drafts.set(name, undefined),
  };
}

/** @type {Renderer<'number'>} */
function number({ control, send, session }) {
  const slider = h('input', { type: 'range' });
  const set = (/** @type {number} */ value) => {
    slider.valueAsNumber = value;
    if (control.submit === null) send(slider.value);
    else box.show(slider.valueAsNumber);
  };
  const box = numberBox({ commit: set, complain: (error) => session.say(error) });
  slider.addEventListener('input', () => set(slider.valueAsNumber));
  const stepper = (/** @type {string} */ sign, /** @type {number} */ step, /** @type {string} */ label) =>
    button(sign, () => set(box.value + step), { 'aria-label': label, 'data-repeats': true });
  const parts = [stepper('−', -1, t('减一', 'One less')), slider, stepper('+', 1, t('加一', 'One more')), box.element];
  let asked = '';
  return labelled(
    control,
    parts,
    () => send(String(box.value)),
    ({ min, max, value }, { label, submit }) => {
      // A value that waits for its button is the player's until the question changes.
      const question = `${label} ${min} ${max} ${value}`;
      if (submit !== null && question === asked) return;
      asked = question;
      Object.assign(slider, { min, max, value });
      box.show(value, { min, max });
    },
  );
}

/** @type {Renderer<'select'>} */
function select({ control, send }) {
  const list = h('select');
  if (control.submit === null) list.addEventListener('change', () => send(list.value));
  let shown = { options: '', value: '' };
  return labelled(
    control,
    [list],
    () => send(list.value),
    ({ options, value }, { submit }) => {
      const now = { options: JSON.stringify(options), value };
      if (now.options !== shown.options) setOptions(list, options, value);
      else if (submit === null || value !== shown.value) list.value = value;
      shown = now;
    },
  );
}

/** @type {Renderer<'field'>} */
function field({ control, widget, send, session }) {
  /** @type {HTMLInputElement | HTMLTextAreaElement} */
  const input =
    widget.rows > 1 ? h('textarea', { rows: widget.rows, spellcheck: 'false' }) : h('input', { type: 'text' });
  const draft = draftOf(session, control, input);
  const submit = () => {
    draft.forget();
    send(input.value);
  };
  if (control.submit === null) input.addEventListener('change', submit);
  else if (input instanceof HTMLInputElement) {
    input.addEventListener('keydown', (event) => event.key === 'Enter' && !isComposing(event) && submit());
  }
  /** @type {string | undefined} */
  let shown;
  return labelled(control, [input], submit, ({ value }) => {
    if (value !== shown) draft.show((shown = value));
  });
}

/** @type {Renderer<'prompt'>} */
function prompt({ control, send, session }) {
  const input = h('input', { type: 'text', autocomplete: 'off', autocapitalize: 'off', enterkeyhint: 'send' });
  const draft = draftOf(session, control, input);
  draft.show('');
  /** @type {string[]} */
  const history = [];
  let [place, unsent] = [0, ''];
  const submit = () => {
    const line = input.value;
    if (!line.trim()) return;
    place = history.push(line);
    input.value = '';
    draft.forget();
    send(line);
  };
  input.addEventListener('send', submit);
  input.addEventListener('keydown', (event) => {
    if (isComposing(event)) return;
    if (event.key === 'Enter') submit();
    const next = place + ({ ArrowUp: -1, ArrowDown: 1 }[event.key] ?? NaN);
    if (!(next >= 0 && next <= history.length)) return;
    if (place === history.length) unsent = input.value;
    place = next;
    input.value = history[place] ?? unsent;
    event.preventDefault();
  });
  return labelled(control, [input], submit, () => {});
}

/** @type {Renderer<'toggle'>} */
function toggle({ send }) {
  const box = h('input', { type: 'checkbox' });
  box.addEventListener('change', () => send(String(box.checked)));
  const name = h('span');
  return {
    element: h('label', { class: 'toggle' }, box, name),
    update({ on }, { label, enabled }) {
      setText(name, label);
      Object.assign(box, { checked: on, disabled: !enabled });
    },
  };
}

export const INPUTS = { number, select, field, prompt, toggle };
