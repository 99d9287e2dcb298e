// Carries out what a view asks of the browser.
import { STORAGE_PREFIX } from './device.js';
import { button, h } from './dom.js';
import { copy, download, openFile } from './files.js';
import { t } from './settings.js';
import { Helper } from './worker.js';

/** @import { Session } from './session.js' */

/**
 * A dialog of our own, since a framed page may not be allowed `confirm`.
 * @param {string} question
 * @param {() => void} onAgree
 */
function ask(question, onAgree) {
  const dialog = h('dialog', { 'aria-label': question, onclose: () => dialog.remove() }, h('p', {}, question));
  const agree = () => {
    dialog.close();
    onAgree();
  };
  dialog.append(
    h(
      'div',
      { class: 'row' },
      button(t('取消', 'Cancel'), () => dialog.close()),
      button(t('确定', 'OK'), agree, { class: 'primary' }),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * @param {Session} session
 * @param {() => void} showRules
 * @returns {Helper} the worker that runs the view's jobs
 */
export function performEffects(session, showRules) {
  const jobs = new Helper();
  /** @type {Map<string, ReturnType<typeof setTimeout>>} */
  const timers = new Map();
  const command = (/** @type {string} */ name, value = '') => session.act((page) => page.command(name, value));
  const complain = (/** @type {unknown} */ error) => session.say(error);

  /** @type {Record<string, (...parameters: any[]) => unknown>} */
  const effects = {
    job: (name, request) =>
      jobs.run('job', [session.save, name, JSON.stringify(request)]).then(
        (result) => session.act((page) => page.jobDone(name, result)),
        ({ zh, message }) => session.act((page) => page.jobFailed(name, zh ?? message, message)),
      ),
    cancelJobs: () => jobs.cancel(),
    timer(name, value, millis) {
      clearTimeout(timers.get(name));
      timers.set(name, setTimeout(command, millis, name, value));
    },
    confirm: (name, question) => ask(question, () => command(name)),
    download,
    openFile: (name, accept) => openFile(accept).then((text) => command(name, text), complain),
    copy: (text) => copy(text).then(() => session.say(t('已复制。', 'Copied.')), complain),
    showRules,
    fullScreen: () =>
      (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(
        complain,
      ),
  };

  session.watch('render', () => {
    for (const [kind, ...parameters] of session.chrome.effects.splice(0)) effects[kind](...parameters);
  });
  addEventListener('storage', ({ key }) => {
    if (key?.startsWith(STORAGE_PREFIX)) session.act((page) => page.stored(key.slice(STORAGE_PREFIX.length)));
  });
  return jobs;
}
