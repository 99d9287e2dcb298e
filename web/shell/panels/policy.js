// The policy's whole game, played in a worker and then put on the board.
import { t } from '../settings.js';
import { Helper } from '../worker.js';

/** @import { Session } from '../session.js' */

/** Work that ends sooner than this is not worth a notice. */
const QUIET_MILLIS = 400;
const helper = new Helper();

/**
 * The policy's ops under `spec`. Nothing if the reader cancels, or changes the position meanwhile.
 * @param {Session} session
 * @param {string} spec
 * @returns {Promise<string[] | undefined>}
 */
function policyOps(session, spec) {
  session.working?.cancel();
  return new Promise((resolve) => {
    const [{ revision }, waiting] = [session.chrome, new AbortController()];
    const end = (/** @type {string[] | undefined} */ ops) => {
      waiting.abort();
      clearTimeout(quiet);
      helper.cancel();
      session.working = undefined;
      resolve(ops);
      session.announce('render');
    };
    const working = (session.working = { notice: '', cancel: () => end(undefined) });
    const quiet = setTimeout(() => {
      working.notice = t('策略正在下完整局…', 'The policy is playing its game…');
      session.announce('render');
    }, QUIET_MILLIS);
    session.watch('change', () => session.chrome.revision === revision || working.cancel(), waiting.signal);
    helper.run('play', [spec]).then(
      ({ ops }) => end(ops),
      (error) => {
        working.cancel();
        session.say(error);
      },
    );
  });
}

/**
 * Puts the policy's game under `spec` on the board, and offers to undo that.
 * @param {Session} session
 * @param {string} spec
 * @param {boolean} [tweak] true where it follows an edit, and is undone with it
 */
export async function showPolicyGame(session, spec, tweak = false) {
  const ops = await policyOps(session, spec);
  if (ops && session.send({ kind: 'showPolicy', spec, ops, tweak })) session.showsPolicy = true;
}

/**
 * For `?autoplay`: the game is the author's choice, so it replaces nothing and is not stored.
 * @param {Session} session
 */
export async function autoplayWholeGame(session) {
  const ops = await policyOps(session, session.specText);
  if (!ops) return;
  session.run(session.specText, JSON.stringify(ops));
  session.showsPolicy = true;
}
