// The spec as a form, generated from the field declarations.
import { button, h, setOptions } from '../dom.js';
import { numberBox } from '../number-box.js';
import { settings, t } from '../settings.js';

/** @import { Field, Json, OfKind } from '../types.js' */
/** @typedef {{ element: HTMLElement, show(value: Json): void }} Editor */
/** @typedef {{ parts: HTMLElement[], show(value: Json): void }} Inputs */

/**
 * Where a form's changes go. One that is taken comes back through `show`.
 * @typedef {object} Owner
 * @property {(path: string, value: Json, tweak: boolean) => unknown} edit `tweak` is false for a list's Add and Remove
 * @property {(error: unknown) => void} complain
 */

/** A longer list is shown in parts of this size. */
const PAGE_ITEMS = 24;

/**
 * @param {Json} root
 * @param {string} path
 * @returns {Json}
 */
export function valueAt(root, path) {
  const member = (/** @type {Json} */ value, /** @type {string} */ key) =>
    key === '' ? value : (/** @type {Record<string, Json>} */ (Object(value))[key] ?? null);
  return path.split('.').reduce(member, root);
}

/**
 * @param {Field} field
 * @param {OfKind<Field['values'], 'int'>} range
 * @param {(value: Json) => unknown} edit
 * @param {Owner['complain']} complain
 * @returns {Inputs}
 */
function wholeNumber(field, range, edit, complain) {
  const box = numberBox({ commit: edit, complain, checksRange: false });
  const slider = h('input', { type: 'range', min: range.min });
  slider.addEventListener('input', () => edit(slider.valueAsNumber));
  // Where the last value was refused, the slider goes back once it is let go.
  slider.addEventListener('change', () => (slider.valueAsNumber = box.value));
  const show = (/** @type {Json} */ value) => {
    // The slider spans the useful part of a huge range; the box reaches all of it.
    const useful = Math.max(range.min + 20, 4 * Number(field.default), 2 * Number(value));
    if (slider !== document.activeElement) slider.max = String(Math.min(range.max, useful));
    slider.valueAsNumber = Number(value);
    box.show(Number(value), range);
  };
  return { parts: field.path === 'seed' ? [box.element] : [slider, box.element], show };
}

/**
 * Text for players, which may run to paragraphs. Any text is valid, so it is taken as it is typed.
 * @param {(value: Json) => unknown} edit
 * @returns {Inputs}
 */
function phrase(edit) {
  /** @type {Json} */
  let current = '';
  const box = h('textarea', { rows: 1, spellcheck: 'false' });
  const take = () => edit(typeof current === 'object' ? { ...current, [settings.lang]: box.value } : box.value);
  box.addEventListener('input', (event) => (event instanceof InputEvent && event.isComposing) || take());
  box.addEventListener('compositionend', take);
  box.addEventListener('blur', () => show(current));
  const show = (/** @type {Json} */ value) => {
    current = value;
    const text = String(
      typeof value === 'object' ? (valueAt(value, settings.lang) ?? Object.values(value ?? {})[0]) : value,
    );
    box.rows = Math.min(8, text.split('\n').length + Math.floor(text.length / 40));
    if (box !== document.activeElement) box.value = text;
  };
  return { parts: [box], show };
}

/**
 * An input that hands over a finished value, and then shows the one in use.
 * @param {HTMLInputElement | HTMLSelectElement} input
 * @param {'checked' | 'value'} property
 * @param {(value: Json) => unknown} edit
 * @returns {Inputs}
 */
function plain(input, property, edit) {
  /** @type {Json} */
  let current = null;
  const show = (/** @type {Json} */ value) => Object.assign(input, { [property]: (current = value) });
  input.addEventListener('change', () => {
    edit(property === 'checked' && input instanceof HTMLInputElement ? input.checked : input.value);
    show(current);
  });
  return { parts: [input], show };
}

/**
 * @param {Field} field
 * @param {(value: Json) => unknown} edit
 * @param {Owner['complain']} complain
 * @returns {Inputs}
 */
function inputs(field, edit, complain) {
  const { values } = field;
  if (values.kind === 'int') return wholeNumber(field, values, edit, complain);
  if (values.kind === 'phrase') return phrase(edit);
  if (values.kind === 'flag') return plain(h('input', { type: 'checkbox' }), 'checked', edit);
  if (values.kind !== 'choice') return plain(h('input', { type: 'text', spellcheck: 'false' }), 'value', edit);
  const select = h('select');
  setOptions(select, values.options, '');
  return plain(select, 'value', edit);
}

/**
 * @param {Field} field
 * @param {Field[]} item the fields of each entry
 * @param {string} path
 * @param {Owner} owner
 * @returns {Editor}
 */
function listEditor(field, item, path, owner) {
  const [summary, body] = [h('summary'), h('div', { class: 'stack' })];
  const element = h('details', { class: 'list', 'data-path': path, ontoggle: () => show(items) }, summary, body);
  const isBare = item[0].path === '';
  /** @type {Json[]} */
  let items = [];
  /** @type {Editor[] | undefined} */
  let editors;
  let first = 0;

  function pager() {
    const select = h('select', { 'aria-label': t('显示哪几项', 'Entries to show') });
    const starts = items.map((_, index) => index).filter((index) => index % PAGE_ITEMS === 0);
    const label = (/** @type {number} */ start) => `${start + 1}–${Math.min(start + PAGE_ITEMS, items.length)}`;
    setOptions(
      select,
      starts.map((start) => ({ value: String(start), label: label(start) })),
      String(first),
    );
    select.addEventListener('change', () => {
      [first, editors] = [Number(select.value), undefined];
      show(items);
    });
    return select;
  }

  function build() {
    if (first >= items.length) first = 0;
    editors = items
      .slice(first, first + PAGE_ITEMS)
      .map((_, index) => formFor(item, `${path}.${first + index}`, owner));
    const entries = editors.map((editor, index) => {
      const remove = button(t('删除', 'Remove'), () => owner.edit(path, items.toSpliced(first + index, 1), false));
      return h('div', { class: 'item' }, editor.element, remove);
    });
    const add = () => {
      first = items.length - (items.length % PAGE_ITEMS);
      owner.edit(path, [...items, isBare ? (items.at(-1) ?? item[0].default) : {}], false);
    };
    const foot = h('div', {}, button(t('添加一项', 'Add one'), add));
    body.replaceChildren(...(items.length > PAGE_ITEMS ? [pager()] : []), ...entries, foot);
  }

  /** @param {Json} value */
  function show(value) {
    const now = Array.isArray(value) ? value : [];
    if (now.length !== items.length) editors = undefined;
    items = now;
    summary.replaceChildren(`${field.about} `, h('code', {}, `${field.path} (${items.length})`));
    if (element.open && !editors) build();
    editors?.forEach((editor, index) => editor.show(items[first + index]));
  }
  return { element, show };
}

/**
 * @param {Field[]} fields
 * @param {string} base the path of the list item that they belong to, or empty
 * @param {Owner} owner
 * @returns {Editor}
 */
export function formFor(fields, base, owner) {
  const editors = fields.map((field) => {
    const path = [base, field.path].filter(Boolean).join('.');
    if (field.values.kind === 'list') return listEditor(field, field.values.item, path, owner);
    const { parts, show } = inputs(field, (value) => owner.edit(path, value, true), owner.complain);
    for (const part of parts) part.ariaLabel = `${field.about} ${path}`;
    parts.at(-1)?.setAttribute('name', path);
    const name = h('div', { class: 'name' }, h('span', {}, field.about), h('code', {}, path));
    const attributes = { class: `setting ${field.values.kind}`, 'data-path': path };
    return { element: h('div', attributes, name, h('div', { class: 'value' }, ...parts)), show };
  });
  return {
    element: h('div', { class: 'form' }, ...editors.map(({ element }) => element)),
    show: (value) => editors.forEach((editor, index) => editor.show(valueAt(value, fields[index].path))),
  };
}
