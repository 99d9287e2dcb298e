// The Lab panel: asks a question in workers, and shows the findings.
import { controlList } from '../controls.js';
import { button, h, setText } from '../dom.js';
import { messageOf, settings, t } from '../settings.js';
import { exportButtons } from './exports.js';
import { Inquiries } from './inquiries.js';
import { showPolicyGame } from './policy.js';
import { questions } from './questions.js';

/** @import { Session } from '../session.js' */
/** @import { Answer } from './inquiries.js' */

/** @type {Inquiries | undefined} It outlives a change of language, so work goes on. */
let shared;

/**
 * A warning for findings about another spec than the board's; empty if they still hold.
 * @param {Session} session
 * @param {Answer} answer
 */
function staleness(session, { kind, spec }) {
  const isSame = kind === 'diverge' || spec === session.specText;
  const changes = isSame ? '' : session.kernel.changesSince(spec, session.specText, settings.lang);
  const zh = `这些结果已经过时：之后规格改过（${changes}）。请重新运行。`;
  return changes && t(zh, `These findings are out of date: the spec has changed since (${changes}). Run again.`);
}

/** @type {import('./tabs.js').Panel} */
export function labPanel(session, signal) {
  const [all, inquiries] = [questions(session, signal), (shared ??= new Inquiries(session))];
  let kind = 'sweep';
  const [about, problem] = [h('p', { class: 'note' }), h('p', { id: 'lab-problem', class: 'problem', role: 'alert' })];
  const [form, findings] = [h('div', { class: 'stack' }), h('div', { id: 'lab-findings', class: 'stack' })];
  const [stale, exports] = [h('p', { id: 'lab-stale', class: 'problem', role: 'status' }), h('div', { class: 'row' })];
  const [progress, working] = [h('progress', { 'aria-label': t('进度', 'Progress') }), h('span', { class: 'note' })];
  const kinds = Object.entries(all).map(([name, { title }]) =>
    button(title, () => choose(name), { id: `lab-${name}` }),
  );
  const run = button(t('运行', 'Run'), () => inquiries.ask(kind, all[kind].request()), {
    id: 'lab-run',
    class: 'primary',
  });
  const cancel = button(t('取消', 'Cancel'), () => inquiries.cancel(), { id: 'lab-cancel' });

  // The only buttons among findings put changed values on the board, over whatever else has been edited since.
  const render = controlList(findings, session, ({ action }) => {
    try {
      void showPolicyGame(session, session.kernel.withChanges(session.specText, action?.replace('@load ', '') ?? '{}'));
    } catch (error) {
      setText(problem, messageOf(error));
    }
  });

  /** @type {{ answer?: Answer, spec?: string }} */
  let shown = {};
  function show() {
    const { job, failure } = inquiries;
    const answer = inquiries.answers.get(kind);
    render(answer?.findings[settings.lang].controls ?? []);
    if (answer !== shown.answer)
      exports.replaceChildren(
        ...(answer ? exportButtons(`${session.about.id}-${kind}`, answer.findings, findings) : []),
      );
    if (answer !== shown.answer || session.specText !== shown.spec)
      setText(stale, answer ? staleness(session, answer) : '');
    shown = { answer, spec: session.specText };
    exports.hidden = !answer;
    findings.ariaBusy = job?.kind === kind ? 'true' : null;
    progress.hidden = cancel.hidden = !job;
    run.disabled = !!job;
    if (job?.done) progress.value = job.done;
    else progress.removeAttribute('value');
    setText(working, job && job.kind !== kind ? (all[job.kind]?.title ?? '') : '');
    setText(problem, failure?.kind === kind ? messageOf(failure.error) : '');
  }

  /** @param {string} wanted */
  function choose(wanted) {
    kind = wanted in all ? wanted : 'sweep';
    session.drafts.set('lab', kind === 'sweep' ? undefined : kind);
    for (const choice of kinds) choice.ariaPressed = String(choice.id === `lab-${kind}`);
    setText(about, all[kind].about);
    form.replaceChildren(...all[kind].parts);
    all[kind].open?.();
    show();
  }

  form.addEventListener('change', ({ target }) => {
    if (kind === 'sweep' && target instanceof HTMLSelectElement && target.name === 'metric')
      inquiries.chartSweep(target.value);
  });
  choose(session.drafts.get('lab', kind));
  session.watch('render', show, signal);
  inquiries.addEventListener('change', show, { signal });
  const caveat = t(
    '这些指标是代理：用来比较方案，量不出好不好玩。',
    'These metrics are proxies: they compare variants and do not measure fun.',
  );
  return h(
    'div',
    { class: 'lab stack' },
    h('div', { class: 'row' }, ...kinds),
    about,
    form,
    h('div', { class: 'row' }, run, working, progress, cancel),
    problem,
    stale,
    findings,
    exports,
    h('p', { class: 'note' }, caveat),
  );
}
