// A reader on a phone: real touches, and what they did to the game.
import { idle, regions } from './support.js';

export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true, locale: 'zh-CN' };

/** The game, its timeline and the view's own memory. */
export const place = (page) =>
  page.evaluate(() => ({ ...JSON.parse(__ashdeckInternals.session.page.place()), before: null }));

/** Makes moves as the reader, each with its answer from any bot. A script's moves would not be kept. */
export async function playMoves(page, count) {
  for (let turn = 0; turn < count; turn++) {
    await idle(page);
    await page.evaluate((turn) => {
      const legal = __ashdeck.legal();
      if (legal.length > 0) __ashdeckInternals.session.send({ kind: 'move', op: legal[(turn * 7 + 3) % legal.length] });
    }, turn);
  }
  await idle(page);
}

/** Records the reader's requests from now on. The result gives those since it was last called. */
export async function watchRequests(page) {
  await page.evaluate(() => {
    const { session } = __ashdeckInternals;
    const send = session.send.bind(session);
    globalThis.requests = [];
    session.send = (request, complain) => {
      const { revision } = session.chrome;
      const isUsed = send(request, complain);
      if (!['autoMove', 'jobDone', 'command'].includes(request.kind))
        globalThis.requests.push({ ...request, moved: session.chrome.revision !== revision });
      return isUsed;
    };
  });
  return () => page.evaluate(() => globalThis.requests.splice(0));
}

/** Each of the board's regions, with its middle in the viewport. */
export async function regionSpots(page) {
  const box = await page.locator('#board').boundingBox();
  const scale = box.width / (await page.evaluate(() => __ashdeckInternals.session.chrome.scene.width));
  const spot = ({ x, y, width, height }) => ({
    x: box.x + (x + width / 2) * scale,
    y: box.y + (y + height / 2) * scale,
  });
  return (await regions(page)).map((region) => ({ ...region, ...spot(region) }));
}

/** Touches carry their own times, so that a busy machine cannot stretch a gesture. */
export async function finger(page) {
  const devtools = await page.context().newCDPSession(page);
  const touch = (type, spot, millis) =>
    devtools.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: spot ? [{ x: spot.x, y: spot.y }] : [],
      timestamp: millis / 1000,
    });
  async function tap(spot, began = Date.now()) {
    await touch('touchStart', spot, began);
    await touch('touchEnd', null, began + 30);
  }
  return {
    tap,
    async doubleTap(spot) {
      const began = Date.now();
      await tap(spot, began);
      await page.waitForTimeout(120);
      await tap(spot, began + 150);
    },
    async swipe({ x, y }, across, down) {
      const began = Date.now();
      await touch('touchStart', { x, y }, began);
      for (let part = 1; part <= 10; part++)
        await touch('touchMove', { x: x + (across * part) / 10, y: y + (down * part) / 10 }, began + 16 * part);
      // The finger rests before it lifts, so the page does not coast.
      await touch('touchEnd', null, began + 400);
      await page.waitForTimeout(Math.max(0, began + 400 - Date.now()));
    },
  };
}
