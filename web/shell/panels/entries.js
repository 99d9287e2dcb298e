// The inputs of the Lab's forms. Each keeps what was entered through a reload or a change of language.
import { button, h, setOptions } from '../dom.js';
import { openFile } from '../files.js';
import { t } from '../settings.js';
import { valueAt } from './form.js';

/** @import { Session } from '../session.js' */
/** @import { Field, Json, Labelled } from '../types.js' */
/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Input */

/**
 * @param {string} label
 * @param {HTMLElement[]} inputs
 */
export function row(label, ...inputs) {
  for (const input of inputs) if (!input.ariaLabel) input.ariaLabel = label;
  return h('div', { class: 'control' }, h('span', { class: 'name' }, label), ...inputs);
}

/** A description without the remark that follows its semicolon. */
export function labelOf(/** @type {Field} */ { about }) {
  return about.split(/[;；]/)[0];
}

/**
 * The numbers, flags and choices of a spec, list items included.
 * @param {Field[]} fields
 * @param {Json} spec
 * @returns {Field[]} with full paths
 */
function variable(fields, spec, base = '') {
  return fields.flatMap((field) => {
    const path = [base, field.path].filter(Boolean).join('.');
    const [{ values }, list] = [field, valueAt(spec, path)];
    if (values.kind !== 'list') return values.kind === 'phrase' || path === 'seed' ? [] : [{ ...field, path }];
    return (Array.isArray(list) ? list.slice(0, 24) : [])
      .flatMap((_, index) => variable(values.item, spec, `${path}.${index}`))
      .filter((inner) => inner.values.kind !== 'string');
  });
}

/**
 * Values worth sweeping, around the present one.
 * @param {Field} field
 * @param {Json} value
 */
function suggestion({ values }, value) {
  if (values.kind === 'choice') return values.options.map((option) => option.value).join(',');
  if (values.kind !== 'int' || typeof value !== 'number') return values.kind === 'flag' ? 'false,true' : String(value);
  const step = Math.max(1, Number((Math.abs(value) / 6).toPrecision(1)) | 0);
  const reach = (/** @type {number} */ room) => step * Math.min(step > 1 ? 3 : 2, Math.floor(room / step));
  return `${value - reach(value - values.min)}..${value + reach(values.max - value)}${step > 1 ? `:${step}` : ''}`;
}

/** The inputs of one question. */
export class Entries {
  #session;
  #draft;

  /**
   * @param {Session} session
   * @param {string} question
   */
  constructor(session, question) {
    this.#session = session;
    this.#draft = `lab ${question}`;
  }

  /** @returns {Record<string, Json>} what the reader has entered, by name */
  get entered() {
    return this.#session.drafts.get(this.#draft, {});
  }

  /**
   * @param {string} name
   * @param {Json} value
   */
  keep(name, value) {
    this.#session.drafts.set(this.#draft, { ...this.entered, [name]: value });
  }

  /**
   * @param {Input} input
   * @param {string} value
   */
  fill(input, value) {
    this.keep(input.name, (input.value = value));
  }

  /**
   * @template {Input} Kept
   * @param {Kept} input
   */
  #kept(input) {
    const draft = this.entered[input.name];
    const isOffered = !(input instanceof HTMLSelectElement) || [...input.options].some(({ value }) => value === draft);
    if (typeof draft === 'string' && isOffered) input.value = draft;
    input.addEventListener('input', () => this.keep(input.name, input.value));
    return input;
  }

  /**
   * @param {string} name
   * @param {import('../dom.js').Attributes} [attributes]
   */
  text(name, attributes) {
    return this.#kept(h('input', { type: 'text', name, autocomplete: 'off', spellcheck: 'false', ...attributes }));
  }

  /**
   * @param {string} name
   * @param {Labelled[]} options
   * @param {string} [usual] the first option if it is not among them
   */
  select(name, options, usual = '') {
    const select = h('select', { name });
    setOptions(select, options, usual);
    return this.#kept(select);
  }

  /**
   * A choice of field with the values to give it.
   * @param {string} name
   * @param {string} label
   * @param {{ suggests?: boolean, none?: string }} manner without suggested values, empty means the whole range
   */
  field(name, label, { suggests = false, none = '—' }) {
    const spec = () => this.#session.page.spec();
    const fields = () => variable(this.#session.about.fields, spec());
    const options = () => [
      { value: '', label: none },
      ...fields().map((field) => ({ value: field.path, label: `${labelOf(field)} (${field.path})` })),
    ];
    const select = this.select(name, options());
    const values = this.text(`${name}-values`, {
      'aria-label': t('取值', 'Values'),
      placeholder: suggests ? t('取值', 'values') : t('整个范围', 'whole range'),
    });
    select.addEventListener('change', () => {
      const field = fields().find(({ path }) => path === select.value);
      this.fill(values, field && suggests ? suggestion(field, valueAt(spec(), field.path)) : '');
    });
    select.addEventListener('focus', () => {
      if (options().length !== select.options.length) setOptions(select, options(), select.value);
    });
    const vary = () =>
      select.value ? [values.value || suggests ? `${select.value}=${values.value}` : select.value] : [];
    return { element: row(label, select, values), select, vary };
  }

  /**
   * One side of a comparison: a save or a trace, pasted, opened or taken from the board.
   * @param {string} name
   */
  run(name) {
    const session = this.#session;
    const text = this.#kept(h('textarea', { name: `run-${name}`, rows: 2, spellcheck: 'false', 'aria-label': name }));
    const take = (/** @type {string} */ contents) => this.fill(text, contents);
    const fromBoard = button(t('取当前局面', 'From the board'), () => take(session.save), { id: `take-${name}` });
    const fromFile = button(t('打开…', 'Open…'), () => openFile().then(take, (error) => session.say(error)));
    return {
      text,
      element: h('div', { class: 'control' }, h('span', { class: 'name' }, name), fromBoard, fromFile, text),
    };
  }
}
