// Two people share a screen, and A has sealed a choice. Each test uses twin pages that differ only in that choice:
// whatever B does, the twins must look alike until both players have been told.
import { readFile } from 'node:fs/promises';
import { ashdeck, control, expect, gameIds, idle, open, ready, regionCentre, regions, saved, test } from './support.js';

/** The games in which a seat can choose in secret. */
const GAMES = gameIds().filter((id) => 'sealed' in JSON.parse(ashdeck('run', id, '--snapshot')));
const TABS = ['rules', 'digest', 'spec', 'lab', 'log', 'share'];

const snapshot = (page) => page.evaluate(() => __ashdeck.snapshot());
const legal = (page) => page.evaluate(() => __ashdeck.legal());
const seats = (page) => control(page, '@seats').locator('select');
const dialog = (page) => page.getByRole('dialog');
const answer = (page, name) => dialog(page).getByRole('button', { name }).click();

/** Everything that a person, or a screen reader, could take from the page as it is. */
async function view(page) {
  await idle(page);
  const rest = await page.evaluate(async () => {
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const shown = (selector) => [...document.querySelectorAll(selector)].filter((part) => part.checkVisibility());
    return {
      address: location.href,
      title: document.title,
      values: shown('input, textarea, select').map(({ value, max }) => [value, max]),
      steps: shown('[data-step]').map(({ dataset }) => dataset.step),
      pictures: shown('canvas').map((canvas) => canvas.toDataURL()),
    };
  });
  return { words: await page.locator('body').ariaSnapshot(), ...rest };
}

/** Plays from the list of moves, which is there for whoever has the screen. */
async function play(page, op) {
  if (!(await page.locator('#moves[open]').count())) await page.locator('#moves summary').click();
  await page.locator('#moves select').selectOption(op);
  await page.locator('#moves button').click();
  await idle(page);
}

/** A takes the screen and seals the first (0) or the last (-1) of the choices, until it is B's turn. */
async function seal(page, which) {
  await control(page, '@ready').click();
  while ((await snapshot(page)).toMove === 'A') await play(page, (await legal(page)).at(which));
  await expect(control(page, '@ready')).toBeEnabled();
}

/** Twin pages at the hand-over to B, with ways to use and compare both. */
async function openTwins({ page, browser }, id, prepare = async () => {}) {
  const pages = [page, await browser.newPage()];
  for (const [index, twin] of pages.entries()) {
    await open(twin, id);
    await seats(twin).selectOption('two');
    await prepare(twin);
    await seal(twin, -index);
  }
  const each = (act) => Promise.all(pages.map(act));
  const [first, second] = await each(saved);
  expect(first.ops).not.toEqual(second.ops);
  const expectAlike = async (occasion) => {
    const [own, other] = await each(view);
    expect(own, occasion).toEqual(other);
  };
  return { each, expectAlike, close: () => pages[1].close() };
}

/** Every way to go back, to play for the other or to reseat. Each must ask first. */
const ASKING = {
  Undo: (page) => page.locator('#undo').click(),
  Restart: (page) => page.locator('#restart').click(),
  Autoplay: (page) => page.locator('#autoplay').click(),
  timeline: (page) => page.locator('#timeline').press('Home'),
  Z: (page) => page.locator('#board').press('z'),
  R: (page) => page.locator('#board').press('r'),
  'I play A': (page) => seats(page).selectOption('a'),
  'I play B': (page) => seats(page).selectOption('b'),
  'two bots': (page) => seats(page).selectOption('bots'),
};

/** The other controls, which the tests below use. One that is in neither list has not been shown to be safe. */
const USED = /^(@ready|@seats|undo|redo|hint|autoplay|restart|reseed|timeline|preset|language|theme|gallery|tab-\w+)$/;

async function tourTabsAndTools({ each, expectAlike }) {
  for (const tab of TABS.toReversed()) {
    await each((page) => page.locator(`#tab-${tab}`).click());
    await expectAlike(tab);
  }
  for (const [name, use] of Object.entries(ASKING)) {
    await each(use);
    await each((page) => expect(dialog(page), name).toContainText(/both players/i));
    await expectAlike(name);
    await each((page) => answer(page, 'Cancel'));
    await each((page) => expect(seats(page)).toHaveValue('two'));
  }
  await expectAlike('after every question was refused');
}

for (const id of GAMES) {
  test(`${id}: no tab or control shows the sealed choice`, async ({ page, browser }) => {
    const twins = await openTwins({ page, browser }, id);
    const { each, expectAlike } = twins;
    const before = await each(saved);
    const controls = await page
      .locator(':is(button, select, input, textarea, summary, a):visible')
      .evaluateAll((all) => all.map((one) => one.id || one.closest('[data-action]')?.dataset.action || one.outerHTML));
    expect(controls.filter((name) => !USED.test(name))).toEqual([]);
    await expect(page.locator('#hint')).toBeDisabled();
    await expect(page.locator('#redo')).toBeDisabled();
    await tourTabsAndTools(twins);

    await each((twin) => control(twin, '@ready').click());
    await expectAlike('B has the screen, with the list of moves');
    await each((twin) => twin.locator('#hint').click());
    await each((twin) => expect(twin.locator('#notice')).toContainText('Hint: '));
    await tourTabsAndTools(twins);
    for (const setting of ['#theme', '#language']) await each((twin) => twin.locator(setting).click());
    await expectAlike('in the other language');
    expect(await each(saved)).toEqual(before);
    await twins.close();
  });

  test(`${id}: a reload, or putting a replaced game back, returns to the hand-over`, async ({ page, browser }) => {
    const { each, expectAlike, close } = await openTwins({ page, browser }, id);
    const before = await each(saved);
    const putBack = (twin) => twin.locator('#take-offer').click();
    const ways = {
      reload: (twin) => twin.reload().then(() => ready(twin)),
      'New game': (twin) =>
        twin
          .locator('#reseed')
          .click()
          .then(() => putBack(twin)),
      'a later visit': (twin) => open(twin, id, '?again').then(() => putBack(twin)),
    };
    await each((twin) => twin.locator('#tab-share').click());
    for (const [name, leaveAndReturn] of Object.entries(ways)) {
      await each((twin) => control(twin, '@ready').click());
      await each(leaveAndReturn);
      await expect(page.locator('#status'), name).toHaveText('Pass the screen to B; A looks away.');
      await expectAlike(name);
      expect(await each(saved), name).toEqual(before);
    }
    await close();
  });
}

/** A game with hands, and one whose first secret is a form. */
for (const id of ['battlefields', 'auction']) {
  test(`${id}: once both are told, the tools show it, until the next move`, async ({ page }) => {
    await open(page, id);
    await seats(page).selectOption('two');
    await seal(page, 0);
    const [op] = (await saved(page)).ops;
    await page.locator('#tab-lab').click();
    await expect(page.locator('#lab-diverge')).toBeHidden();
    await page.locator('#unveil').click();
    await answer(page, 'Show both players');
    await page.locator('#lab-diverge').click();
    await page.getByRole('button', { name: 'From the board' }).first().click();
    await expect(page.locator('#panel-lab textarea').first()).toHaveValue(new RegExp(op));
    await page.locator('#tab-share').click();
    const [download] = await Promise.all([page.waitForEvent('download'), page.locator('#download-save').click()]);
    expect(await readFile(await download.path(), 'utf8')).toContain(op);

    await page.locator('#undo').click();
    await seal(page, -1);
    await expect(page.locator('#link')).toBeHidden();
    await page.locator('#tab-digest').click();
    await expect(page.locator('#whole-game')).toBeHidden();
  });

  test(`${id}: Autoplay keeps its Pause, in one place`, async ({ page }) => {
    await open(page, id);
    await seats(page).selectOption('two');
    await seal(page, 0);
    const pause = page.locator('#autoplay');
    await pause.click();
    await answer(page, 'Show both players');
    await expect(pause).toHaveText('Pause');
    const { x, width } = await pause.boundingBox();
    await page.waitForFunction(() => JSON.parse(__ashdeck.save()).ops.length > 2);
    expect(await pause.boundingBox()).toMatchObject({ x, width });
    await pause.click();
    await idle(page);
    expect((await snapshot(page)).result).toBeNull();
  });
}

test('the timeline does not count the steps of a sealed choice', async ({ page, browser }) => {
  // In a clash of three or more, a unit that aims its whole pool is not asked for dodges.
  const toFirstAim = async (twin) => {
    await twin.locator('#preset').selectOption('teams');
    await twin.evaluate(() => {
      while (!__ashdeck.legal()[0].startsWith('aim')) __ashdeck.step(__ashdeck.legal()[0]);
    });
  };
  const { each, expectAlike, close } = await openTwins({ page, browser }, 'duel', toFirstAim);
  const [first, second] = await each(saved);
  expect(first.ops.length).not.toBe(second.ops.length);
  await expectAlike();
  await close();
});

test.describe('by touch', () => {
  test.use({ viewport: { width: 390, height: 720 }, hasTouch: true });

  for (const gap of [120, 400]) {
    test(`two taps ${gap} ms apart on a card never show the other hand`, async ({ page }) => {
      await page.clock.install();
      await open(page, 'battlefields');
      await seats(page).selectOption('two');
      for (const [side, other] of ['AB', 'BA']) {
        await control(page, '@ready').click();
        await expect(page.locator('#board')).toHaveAccessibleName(new RegExp(`${other} has played .* holds \\[\\?]`));
        const [{ action }] = await regions(page);
        const { x, y, width, height } = await control(page, action).boundingBox();
        const card = side === 'A' ? [x + width / 2, y + height / 2] : await regionCentre(page, action);
        await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 1000);
        await page.touchscreen.tap(...card);
        await page.clock.runFor(gap);
        await page.touchscreen.tap(...card);
        await expect(control(page, '@ready')).toBeDisabled();
        await page.clock.resume();
        await expect(page.locator('#status')).toHaveText(`Pass the screen to ${other}; ${side} looks away.`);
        await expect(page.locator('#board')).not.toHaveAccessibleName(/holds \[\d/);
      }
      expect((await saved(page)).ops).toHaveLength(2);
    });
  }
});
