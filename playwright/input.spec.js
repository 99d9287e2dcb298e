// Every tap, swipe and key goes where it was meant, on every page.
import { PHONE, finger, place, playMoves, regionSpots, watchRequests } from './reader.js';
import { expect, gameIds, idle, open, saved, test } from './support.js';

/** Longer than the page waits for the second half of a double tap. */
const APART_MILLIS = 350;
const MOST_CONTROLS = 14;

/** The buttons and regions that may make a move now. Those that differ only in a number are of one kind. */
async function moveControls(page) {
  const buttons = await page.locator('#controls button:enabled:visible:not([data-repeats])').evaluateAll((all) =>
    all.map((button) => {
      const { x, y, width, height } = button.getBoundingClientRect();
      return {
        action: `button ${button.closest('[data-action]').dataset.action}`,
        x: x + width / 2,
        y: y + height / 2,
      };
    }),
  );
  const all = [...buttons, ...(await regionSpots(page))];
  return all.map((spot) => ({ ...spot, kind: spot.action.replace(/-?\d+|\b[A-Z]\d+/g, '#') }));
}

test.describe('by touch', () => {
  test.use(PHONE);

  for (const id of gameIds()) {
    test(`${id}: a double tap on any move control makes one move at most`, async ({ page }) => {
      await open(page, id);
      page.on('filechooser', () => {});
      const [hand, requests, tried] = [await finger(page), await watchRequests(page), new Set()];
      let answered = 0;
      for (let turn = 0; turn < MOST_CONTROLS; turn++) {
        await idle(page);
        await page.keyboard.press('Escape');
        // An offer to undo the last act may lie over the next control.
        await page.evaluate(() => __ashdeckInternals.session.send({ kind: 'dismissOffer' }));
        await page.evaluate(() => scrollTo(0, 0));
        await page.waitForTimeout(APART_MILLIS);
        const controls = await moveControls(page);
        const next = controls.find(({ kind }) => !tried.has(kind)) ?? controls[(turn * 7) % controls.length];
        if (!next || (tried.has(next.kind) && turn > 5)) break;
        tried.add(next.kind);
        await requests();
        await hand.doubleTap(next);
        const sent = await requests();
        answered += sent.length;
        const strays = sent.filter(({ kind }) => !['pointer', 'control'].includes(kind));
        expect({ on: next.action, strays }).toEqual({ on: next.action, strays: [] });
        expect(sent.filter(({ moved }) => moved).length, next.action).toBeLessThanOrEqual(1);
      }
      expect(answered).toBeGreaterThan(0);
    });

    test(`${id}: a swipe from the canvas scrolls, unless it starts on what takes a drag`, async ({ page }) => {
      await open(page, id);
      await playMoves(page, 1);
      const [hand, before] = [await finger(page), await place(page)];
      const spots = await page.locator('#board').evaluate((canvas) => {
        const { session } = __ashdeckInternals;
        const [box, { width, height }, kinds] = [canvas.getBoundingClientRect(), session.chrome.scene, new Map()];
        for (let down = 0.02; down < 1; down += 0.06)
          for (let across = 0.02; across < 1; across += 0.06) {
            const grip = session.page.regionAt(undefined, across * width, down * height)?.grip;
            if (grip !== 'drag') kinds.set(grip, { x: box.x + across * box.width, y: box.y + down * box.height });
          }
        return [...kinds.values()];
      });
      expect(spots.length, 'the whole canvas holds a touch').toBeGreaterThan(0);
      for (const spot of spots) {
        await page.evaluate(() => scrollTo(0, 0));
        await hand.swipe(spot, 4, -Math.min(150, spot.y - 2));
        await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(20);
        expect(await place(page)).toEqual(before);
      }
    });
  }

  test('a double tap on New game deals once, and Undo may be tapped fast', async ({ page }) => {
    await open(page, 'match3');
    const [hand, requests] = [await finger(page), await watchRequests(page)];
    const middle = async (selector) => {
      const { x, y, width, height } = await page.locator(selector).boundingBox();
      return { x: x + width / 2, y: y + height / 2 };
    };
    await hand.doubleTap(await middle('#reseed'));
    expect((await requests()).map(({ kind }) => kind)).toEqual(['newGame']);
    await playMoves(page, 3);
    await page.waitForTimeout(APART_MILLIS);
    await hand.doubleTap(await middle('#undo'));
    expect((await saved(page)).ops).toHaveLength(1);
  });
});

for (const id of gameIds()) {
  test(`${id}: keys reach the game after a button, a tab or a checkbox`, async ({ page }) => {
    await open(page, id);
    await playMoves(page, 1);
    const [requests, prompt] = [await watchRequests(page), page.locator('.prompt input:visible').first()];
    for (const selector of ['#reseed', '#tab-log', '#tab-spec', '.side [type=checkbox]', '#theme']) {
      const control = page.locator(`${selector}:visible`).first();
      if ((await control.count()) === 0) continue;
      await control.click();
      await expect(control).not.toBeFocused();
      await idle(page);
      await requests();
      if ((await prompt.count()) > 0) {
        await page.keyboard.type('take treasure');
        await expect(prompt).toHaveValue('take treasure');
        expect((await requests()).filter(({ moved }) => moved)).toEqual([]);
        await prompt.clear();
        continue;
      }
      for (const key of ['Space', 'ArrowLeft']) await page.keyboard.press(key);
      const keys = (await requests()).filter(({ kind }) => kind !== 'pointer').map(({ kind, key }) => key ?? kind);
      expect([selector, keys]).toEqual([selector, [' ', 'ArrowLeft']]);
    }
  });

  test(`${id}: an input method’s own keys play nothing`, async ({ page }) => {
    await open(page, id);
    await playMoves(page, 1);
    await page.click('#tab-spec');
    const [devtools, requests] = [await page.context().newCDPSession(page), await watchRequests(page)];
    const boxes = await page.locator(':is(#controls, #aside) [type=text]:enabled:visible, [name=seed]').all();
    expect(boxes.length).toBeGreaterThan(0);
    for (const box of boxes.slice(0, 4)) {
      await box.focus();
      await devtools.send('Input.imeSetComposition', { text: 'nar', selectionStart: 3, selectionEnd: 3 });
      for (const key of ['Enter', 'ArrowUp', 'r'])
        await devtools.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key, windowsVirtualKeyCode: 229 });
      expect(await requests()).toEqual([]);
      await devtools.send('Input.imeSetComposition', { text: '', selectionStart: 0, selectionEnd: 0 });
      await box.blur();
      await requests();
    }
  });
}

test('a number box commits whole values, and shows only the one in use', async ({ page }) => {
  await open(page, 'match3');
  await page.click('#tab-spec');
  const [box, types] = [page.locator('[name="rules.types"]'), () => page.evaluate(() => __ashdeck.spec.rules.types)];
  for (const [typed, used] of [
    ['40', 5],
    ['', 5],
    ['6.5', 5],
    ['７', 7],
  ]) {
    await box.clear();
    await box.pressSequentially(typed);
    expect(await types()).toBe(5);
    await box.press('Enter');
    await expect(box).toHaveValue(String(used));
    expect(await types()).toBe(used);
    await expect(page.locator('#spec-problem')).toBeVisible({ visible: used === 5 });
  }
});
