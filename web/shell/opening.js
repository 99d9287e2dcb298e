// Picks the position that a page opens on, and keeps the reader's place from then on.
import { askForOpening } from './frame.js';
import { Session } from './session.js';
import { messageOf, settings, t } from './settings.js';
import { Slot } from './slot.js';
import { isReturning } from './storage.js';

/** @import { Kernel, Opening } from './types.js' */

/**
 * Opens where a reload left off, or what was asked for, or else, with a message, the page's own game.
 * @param {Kernel} kernel
 */
export async function openSession(kernel) {
  const baked = document.getElementById('opening')?.textContent ?? '';
  const { problem, slot: embed, returning = isReturning(), ...given } = settings.hosted ? await askForOpening() : {};
  /** @type {() => Opening} */
  const opening = () => ({ preset: settings.preset, link: location.hash, ...given });
  /** @type {Session} */
  let session;
  // A session replaces a kernel that has trapped.
  const current = () => session?.kernel ?? kernel;
  const own = kernel.fingerprint(baked);
  const openingName = () => own + current().fingerprint(JSON.stringify([opening(), settings.show]));
  const slot = new Slot(embed);
  if (!returning) slot.clearTab(openingName());
  const place = slot.tabPlace(openingName());

  try {
    if (problem) throw new Error(problem);
    session = new Session(kernel, place ? baked : kernel.amend(baked, opening()), place, slot.drafts());
  } catch (error) {
    session = new Session(kernel, baked, undefined, slot.drafts());
    session.message = t(
      `打不开：${messageOf(error)}。现在显示的是默认的一局。`,
      `Could not open that: ${messageOf(error)}. This is the default game.`,
    );
  }

  let isFollowingLink = false;
  let [kept, keptSpec] = [session.page.place(), session.specText];
  session.watch('render', () => {
    const [now, isReplaced] = [session.page.place(), session.specText !== keptSpec || session.chrome.offer !== null];
    if (now === kept) return;
    [kept, keptSpec] = [now, session.specText];
    if (!session.isReaders) return;
    if (isReplaced && !isFollowingLink) forgetLink();
    slot.keepPlace(openingName(), now);
  });

  addEventListener('hashchange', () => {
    isFollowingLink = true;
    if (current().isLink(location.hash)) session.send({ kind: 'open', text: location.hash, tweak: false });
    isFollowingLink = false;
  });

  /** An address that kept the link of a game that has been replaced would mislead whoever copied it. */
  function forgetLink() {
    if (current().isLink(location.hash)) history.replaceState(history.state, '', location.href.split('#')[0]);
  }

  function offerLastVisit() {
    const last = slot.lastPlace();
    if (!last) return;
    try {
      session.update((page) => page.offerVisit(last));
    } catch (error) {
      session.say(error);
    }
  }
  /**
   * Opens what a chapter's knobs now ask for. A game that the reader has begun can be put back.
   * @param {Opening['request']} request
   */
  function follow(request) {
    Object.assign(given, { request });
    const save = current().amend(baked, opening());
    if (session.isReaders && session.chrome.steps > 0) session.send({ kind: 'open', text: save, tweak: false });
    else session.script((page) => page.restore(save));
  }
  return { session, follow, returning, isResumed: place !== undefined, offerLastVisit };
}
