// The declared controls that hold a value.
import { button, h, isComposing, setOptions, setText } from './dom.js';
import { t } from './settings.js';

/** @import { Control } from './types.js' */
/** @import { Renderer, Widget } from './controls.js' */

/**
 * Lays a label, its inputs and any submit button out as one control.
 * @param {Control} control
 * @param {HTMLElement[]} parts
 * @param {() => void} submit
 * @param {(control: Control, previous?: Control) => void} update
 * @returns {Widget}
 */
function labelled(control, parts, submit, update) {
  const [name, confirm] = [h('span', { class: 'name' }), control.submit === null ? undefined : button('', submit)];
  const element = h('fieldset', { class: `control ${control.kind}` }, name, ...parts, confirm);
  return {
    element,
    update(next, previous) {
      setText(name, next.label);
      for (const part of parts) if (!(part instanceof HTMLButtonElement)) part.setAttribute('aria-label', next.label);
      if (confirm) setText(confirm, next.submit ?? '');
      confirm?.classList.toggle('primary', next.primary);
      element.disabled = !next.enabled;
      update(next, previous);
    },
  };
}

/** @type {Renderer} */
function number(control, send) {
  const slider = h('input', { type: 'range' });
  const exact = h('input', { type: 'number' });
  const set = (/** @type {number} */ value) => {
    slider.value = String(value);
    exact.value = slider.value;
    if (control.submit === null) send(slider.value);
  };
  slider.addEventListener('input', () => set(slider.valueAsNumber));
  exact.addEventListener('change', () => set(exact.valueAsNumber));
  const less = button('−', () => set(slider.valueAsNumber - 1), { 'aria-label': t('减一', 'One less') });
  const more = button('+', () => set(slider.valueAsNumber + 1), { 'aria-label': t('加一', 'One more') });
  return labelled(
    control,
    [less, slider, more, exact],
    () => send(slider.value),
    (next, previous) => {
      const [min, max] = next.extra;
      // A value that waits for its button is the player's until the question changes.
      const asked = (/** @type {Control | undefined} */ own) => own && `${own.label} ${own.extra} ${own.value}`;
      if (next.submit !== null && asked(next) === asked(previous)) return;
      for (const input of [slider, exact]) Object.assign(input, { min, max, value: next.value });
    },
  );
}

/** @type {Renderer} */
function select(control, send) {
  const list = h('select', { onchange: () => control.submit === null && send(list.value) });
  return labelled(
    control,
    [list],
    () => send(list.value),
    (next, previous) => {
      if (String(next.extra) !== String(previous?.extra)) setOptions(list, next.extra, next.value);
      else if (next.submit === null || next.value !== previous?.value) list.value = next.value;
    },
  );
}

/** @type {Renderer} */
function field(control, send) {
  /** @type {HTMLInputElement | HTMLTextAreaElement} */
  const input =
    control.extra > 1 ? h('textarea', { rows: control.extra, spellcheck: 'false' }) : h('input', { type: 'text' });
  if (control.submit === null) input.addEventListener('change', () => send(input.value));
  else if (input instanceof HTMLInputElement) {
    input.addEventListener('keydown', (event) => event.key === 'Enter' && !isComposing(event) && send(input.value));
  }
  return labelled(
    control,
    [input],
    () => send(input.value),
    (next, previous) => {
      if (next.value !== previous?.value) input.value = next.value;
    },
  );
}

/** @type {Renderer} */
function prompt(control, send) {
  const input = h('input', { type: 'text', autocomplete: 'off', autocapitalize: 'off', enterkeyhint: 'send' });
  /** @type {string[]} */
  const history = [];
  let [place, draft] = [0, ''];
  const submit = () => {
    const line = input.value;
    if (!line.trim()) return;
    place = history.push(line);
    input.value = '';
    send(line);
  };
  input.addEventListener('keydown', (event) => {
    if (isComposing(event)) return;
    if (event.key === 'Enter') submit();
    const next = place + ({ ArrowUp: -1, ArrowDown: 1 }[event.key] ?? NaN);
    if (!(next >= 0 && next <= history.length)) return;
    if (place === history.length) draft = input.value;
    place = next;
    input.value = history[place] ?? draft;
    event.preventDefault();
  });
  return labelled(control, [input], submit, () => {});
}

/** @type {Renderer} */
function toggle(_, send) {
  const box = h('input', { type: 'checkbox', onchange: () => send(String(box.checked)) });
  const name = h('span');
  return {
    element: h('label', { class: 'toggle' }, box, name),
    update({ label, value, enabled }) {
      setText(name, label);
      Object.assign(box, { checked: value, disabled: !enabled });
    },
  };
}

export const INPUTS = { number, select, field, prompt, toggle };
