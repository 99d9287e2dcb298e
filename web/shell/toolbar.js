// The tools that every game has: undo, hint, autoplay, the timeline, presets and the list of moves.
import { button, h, setOptions, setText } from './dom.js';
import { isVeiled, throughGate } from './secret.js';
import { t } from './settings.js';

/** @import { Session } from './session.js' */
/** @import { Player } from './player.js' */

/**
 * Every legal move as a list, so that none needs a pointer.
 * @param {Session} session
 * @param {AbortSignal} signal
 */
function moveList(session, signal) {
  const select = h('select', { 'aria-label': t('合法的走法', 'Legal moves') });
  const play = button(t('走这一步', 'Play'), () => session.send({ kind: 'move', op: select.value }));
  const list = h(
    'details',
    { id: 'moves' },
    h('summary', {}, t('全部走法', 'All moves')),
    h('div', { class: 'row' }, select, play),
  );
  let filledFor = '';
  const fill = () => {
    const { revision, tools, awaitsBot } = session.chrome;
    // A bot's options could give away its hand, and so could those of a player who has yet to take the screen.
    const wanted = list.open && tools.moves && !awaitsBot ? String(revision) : '';
    if (wanted !== filledFor) setOptions(select, wanted ? session.page.moves() : [], select.value);
    filledFor = wanted;
    play.disabled = select.options.length === 0;
  };
  list.addEventListener('toggle', fill);
  session.watch('render', fill, signal);
  return list;
}

/**
 * The game's named specs, beside its default.
 * @param {Session} session
 */
function presetList(session) {
  const { presets } = session.about;
  const select = h('select', { id: 'preset', 'aria-label': t('预设', 'Presets'), hidden: presets.length === 0 });
  const [prompt, usual] = [t('换一套设定…', 'Another set-up…'), t('默认设定', 'The default')];
  setOptions(select, [{ value: '', label: prompt }, { value: '', label: usual }, ...presets], '');
  select.addEventListener('change', () => {
    if (select.selectedIndex > 0) session.send({ kind: 'preset', name: select.value || null });
    select.selectedIndex = 0;
  });
  return select;
}

/**
 * @param {Session} session
 * @param {Player} player
 * @param {AbortSignal} signal
 */
export function createToolbar(session, player, signal) {
  const undo = button(t('撤销', 'Undo'), () => player.undo(), { id: 'undo', title: 'Z', 'data-repeats': true });
  const redo = button(t('重做', 'Redo'), () => player.redo(), { id: 'redo', title: 'Y', 'data-repeats': true });
  const hint = button(t('提示', 'Hint'), () => player.hint(), { id: 'hint', title: 'H' });
  const autoplay = button('', () => player.toggleAutoplay(), { id: 'autoplay' });
  const restart = button(t('重来', 'Restart'), () => player.restart(), { id: 'restart', title: 'R' });
  const reseed = button(t('换一局', 'New game'), () => session.send({ kind: 'newGame' }), { id: 'reseed' });
  const resume = button(t('让电脑走', 'Let the bot move'), () => session.send({ kind: 'releaseBot' }), {
    id: 'resume',
    class: 'primary',
  });
  const slider = h('input', { type: 'range', id: 'timeline', min: 0 });
  slider.addEventListener('input', () =>
    isVeiled(session) ? throughGate(session, () => {}) : player.seek(slider.valueAsNumber),
  );
  const place = h('span');
  const timeline = h('label', { class: 'timeline' }, h('span', {}, t('时间轴', 'Timeline')), slider, place);
  const moves = moveList(session, signal);

  const update = () => {
    const { tools, step, steps, over, settled, awaitsBot, botHeld, canPutBack, secret } = session.chrome;
    resume.hidden = !botHeld;
    undo.hidden = redo.hidden = timeline.hidden = !tools.undo;
    // A hand-over takes hints away only for a moment, and Pause must not move meanwhile.
    hint.hidden = !tools.hint && !secret;
    autoplay.hidden = hint.hidden && !player.autoplaying;
    restart.hidden = !tools.restart;
    reseed.hidden = !tools.restart || !tools.newGame;
    moves.hidden = !tools.moves;
    undo.disabled = step === 0 && !canPutBack;
    restart.disabled = step === 0;
    redo.disabled = step === steps;
    hint.disabled = over || awaitsBot || !tools.hint;
    reseed.classList.toggle('primary', over && settled);
    autoplay.classList.toggle('primary', player.autoplaying);
    setText(autoplay, player.autoplaying ? t('暂停', 'Pause') : t('自动', 'Autoplay'));
    // How many steps a secret choice took can tell what it was.
    const isCounted = steps === 0 || !isVeiled(session);
    Object.assign(slider, isCounted ? { max: steps, value: step } : { max: 1, value: 1 }, { disabled: steps === 0 });
    setText(place, isCounted ? `${step} / ${steps}` : '? / ?');
  };
  session.watch('render', update, signal);
  return h(
    'div',
    { class: 'tools' },
    h('div', { class: 'row' }, resume, undo, redo, hint, autoplay, restart, reseed),
    timeline,
    h('div', { class: 'more' }, moves, presetList(session)),
  );
}
