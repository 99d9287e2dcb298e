// The Lab panel: asks a question in workers, and shows the findings.
import { controlList } from '../controls.js';
import { button, h, setText } from '../dom.js';
import { messageOf, settings, t } from '../settings.js';
import { Helper } from '../worker.js';
import { exportButtons } from './exports.js';
import { showPolicyGame } from './policy.js';
import { questions } from './questions.js';

/** @import { Findings } from '../types.js' */

/** One core is left for the board. */
const helpers = Array.from(
  { length: Math.max(2, Math.min(8, navigator.hardwareConcurrency - 1) || 2) },
  () => new Helper(),
);

/**
 * The last answer, with the spec that it is about and, for a sweep, its raw totals.
 * It outlives a change of language.
 * @type {{ kind: string, spec: string, findings: Findings, shards?: string[] } | undefined}
 */
let answer;

/**
 * @param {string} kind
 * @param {string} spec
 * @param {ReturnType<import('./questions.js').Question['request']>} request
 * @param {(share: number) => void} onProgress
 * @returns {Promise<typeof answer>}
 */
async function ask(kind, spec, request, onProgress) {
  if (request.kind !== 'sweep')
    return { kind, spec, findings: await helpers[0].run('analyse', [spec, request], onProgress) };
  const done = helpers.map(() => 0);
  const play = (/** @type {Helper} */ helper, /** @type {number} */ index) =>
    helper.run('sweepShard', [spec, request.plan, `${index + 1}/${helpers.length}`], (share) => {
      done[index] = share;
      onProgress(done.reduce((sum, part) => sum + part) / helpers.length);
    });
  const shards = await Promise.all(helpers.map(play));
  return { kind, spec, shards, findings: await chart(shards, request.metric) };
}

/**
 * @param {string[]} shards
 * @param {string} metric
 * @returns {Promise<Findings>}
 */
async function chart(shards, metric) {
  return helpers[0].run('sweepReport', [shards, metric]);
}

/** @type {import('./tabs.js').Panel} */
export function labPanel(session, signal) {
  const all = questions(session);
  let kind = answer?.kind ?? 'sweep';
  const [about, problem] = [h('p', { class: 'note' }), h('p', { id: 'lab-problem', class: 'problem', role: 'alert' })];
  const [form, findings] = [h('div', { class: 'stack' }), h('div', { id: 'lab-findings', class: 'stack' })];
  const progress = h('progress', { 'aria-label': t('进度', 'Progress') });
  const kinds = Object.entries(all).map(([name, { title }]) =>
    button(title, () => choose(name), { id: `lab-${name}` }),
  );
  const [run, cancel] = [
    button(t('运行', 'Run'), start, { id: 'lab-run', class: 'primary' }),
    button(t('取消', 'Cancel'), stop, { id: 'lab-cancel' }),
  ];

  const exports = h('div', { class: 'row' });

  // The only buttons among findings put changed values on the board.
  const render = controlList(findings, session, ({ action }) => {
    const changes = action?.replace('@load ', '') ?? '{}';
    void showPolicyGame(session, session.kernel.withChanges(answer?.spec ?? session.specText, changes));
  });

  /** @type {typeof answer} */
  let exported;
  function show() {
    const shown = answer?.kind === kind ? answer : undefined;
    render(shown?.findings[settings.lang].controls ?? []);
    exports.hidden = !shown;
    if (shown && shown !== exported)
      exports.replaceChildren(...exportButtons(`${session.about.id}-${kind}`, shown.findings, findings));
    exported = shown;
  }

  function stop() {
    for (const helper of helpers) helper.cancel();
    progress.hidden = cancel.hidden = true;
    findings.removeAttribute('aria-busy');
    show();
  }

  /** @param {() => Promise<typeof answer>} work */
  async function busyWith(work) {
    stop();
    setText(problem, '');
    progress.removeAttribute('value');
    progress.hidden = cancel.hidden = false;
    findings.setAttribute('aria-busy', 'true');
    try {
      answer = await work();
    } catch (error) {
      setText(problem, messageOf(error));
    }
    stop();
  }

  function start() {
    void busyWith(() => ask(kind, session.specText, all[kind].request(), (share) => (progress.value = share)));
  }

  /** @param {string} wanted */
  function choose(wanted) {
    kind = wanted;
    for (const choice of kinds) choice.ariaPressed = String(choice.id === `lab-${kind}`);
    setText(about, all[kind].about);
    setText(problem, '');
    form.replaceChildren(...all[kind].parts);
    stop();
  }

  // A sweep keeps every metric, so choosing another needs no new games.
  form.addEventListener('change', ({ target }) => {
    const last = answer;
    if (!(
      target instanceof HTMLSelectElement &&
      target.name === 'metric' &&
      kind === 'sweep' &&
      last?.shards &&
      progress.hidden
    ))
      return;
    void busyWith(async () => ({ ...last, findings: await chart(last.shards ?? [], target.value) }));
  });
  choose(kind);
  session.watch('render', show, signal);
  signal.addEventListener('abort', stop);
  const caveat = h(
    'p',
    { class: 'note' },
    t(
      '这些指标是代理：用来比较方案，量不出好不好玩。',
      'These metrics are proxies: they compare variants and do not measure fun.',
    ),
  );
  return h(
    'div',
    { class: 'lab stack' },
    h('div', { class: 'row' }, ...kinds),
    about,
    form,
    h('div', { class: 'row' }, run, progress, cancel),
    problem,
    findings,
    exports,
    caveat,
  );
}
