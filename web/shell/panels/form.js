// The spec as a form, generated from the field declarations.
import { button, h, setOptions } from '../dom.js';
import { settings, t } from '../settings.js';

/** @import { Field } from '../types.js' */
/** @typedef {(path: string, value: unknown) => void} Edit */
/** @typedef {{ element: HTMLElement, show(value: any): void }} Editor */

/** Longer lists are left to the JSON. */
const MOST_ITEMS = 24;
const SKELETON = ['game', 'id', 'spec_version', 'name', 'naming', 'invariant'];

/** Whether a field is the seed or one of the game's own. */
export function isSetting(/** @type {Field} */ field) {
  return !SKELETON.includes(field.path.split('.')[0]);
}

/**
 * @param {any} root
 * @param {string} path
 */
export function valueAt(root, path) {
  return path.split('.').reduce((value, key) => (key === '' ? value : value?.[key]), root);
}

/**
 * @param {any} root
 * @param {string} path
 * @param {unknown} value
 */
export function setValueAt(root, path, value) {
  const dot = path.lastIndexOf('.');
  valueAt(root, path.slice(0, Math.max(dot, 0)))[path.slice(dot + 1)] = value;
}

/** Typing in a box must not be interrupted by its own result coming back. */
function showIn(/** @type {HTMLInputElement} */ input, /** @type {unknown} */ value) {
  if (input !== document.activeElement || input.type === 'range') input.value = String(value);
}

/**
 * @param {Field} field
 * @param {string} path
 * @param {Edit} edit
 * @returns {[HTMLElement[], (value: any) => void]}
 */
function inputs(field, path, edit) {
  const named = { 'aria-label': path, name: path };
  if (field.kind === 'flag') {
    const box = h('input', { ...named, type: 'checkbox', onchange: () => edit(path, box.checked) });
    return [[box], (value) => (box.checked = value)];
  }
  if (field.kind === 'choice') {
    const select = h('select', { ...named, onchange: () => edit(path, select.value) });
    setOptions(
      select,
      field.extra.map((/** @type {string} */ name) => [name]),
      '',
    );
    return [[select], (value) => (select.value = value)];
  }
  if (field.kind === 'int') {
    const [min, max] = field.extra;
    const exact = h('input', {
      ...named,
      type: 'number',
      min,
      max,
      oninput: () => exact.value && edit(path, exact.valueAsNumber),
    });
    const slider = h('input', {
      'aria-label': path,
      type: 'range',
      min,
      oninput: () => edit(path, slider.valueAsNumber),
    });
    const show = (/** @type {number} */ value) => {
      // The slider spans the useful part of a huge range; the box reaches all of it.
      if (slider !== document.activeElement)
        slider.max = String(Math.min(max, Math.max(min + 20, 4 * field.default, 2 * value)));
      for (const input of [slider, exact]) showIn(input, value);
    };
    return [path === 'seed' ? [exact] : [slider, exact], show];
  }
  /** @type {any} */
  let current;
  const typed = () => (typeof current === 'object' ? { ...current, [settings.lang]: box.value } : box.value);
  const box = h('input', { ...named, type: 'text', spellcheck: 'false', oninput: () => edit(path, typed()) });
  const show = (/** @type {any} */ value) => {
    current = value;
    showIn(box, typeof value === 'object' ? (value[settings.lang] ?? Object.values(value)[0]) : value);
  };
  return [[box], show];
}

/**
 * @param {Field} field
 * @param {string} path
 * @param {Edit} edit
 * @returns {Editor}
 */
function listEditor(field, path, edit) {
  const [summary, body] = [h('summary'), h('div', { class: 'stack' })];
  const element = h('details', { class: 'list', ontoggle: () => show(items) }, summary, body);
  /** @type {any[]} */
  let items = [];
  /** @type {Editor[] | undefined} */
  let editors;

  function build() {
    editors = items.slice(0, MOST_ITEMS).map((_, index) => formFor(field.extra, `${path}.${index}`, edit));
    const entries = editors.map((editor, index) => {
      const remove = button(t('删除', 'Remove'), () => edit(path, items.toSpliced(index, 1)));
      return h('div', { class: 'item' }, editor.element, field.extra[0].path !== '' && remove);
    });
    const fresh = () => (field.extra[0].path === '' ? (items.at(-1) ?? field.extra[0].default) : {});
    const more =
      items.length > MOST_ITEMS &&
      h('p', { class: 'note' }, t('其余各项请在 JSON 里修改。', 'Edit the rest in the JSON.'));
    body.replaceChildren(
      ...entries,
      more ||
        h(
          'div',
          {},
          button(t('添加一项', 'Add one'), () => edit(path, [...items, fresh()])),
        ),
    );
  }

  /** @param {any[]} value */
  function show(value) {
    if (value.length !== items.length) editors = undefined;
    items = value;
    summary.replaceChildren(h('code', {}, `${field.path} (${items.length})`), ` ${field.about}`);
    if (element.open && !editors) build();
    editors?.forEach((editor, index) => editor.show(items[index]));
  }
  return { element, show };
}

/**
 * @param {Field[]} fields
 * @param {string} base the path of the list item that they belong to, or empty
 * @param {Edit} edit
 * @returns {Editor}
 */
export function formFor(fields, base, edit) {
  const editors = fields.map((field) => {
    const path = [base, field.path].filter(Boolean).join('.');
    if (field.kind === 'list') return listEditor(field, path, edit);
    const [controls, show] = inputs(field, path, edit);
    const name = h('div', { class: 'name' }, h('span', {}, field.about), h('code', {}, path));
    return {
      element: h('div', { class: 'setting', 'data-path': path }, name, h('div', { class: 'value' }, ...controls)),
      show,
    };
  });
  return {
    element: h('div', { class: 'form' }, ...editors.map(({ element }) => element)),
    show: (value) => editors.forEach((editor, index) => editor.show(valueAt(value, fields[index].path))),
  };
}
