// The policy's whole game, which three panels can put on the board.
import { Helper } from '../worker.js';

/** @import { Session } from '../session.js' */

const policyHelper = new Helper();

/**
 * Puts the policy's whole game under `spec` on the board. It is played in a worker first.
 * @param {Session} session
 * @param {string} spec
 */
export function showPolicyGame(session, spec) {
  const { revision } = session.chrome;
  policyHelper.cancel();
  const show = (/** @type {string} */ ops) => {
    if (session.chrome.revision !== revision) return;
    session.run(spec, ops);
    session.showsPolicy = true;
  };
  policyHelper
    .run('policyOps', [spec])
    .then(show)
    .catch((error) => session.say(error));
}
