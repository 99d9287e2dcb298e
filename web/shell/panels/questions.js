// The Lab panel's forms. Each turns what was entered into a request, in the command line's terms.
import { h, setText } from '../dom.js';
import { t } from '../settings.js';
import { Helper } from '../worker.js';
import { Entries, labelOf, row } from './entries.js';
import { formFor } from './form.js';

/** @import { Session } from '../session.js' */
/** @import { About, Analysis, Field, Json } from '../types.js' */
/** @typedef {{ kind: 'sweep', plan: wasm_bindgen.SweepPlan, metric: string }} SweepRequest */

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} about
 * @property {HTMLElement[]} parts
 * @property {() => void} [open] called when the form comes into view
 * @property {() => Analysis | SweepRequest} request
 */

/**
 * @param {Entries} entries
 * @param {number} usual
 */
function gamesEntry(entries, usual) {
  const title = t('局数；也可以写一段种子，如 1..1000', 'A number of games, or a range of seeds such as 1..1000');
  const input = entries.text('games', { value: usual, title });
  return { input, element: row(t('局数', 'Games'), input) };
}

/**
 * @param {Entries} entries
 * @param {boolean} suggests
 */
function fieldEntries(entries, suggests) {
  const both = [
    entries.field('first', t('字段', 'Field'), { suggests }),
    entries.field('second', t('再一个', 'And'), { suggests }),
  ];
  return {
    first: both[0].select,
    parts: both.map(({ element }) => element),
    vary: () => both.flatMap(({ vary }) => vary()),
  };
}

/**
 * @param {Session} session
 * @param {number} usual games
 * @returns {Question}
 */
function sweep(session, usual) {
  const entries = new Entries(session, 'sweep');
  const [fields, games] = [fieldEntries(entries, true), gamesEntry(entries, usual)];
  const metric = entries.select('metric', session.about.metrics);
  return {
    title: t('扫描', 'Sweep'),
    about: t(
      '让策略在每个取值下玩同样的一批对局。改一个字段得到曲线，改两个得到热力图。',
      'The policy plays the same games under every value. Vary one field for a curve, or two for a heat map.',
    ),
    parts: [...fields.parts, games.element, row(t('指标', 'Metric'), metric)],
    request: () => ({ kind: 'sweep', plan: { seeds: games.input.value, vary: fields.vary() }, metric: metric.value }),
  };
}

/**
 * @param {Session} session
 * @param {number} usual games
 * @returns {Question}
 */
function audit(session, usual) {
  const games = gamesEntry(new Entries(session, 'audit'), usual);
  return {
    title: t('审计', 'Audit'),
    about: t(
      '逐个改动字段：结果会变的是机制，不变的是装饰。',
      'Changes each field in turn. If the result moves it is a mechanism; if not, decoration.',
    ),
    parts: [games.element],
    request: () => ({ kind: 'audit', seeds: games.input.value }),
  };
}

/**
 * @param {Session} session
 * @param {number} usual games
 * @param {AbortSignal} signal
 * @returns {Question}
 */
function tune(session, usual, signal) {
  const [entries, helper] = [new Entries(session, 'tune'), new Helper()];
  const [fields, games] = [fieldEntries(entries, false), gamesEntry(entries, usual)];
  const [metric, target] = [entries.select('metric', session.about.metrics, 'won'), entries.text('target')];
  const tolerance = entries.text('tolerance', { value: '5%' });
  const status = h('p', { id: 'lab-example', class: 'note', role: 'status' });
  const parts = [
    ...fields.parts,
    row(t('指标', 'Metric'), metric),
    row(t('目标', 'Target'), target),
    row(t('容许误差', 'Within'), tolerance),
    games.element,
    status,
  ];
  const stopLooking = () => {
    helper.cancel();
    setText(status, '');
  };
  for (const part of parts) part.addEventListener('input', stopLooking);
  signal.addEventListener('abort', stopLooking);

  async function findExample() {
    if (fields.first.value || target.value || helper.pending > 0) return;
    setText(status, t('正在找一个例子…也可以直接填写。', 'Looking for an example… or fill in your own.'));
    const example = await helper
      .run('tuneExample', [session.specText, String(usual)])
      .catch((error) => session.say(error));
    stopLooking();
    if (!example) return setText(status, t('请选择字段和目标。', 'Choose a field and a target.'));
    entries.fill(fields.first, example.field);
    entries.fill(metric, example.metric);
    entries.fill(target, example.target);
  }
  return {
    title: t('调参', 'Tune'),
    about: t(
      '找出让指标均值达到目标的取值，再换一批对局验证。目标可以写 60% 或 1500。',
      'Finds the values that bring a metric’s mean to a target, such as 60% or 1500, and confirms them on fresh games.',
    ),
    parts,
    open: findExample,
    request: () => ({
      kind: 'tune',
      seeds: games.input.value,
      vary: fields.vary(),
      metric: metric.value,
      target: target.value,
      tolerance: tolerance.value,
    }),
  };
}

/**
 * An option that names a part of the game gets a list to choose from, in place of a text box.
 * @param {About} game
 * @param {Entries} entries
 * @param {Field} option
 * @returns {{ element: HTMLElement, read(): string } | undefined}
 */
function namingEntry(game, entries, option) {
  const { path } = option;
  if (option.values.kind !== 'string') return;
  if (path === 'field' || path === 'second') {
    const none = path === 'field' ? t('自动寻找', 'Find one') : '—';
    const { element, vary } = entries.field(path, labelOf(option), { none });
    return { element, read: () => vary().join('') };
  }
  const choices = { metric: game.metrics, series: game.series }[path];
  const select = choices && entries.select(path, choices, 'won');
  return select && { element: row(labelOf(option), select), read: () => select.value };
}

/**
 * @param {Session} session
 * @param {About['studies'][number]} study
 * @returns {Question}
 */
function study(session, { name, title, about, options }) {
  const entries = new Entries(session, name);
  const naming = options.flatMap((option) => {
    const entry = namingEntry(session.about, entries, option);
    return entry ? [{ path: option.path, ...entry }] : [];
  });
  const plain = options.filter((option) => !naming.some(({ path }) => path === option.path));
  const values = () => Object.fromEntries(plain.map((own) => [own.path, entries.entered[own.path] ?? own.default]));
  const edit = (/** @type {string} */ path, /** @type {Json} */ value) => {
    entries.keep(path, value);
    form.show(values());
  };
  const form = formFor(plain, '', { edit, complain: (error) => session.say(error) });
  // Text is kept as it is typed, so that a reload in mid-sentence loses none.
  form.element.addEventListener('input', ({ target }) => {
    if (target instanceof HTMLInputElement && target.closest('.string')) entries.keep(target.name, target.value);
  });
  form.show(values());
  const named = () => Object.fromEntries(naming.map(({ path, read }) => [path, read()]));
  return {
    title,
    about,
    parts: [...naming.map(({ element }) => element), form.element],
    request: () => ({ kind: 'study', name, options: { ...values(), ...named() } }),
  };
}

/**
 * @param {Session} session
 * @returns {Question}
 */
function diverge(session) {
  const entries = new Entries(session, 'diverge');
  const [a, b] = [entries.run('A'), entries.run('B')];
  return {
    title: t('分岔', 'Diverge'),
    about: t(
      '给出两份存档或轨迹，找出它们最早在哪一步、哪个字段分开。',
      'Takes two saves or traces, and finds the first step and field at which they part.',
    ),
    parts: [a.element, b.element],
    request: () => ({ kind: 'diverge', a: a.text.value, b: b.text.value }),
  };
}

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 * @returns {Record<string, Question>}
 */
export function questions(session, signal) {
  // Games between two bots are slow, so they start with fewer. Confirming a rate within 5 points takes over 400.
  const isSlow = session.about.seats > 1;
  return {
    sweep: sweep(session, isSlow ? 100 : 2000),
    audit: audit(session, isSlow ? 30 : 200),
    tune: tune(session, isSlow ? 500 : 2000, signal),
    ...Object.fromEntries(session.about.studies.map((own) => [own.name, study(session, own)])),
    diverge: diverge(session),
  };
}
