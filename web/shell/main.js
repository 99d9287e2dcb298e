// Starts a page: picks the position to open, then wires the parts of the shell together.
import { createApi } from './api.js';
import { createBoard } from './board.js';
import { performEffects } from './effects.js';
import { askForOpening, serveHost } from './frame.js';
import { listenToKeys } from './keys.js';
import { Layout } from './layout.js';
import { decodeLink } from './link.js';
import { openedPanel } from './panels/tabs.js';
import { Player } from './player.js';
import { Session } from './session.js';
import { failure, messageOf, onSystemTheme, settings, t } from './settings.js';
import { Helper, provideWasm } from './worker.js';

/**
 * The save that the address or the embedding element asks for, if any.
 * @param {WebAssembly.Module} module
 * @param {string} baked the page's own save
 */
async function requestedOpening(module, baked) {
  const { spec, seed, ops, link, problem } = settings.hosted ? await askForOpening() : {};
  if (problem) throw new Error(problem);
  const linked = await decodeLink(link ?? location.hash);
  if (spec === undefined && seed === undefined && ops === undefined) return linked;
  const kernel = ashdeckBindings();
  kernel.initSync({ module }).ashdeck_register();
  return kernel.amend(linked ?? baked, spec, seed, ops);
}

/**
 * Opens what was asked for or else, with a message, the page's own game.
 * @param {WebAssembly.Module} module
 */
async function openSession(module) {
  const baked = document.getElementById('opening')?.textContent ?? '';
  try {
    const session = new Session(module, (await requestedOpening(module, baked)) ?? baked);
    const [own, asked] = [JSON.parse(baked).spec.game, session.about.id];
    if (own !== asked)
      throw failure(`这是 ${asked} 的规格，而本页是 ${own}`, `this spec is for ${asked}, but the page plays ${own}`);
    return session;
  } catch (error) {
    const session = new Session(module, baked);
    session.message = t(
      `打不开：${messageOf(error)}。现在显示的是默认的一局。`,
      `Could not open that: ${messageOf(error)}. This is the default game.`,
    );
    return session;
  }
}

const nextFrame = () => new Promise(requestAnimationFrame);

globalThis.ashdeckStart = async (module, wasm) => {
  provideWasm(wasm);
  const session = await openSession(module);
  const player = new Player(session);
  const board = createBoard(session);
  const layout = new Layout(session, player, board.element);
  const jobs = performEffects(session, () => layout.openPanel('rules'));
  const api = createApi(session);
  listenToKeys(session, player);
  onSystemTheme(() => layout.restyle());
  addEventListener('hashchange', () =>
    decodeLink(location.hash).then(
      (save) => save && session.act((page) => page.load(save, false)),
      (error) => session.say(error),
    ),
  );
  if (settings.autoplay) api.run();

  globalThis.__ashdeckInternals = {
    session,
    helper: new Helper(),
    regions: () => JSON.parse(session.page.regions()),
    isIdle: () => !session.page.isMoving() && !player.busy && jobs.pending === 0,
  };
  globalThis.__ashdeck = api;
  if (parent !== window) serveHost(session, layout, api);
  await nextFrame();
  await nextFrame();
  api.canvasDrawn = true;
  // The board does not wait for this panel's fonts. In an embed, all are folded away.
  if (!settings.embedded && !openedPanel()) layout.openPanel('digest');
};
