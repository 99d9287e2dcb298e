// Carries out what a view asks of the browser.
import { ask } from './dialog.js';
import { detailsOf } from './failure.js';
import { copy, download, openFile } from './files.js';
import { t } from './settings.js';
import { STORAGE_PREFIX } from './storage.js';
import { Helper } from './worker.js';

/** @import { Session } from './session.js' */
/** @import { Effect, OfKind } from './types.js' */

/**
 * @param {Session} session
 * @param {() => void} showRules
 * @returns {Helper} the worker that runs the view's jobs
 */
export function performEffects(session, showRules) {
  const jobs = new Helper();
  /** @type {Map<string, ReturnType<typeof setTimeout>>} */
  const timers = new Map();
  const command = (/** @type {string} */ name, value = '') => session.send({ kind: 'command', name, value });
  const complain = (/** @type {unknown} */ error) => session.say(error);

  /** @type {{ [Kind in Effect['kind']]: (effect: OfKind<Effect, Kind>) => unknown }} */
  const performers = {
    job: ({ name, request }) =>
      jobs.run('job', [session.save, name, request]).then(
        (result) => session.send({ kind: 'jobDone', name, result }),
        (error) => session.send({ kind: 'jobFailed', name, failure: detailsOf(error) }),
      ),
    cancelJobs: () => jobs.cancel(),
    timer({ name, value, millis }) {
      clearTimeout(timers.get(name));
      timers.set(name, setTimeout(command, millis, name, value));
    },
    confirm: ({ name, question }) => ask(question).then((agreed) => agreed && command(name)),
    download: ({ name, contents }) => download(name, contents),
    openFile: ({ name }) =>
      openFile((bytes) => session.page.charset(bytes)).then((text) => command(name, text), complain),
    copy: ({ text }) => copy(text).then(() => session.say(t('已复制。', 'Copied.')), complain),
    sendPrompt: ({ name }) =>
      setTimeout(() => document.querySelector(`[data-action="@${name}"] input`)?.dispatchEvent(new Event('send'))),
    showRules,
    fullScreen: () =>
      (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(
        complain,
      ),
  };

  /**
   * @template {Effect['kind']} Kind
   * @param {Kind} kind
   * @param {OfKind<Effect, Kind>} effect
   */
  const perform = (kind, effect) => performers[kind](effect);
  session.watch('render', () => {
    for (const effect of session.chrome.effects.splice(0)) perform(effect.kind, effect);
  });
  addEventListener('storage', ({ key }) => {
    if (key?.startsWith(STORAGE_PREFIX)) session.send({ kind: 'stored', key: key.slice(STORAGE_PREFIX.length) });
  });
  return jobs;
}
