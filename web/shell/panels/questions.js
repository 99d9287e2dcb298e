// The Lab panel's forms. Each turns what was entered into a request, in the command line's terms.
import { button, h, setOptions } from '../dom.js';
import { openFile } from '../files.js';
import { t } from '../settings.js';
import { formFor, valueAt } from './form.js';

/** @import { Session } from '../session.js' */
/** @import { Analysis, Field, Json } from '../types.js' */
/** @typedef {{ kind: 'sweep', plan: wasm_bindgen.SweepPlan, metric: string }} SweepRequest */
/** @typedef {{ title: string, about: string, parts: HTMLElement[], request(): Analysis | SweepRequest }} Question */

/**
 * @param {string} label
 * @param {HTMLElement[]} inputs
 */
function row(label, ...inputs) {
  for (const input of inputs) if (!input.ariaLabel) input.ariaLabel = label;
  return h('div', { class: 'control' }, h('span', { class: 'name' }, label), ...inputs);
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

/**
 * A choice of field with the values to give it.
 * @param {Session} session
 * @param {string} name
 * @param {string} label
 * @param {boolean} suggests whether choosing a field fills in values; if not, empty means its whole range
 */
function fieldPicker(session, name, label, suggests) {
  const spec = () => session.page.spec();
  const fields = () => variable(session.about.fields, spec());
  const values = h('input', {
    type: 'text',
    name: `${name}-values`,
    'aria-label': t('取值', 'Values'),
    placeholder: suggests ? '4..8' : t('自动', 'automatic'),
  });
  const choose = () => {
    const field = fields().find(({ path }) => path === select.value);
    values.value = field && suggests ? suggestion(field, valueAt(spec(), field.path)) : '';
  };
  const list = () => {
    const options = [{ value: '', label: '—' }, ...fields().map(({ path }) => ({ value: path, label: path }))];
    if (options.length !== select.options.length) setOptions(select, options, select.value);
  };
  const select = h('select', { name, onchange: choose, onfocus: list });
  list();
  const vary = () =>
    select.value ? [values.value || suggests ? `${select.value}=${values.value}` : select.value] : [];
  return { element: row(label, select, values), vary };
}

/**
 * One side of a comparison: a save or a trace, pasted, opened or taken from the board.
 * @param {Session} session
 * @param {string} name
 */
function runPicker(session, name) {
  const text = h('textarea', { name: `run-${name}`, rows: 2, spellcheck: 'false', 'aria-label': name });
  const take = (/** @type {string} */ contents) => (text.value = contents);
  const fromBoard = button(t('取当前局面', 'From the board'), () => take(session.save), { id: `take-${name}` });
  const fromFile = button(t('打开…', 'Open…'), () => openFile().then(take, (error) => session.say(error)));
  return {
    text,
    element: h('div', { class: 'control' }, h('span', { class: 'name' }, name), fromBoard, fromFile, text),
  };
}

/**
 * @param {Session} session
 * @returns {Record<string, Question>}
 */
export function questions(session) {
  const seedsInput = (/** @type {number} */ count) => h('input', { type: 'text', name: 'seeds', value: `1..${count}` });
  const metricInput = () => {
    const select = h('select', { name: 'metric' });
    setOptions(select, session.about.metrics, '');
    return select;
  };
  const pickers = (/** @type {boolean} */ suggests) => [
    fieldPicker(session, 'first', t('字段', 'Field'), suggests),
    fieldPicker(session, 'second', t('再一个', 'And'), suggests),
  ];
  // Games between two bots are slow, so they start with fewer seeds.
  const usual = session.about.seats > 1 ? 100 : 2000;
  const sweep = { seeds: seedsInput(usual), metric: metricInput(), fields: pickers(true) };
  const audit = { seeds: seedsInput(usual / 10) };
  const tune = {
    seeds: seedsInput(usual),
    metric: metricInput(),
    fields: pickers(false),
    target: h('input', { type: 'text', name: 'target', placeholder: '60%' }),
  };
  const [seedsLabel, metricLabel] = [t('种子', 'Seeds'), t('指标', 'Metric')];

  /** @type {Record<string, Question>} */
  const all = {
    sweep: {
      title: t('扫描', 'Sweep'),
      about: t(
        '让策略在每个种子上各下一局。改一个字段得到曲线，改两个得到热力图。',
        'The policy plays every seed. Vary one field for a curve, or two for a heat map.',
      ),
      parts: [
        ...sweep.fields.map(({ element }) => element),
        row(seedsLabel, sweep.seeds),
        row(metricLabel, sweep.metric),
      ],
      request: () => ({
        kind: 'sweep',
        plan: { seeds: sweep.seeds.value, vary: sweep.fields.flatMap(({ vary }) => vary()) },
        metric: sweep.metric.value,
      }),
    },
    audit: {
      title: t('审计', 'Audit'),
      about: t(
        '逐个改动字段：结果会变的是机制，不变的是装饰。',
        'Changes each field in turn. If the result moves it is a mechanism; if not, decoration.',
      ),
      parts: [row(seedsLabel, audit.seeds)],
      request: () => ({ kind: 'audit', seeds: audit.seeds.value }),
    },
    tune: {
      title: t('调参', 'Tune'),
      about: t(
        '找出让指标均值达到目标的取值，再换一批种子验证。',
        'Finds the values that bring a metric’s mean to a target, and confirms them on fresh seeds.',
      ),
      parts: [
        ...tune.fields.map(({ element }) => element),
        row(metricLabel, tune.metric),
        row(t('目标', 'Target'), tune.target),
        row(seedsLabel, tune.seeds),
      ],
      request: () => ({
        kind: 'tune',
        seeds: tune.seeds.value,
        vary: tune.fields.flatMap(({ vary }) => vary()),
        metric: tune.metric.value,
        target: tune.target.value,
      }),
    },
  };
  for (const { name, title, about, options: fields } of session.about.studies) {
    const options = Object.fromEntries(fields.map((field) => [field.path, field.default]));
    const form = formFor(fields, '', {
      edit: (path, value) => form.show(Object.assign(options, { [path]: value })),
      complain: (error) => session.say(error),
    });
    form.show(options);
    all[name] = { title, about, parts: [form.element], request: () => ({ kind: 'study', name, options }) };
  }
  const [a, b] = [runPicker(session, 'A'), runPicker(session, 'B')];
  all.diverge = {
    title: t('分岔', 'Diverge'),
    about: t(
      '给出两份存档或轨迹，找出它们最早在哪一步、哪个字段分开。',
      'Takes two saves or traces, and finds the first step and field at which they part.',
    ),
    parts: [a.element, b.element],
    request: () => ({ kind: 'diverge', a: a.text.value, b: b.text.value }),
  };
  return all;
}
