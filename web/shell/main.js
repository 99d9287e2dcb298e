// Starts a page: picks the position to open, then wires the parts of the shell together.
import { createApi } from './api.js';
import { createBoard } from './board.js';
import { performEffects } from './effects.js';
import { sendToHost, serveHost } from './frame.js';
import { watchGestures } from './gestures.js';
import { startKernel } from './kernel.js';
import { listenToKeys } from './keys.js';
import { Layout } from './layout.js';
import { openSession } from './opening.js';
import { autoplayWholeGame } from './panels/policy.js';
import { Player } from './player.js';
import { onSystemTheme, settings } from './settings.js';
import { Helper } from './worker.js';

/** How long scripts are kept waiting for `?autoplay`, so that they usually find its game on the board. */
const AUTOPLAY_MILLIS = 3000;

const nextFrame = () => new Promise(requestAnimationFrame);

async function start() {
  const { session, follow, returning, isResumed, offerLastVisit } = await openSession(await startKernel());
  const player = new Player(session);
  const layout = new Layout(session, player, createBoard(session).element);
  const jobs = performEffects(session, () => layout.openPanel('rules'));
  const api = createApi(session);
  watchGestures(session);
  listenToKeys(session, player);
  onSystemTheme(() => layout.restyle());
  if (!isResumed && settings.autoplay) {
    const played = autoplayWholeGame(session).then(offerLastVisit);
    await Promise.race([played, new Promise((resolve) => setTimeout(resolve, AUTOPLAY_MILLIS))]);
  } else if (!isResumed) offerLastVisit();

  globalThis.__ashdeckInternals = {
    session,
    helper: new Helper(),
    regions: () => session.page.regions(),
    isIdle: () => !session.page.isMoving() && !player.busy && jobs.pending === 0 && !session.working,
  };
  globalThis.__ashdeck = api;
  if (parent !== window) serveHost(session, layout, api, follow);
  await nextFrame();
  await nextFrame();
  api.canvasDrawn = true;
  // The board does not wait for a panel's fonts. In an embed, all are folded away.
  const usual = settings.embedded ? '' : 'rules';
  layout.openPanel(returning ? session.drafts.get('panel', usual) : usual);
}

document.documentElement.classList.add('live');
start().catch((error) => {
  document.documentElement.classList.remove('live');
  sendToHost({ ashdeck: 'failed', message: String(error) });
  throw error;
});
