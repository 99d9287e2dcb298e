// Headline metrics beside the spec's form: a quick answer while a slider moves, refined at rest.
import { controlList } from '../controls.js';
import { h } from '../dom.js';
import { settings } from '../settings.js';
import { Helper } from '../worker.js';

/** @import { Session } from '../session.js' */
/** @import { Findings } from '../types.js' */

/** The first answer aims to come within a frame or two. */
const QUICK_MILLIS = 25;
/** Refining stops once a batch would take longer than this, so that a page at rest uses no CPU. */
const LONGEST_MILLIS = 2500;
const REST_MILLIS = 150;
const MOST_GAMES = 200_000;

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 */
export function createPreview(session, signal) {
  const element = h('div', { id: 'preview', class: 'stack' });
  const [helper, render] = [new Helper(), controlList(element, session)];
  /** @type {Findings | undefined} */
  let findings;
  let gamesPerMilli = 0;
  /** When the batch now running began, and whether it is a first answer. */
  let batch = { started: 0, quick: false };
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let rest;

  /**
   * @param {number} wanted
   * @param {boolean} quick
   */
  async function play(wanted, quick) {
    const [spec, games] = [session.specText, Math.max(1, Math.min(MOST_GAMES, Number(wanted.toPrecision(1))))];
    batch = { started: performance.now(), quick };
    element.setAttribute('aria-busy', 'true');
    try {
      findings = await helper.run('analyse', [spec, { kind: 'preview', seeds: String(Math.round(games)) }]);
    } catch (error) {
      return session.say(error);
    } finally {
      element.removeAttribute('aria-busy');
    }
    gamesPerMilli = games / Math.max(1, performance.now() - batch.started);
    show();
    const more = Math.min(games * 20, gamesPerMilli * LONGEST_MILLIS);
    if (spec !== session.specText) measure();
    else if (games < MOST_GAMES && more > games * 2) rest = setTimeout(play, REST_MILLIS, more, false);
  }

  function measure() {
    clearTimeout(rest);
    // A first answer is nearly done and will start the next itself; stopping it would cost a new worker.
    if (helper.pending > 0 && batch.quick && performance.now() - batch.started < 10 * QUICK_MILLIS) return;
    helper.cancel();
    void play(gamesPerMilli * QUICK_MILLIS, true);
  }

  const show = () => findings && render(findings[settings.lang].controls);
  session.watch('render', show, signal);
  signal.addEventListener('abort', () => {
    clearTimeout(rest);
    helper.cancel();
  });
  return { element, measure };
}
