// The one gate on every way in which the page could show one of two players what the other has hidden.
import { ask } from './dialog.js';
import { t } from './settings.js';

/** @import { Session } from './session.js' */

/** The count of plays at which both players last agreed. It holds until the next move. */
let agreedAt = NaN;

/** @param {Session} session */
export function isVeiled({ chrome }) {
  return chrome.secret && chrome.plays !== agreedAt;
}

export function veilWarning() {
  return t(
    '这会亮出藏着的牌或选择，两位玩家都会看到。请先告诉对方。',
    'This shows hidden cards or choices to both players. Tell the other player first.',
  );
}

/**
 * Does `reveal` now or, while there is a secret, once both players have been told.
 * @param {Session} session
 * @param {() => unknown} reveal
 */
export function throughGate(session, reveal) {
  if (!isVeiled(session)) return void reveal();
  if (document.querySelector('dialog[open]')) return;
  void ask(veilWarning(), { agree: t('给双方看', 'Show both players') }).then((agreed) => {
    if (agreed) {
      agreedAt = session.chrome.plays;
      reveal();
    }
    session.announce('render');
  });
}
