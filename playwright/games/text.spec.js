import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PHONE } from '../reader.js';
import {
  ROOT,
  ashdeck,
  chooseFile,
  clickRegion,
  control,
  downloaded,
  expect,
  expectNativeAgrees,
  open,
  ready,
  test,
} from '../support.js';

const snapshot = (page) => page.evaluate(() => __ashdeck.snapshot());
const log = (page) => page.locator('[role=log][aria-live=polite]');
const notes = async (page) => (await snapshot(page)).notes.map(({ text }) => text);
const MARKUP = '<img src=x onerror=alert(1)> </script> $& <b>bold</b>';

async function reload(page) {
  await page.reload();
  await ready(page);
}

async function enter(page, action, text) {
  const input = control(page, action).locator('input');
  await input.fill(text);
  await input.press('Enter');
}

/** The page's ops are `expected`, and the command line gives the page's digest for them. */
async function expectPlayed(page, id, expected) {
  expect(await expectNativeAgrees(page)).toEqual(expected);
  const digest = await page.evaluate(() => __ashdeckInternals.session.page.digest());
  expect(digest).toBe(ashdeck('run', id, '--ops', JSON.stringify(expected)));
}

test('adventure: typed English, history, buttons, the map and keys', async ({ page }) => {
  await open(page, 'adventure', '?panels=none');
  const input = control(page, '@say').locator('input');
  await enter(page, '@say', 'Take KEY');
  await enter(page, '@say', MARKUP);
  await expect(log(page).locator('[data-event=input]').last()).toHaveText(`> ${MARKUP}`);
  await expect(log(page).locator('p').last()).toContainText('I do not follow');
  await expect(page.locator('#app img, #app b')).toHaveCount(0);
  await enter(page, '@say', 'e');
  await control(page, 'take flower').click();
  await clickRegion(page, 'go west');
  await page.keyboard.press('ArrowUp');
  await input.press('ArrowUp');
  await expect(input).toHaveValue('e');
  await input.press('Enter');
  await enter(page, '@say', 'get treasure');
  await enter(page, '@say', 'west');
  await expect(page.locator('#status')).toContainText('You have won');
  const hidden = await log(page).evaluate((box) => [
    box.scrollTop,
    box.scrollHeight - box.scrollTop - box.clientHeight,
  ]);
  expect(hidden[0]).toBeGreaterThan(0);
  expect(hidden[1]).toBeLessThan(2);
  await expectPlayed(page, 'adventure', [
    'Take KEY',
    MARKUP,
    'e',
    'take flower',
    'go west',
    'go north',
    'e',
    'get treasure',
  ]);
});

test('adventure: Chinese through an input method, whose Enter sends nothing', async ({ page }) => {
  await open(page, 'adventure', '?lang=zh&panels=none');
  const input = control(page, '@say').locator('input');
  const ime = await page.context().newCDPSession(page);
  const commands = [
    ['nayaoshi', '拿钥匙'],
    ['bei', '北'],
    ['wangdong', '往东'],
    ['nabaowu', '拿　宝物'],
  ];
  await input.focus();
  for (const [index, [pinyin, words]] of commands.entries()) {
    await ime.send('Input.imeSetComposition', {
      text: pinyin,
      selectionStart: pinyin.length,
      selectionEnd: pinyin.length,
    });
    await ime.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 229 });
    await expect(input).toHaveValue(pinyin);
    await expect(log(page).locator('[data-event=input]')).toHaveCount(index);
    await ime.send('Input.insertText', { text: words });
    await page.keyboard.press('Enter');
    await expect(input).toHaveValue('');
  }
  await expect(log(page).locator('p').last()).toHaveText('你赢了。');
  await expectPlayed(
    page,
    'adventure',
    commands.map(([, words]) => words),
  );
  await page.locator('#language').click();
  await expect(log(page).locator('p').last()).toHaveText('You have won.');
});

test('adventure: typing after a button goes to the command line, and reset works after a win', async ({ page }) => {
  await open(page, 'adventure', '?panels=none');
  await control(page, 'go north').click();
  await page.keyboard.type('east, then take the treasure\n');
  await expect(page.locator('#status')).toContainText('You have won');
  await enter(page, '@say', 'reset');
  await expect(page.locator('#notice')).toHaveText('The world is as it was at the start.');
  expect(await snapshot(page)).toMatchObject({ room: 'hut', inventory: [], won: false });
});

test('adventure: the page lints a world as it is edited', async ({ page }) => {
  await open(page, 'adventure');
  await expect(page.locator('#aside h2')).toHaveText('Lint: no faults');
  const spec = JSON.parse(ashdeck('spec', 'adventure', '--set', 'rooms.1.exits.1.to=valut'));
  await page.locator('#tab-spec').click();
  await chooseFile(page, page.locator('#open'), 'world.json', JSON.stringify(spec));
  await expect(page.locator('#aside h2')).toHaveText('Lint: 6 faults');
  await expect(page.locator('#aside li').first()).toHaveText(
    '"hall": the exit east leads to "valut", which does not exist',
  );
});

test('story: buttons, the graph and keys reach both endings', async ({ page }) => {
  await open(page, 'story', '?panels=none');
  await page.getByRole('button', { name: 'Climb the mountain' }).click();
  await page.getByRole('button', { name: 'Cross the bridge' }).click();
  await expectPlayed(page, 'story', ['choose 2', 'choose 1']);
  await page.getByRole('button', { name: 'Begin again' }).click();
  await clickRegion(page, 'choose 2');
  await control(page, 'back').click();
  await page.keyboard.press('1');
  await control(page, 'reset').click();
  await clickRegion(page, 'choose 1');
  await page.getByRole('button', { name: 'Light the lamp' }).click();
  await expect(page.locator('#controls .paragraph')).toContainText('The flame steadies');
  await expectPlayed(page, 'story', ['choose 2', 'back', 'choose 1', 'reset', 'choose 1', 'choose 1']);
});

test('story: a Twee file imports and lints as on the command line', async ({ page }) => {
  const path = join(ROOT, 'tests/text/lighthouse.twee');
  await open(page, 'story', '?panels=none');
  await chooseFile(page, control(page, '@import'), 'bad.twee', ':: A\n:: A');
  await expect(page.locator('#notice')).toContainText('passage "A" (line 2)');
  await chooseFile(page, control(page, '@import'), 'lighthouse.twee', readFileSync(path));
  await expect(page.locator('h1')).toHaveText('The Relief Keeper');
  expect(await page.evaluate(() => __ashdeck.spec)).toEqual(JSON.parse(ashdeck('twee', path)));
  await expect(page.locator('#aside')).toContainText('"Cupboard": no ending can be reached from here');
  await expect(page.locator('#aside')).toContainText('the macro <<set>> is not run');
  await page.getByRole('button', { name: 'Try the hoist' }).click();
  await clickRegion(page, 'choose 1');
  await expectNativeAgrees(page);
  expect((await snapshot(page)).ending).toBe('win');
});

test('story: a fault opens its passage, and the mended story outlives a reload', async ({ page }) => {
  const passage = (_, n) => `:: p${n}\nOne.\n\nTwo.\n[[On->${n === 29 ? 'Ned' : `p${n + 1}`}]]`;
  const file = [...Array.from({ length: 30 }, passage), ':: End [win]\nDone.'].join('\n');
  await open(page, 'story', '?panels=none');
  await chooseFile(page, control(page, '@import'), 'long.twee', file.replace('One.', '[[Skip->End]]'));
  await page.getByRole('button', { name: '"p29": choice 1 leads to "Ned"' }).click();
  await expect(page.locator('#status')).toContainText('Editing "p29"');
  await control(page, '@text').locator('textarea').press('Control+End');
  await page.keyboard.type(' Three.');
  await control(page, '@next').locator('input').fill('End');
  await control(page, '@close').click();
  await reload(page);
  await expect(page.locator('#aside')).toContainText('Lint: no faults');
  expect(await page.evaluate(() => __ashdeck.spec.nodes[29].text)).toBe('One.\n\nTwo. Three.');
});

test('story: the form and the editor reach any passage, and keep its paragraphs', async ({ page }) => {
  const file = Array.from({ length: 30 }, (_, n) => `:: p${n}\nOne.\n\nTwo, ${n}.`).join('\n');
  await open(page, 'story');
  await chooseFile(page, control(page, '@import'), 'long.twee', file);
  await page.locator('#tab-spec').click();
  await page.locator('[data-path=nodes] > summary').click();
  await page.getByLabel('Entries to show').first().selectOption('24');
  await page.locator('[name="nodes.27.text"]').press('Control+End');
  await page.keyboard.type('!');
  await control(page, '@edit-here').click();
  await expect(control(page, '@find').locator('input')).not.toBeFocused();
  await enter(page, '@find', 'two, 27');
  await expect(control(page, '@text').locator('textarea')).toHaveValue('One.\n\nTwo, 27.!');
});

test('story: a Twee file that is not Unicode asks for its encoding', async ({ page }) => {
  await open(page, 'story', '?panels=none');
  await chooseFile(page, control(page, '@import'), 'old.twee', Buffer.from(':: Start\nIt\x92s a d\xe9tour.', 'latin1'));
  await page.locator('#encoding').selectOption('windows-1252');
  await page.locator('dialog').getByRole('button', { name: 'Open' }).click();
  await expect(page.locator('#controls .paragraph')).toHaveText('It’s a détour.');
});

test('story: 10,000 imported passages can be walked on the graph', async ({ page }) => {
  const passage = (_, n) =>
    `:: p${n}\n${MARKUP}\n${n < 9999 ? `[[p${n + 1}]]\n[[p${Math.min(9999, 2 * n + 2)}]]` : ''}`;
  await open(page, 'story', '?panels=none');
  await chooseFile(page, control(page, '@import'), 'big.twee', Array.from({ length: 10_000 }, passage).join('\n'));
  await expect(page.locator('#status')).toHaveText('Scene 1: p0');
  for (let step = 0; step < 3; step++) await clickRegion(page, 'choose 2');
  await expect(page.locator('#status')).toHaveText('Scene 4: p14');
  await expect(page.locator('#controls .paragraph')).toHaveText(MARKUP);
});

test('mud: the buttons follow the state up to level 2', async ({ page }) => {
  await open(page, 'mud', '?panels=none');
  const [played, ring] = [[], ['village', 'forest', 'cave', 'temple', 'village']];
  for (let state; (state = await snapshot(page)).level < 2;) {
    const [fighting, onward] = [state.mode === 'fighting', `go ${ring[ring.indexOf(state.place) + 1]}`];
    await expect(control(page, 'attack')).toBeEnabled({ enabled: fighting });
    await expect(control(page, onward)).toBeEnabled({ enabled: !fighting });
    const op = fighting ? 'attack' : state.hp < state.maxHp ? 'heal' : onward;
    await (op === onward ? clickRegion(page, op) : control(page, op).click());
    played.push(op);
  }
  expect(played).toContain('heal');
  await expect(log(page).locator('p').last()).toContainText('Level 2!');
  await expectPlayed(page, 'mud', played);
});

test('detective: striking off the nine clues leaves the case that wins', async ({ page }) => {
  await open(page, 'detective', '?panels=none');
  await expect(page.locator('#aside li')).toHaveCount(9);
  await expect(page.locator('#status')).toContainText('64 cases');
  const strikes = (await snapshot(page)).clues.map((id) => `strike ${id}`);
  for (const op of strikes) await clickRegion(page, op);
  await expect(page.locator('#status')).toContainText('One case is left');
  await control(page, '@accuse').click();
  await expect(page.locator('#status')).toContainText('Solved');
  await expectPlayed(page, 'detective', [...strikes, `accuse ${(await snapshot(page)).truth.join(' ')}`]);
});

test.describe('tabletop', () => {
  test.use({ timezoneId: 'Asia/Shanghai' });

  test('an evening equals the native one, and survives a reload, a script and an export', async ({ page }, info) => {
    await page.clock.setFixedTime(new Date('2030-01-31T11:05:00Z'));
    await open(page, 'tabletop', '?panels=none');
    await enter(page, '@note', MARKUP);
    await control(page, '@count').locator('[type=range]').fill('3');
    await control(page, '@roll 6').click();
    await enter(page, '@add', '<b>Wren</b>');
    await control(page, '@modifier').getByRole('button', { name: 'One less' }).click();
    await enter(page, '@add', '阿岚');
    await control(page, '@initiative').click();
    await control(page, '@next').click();
    await control(page, '@save').click();
    await expect(page.locator('#notice')).toHaveText('Saved.');
    await expect(page.locator('#app img, #app b')).toHaveCount(0);
    const deeds = [`note ${MARKUP}`, 'roll 3d6', 'add +0 <b>Wren</b>', 'add -1 阿岚', 'initiative', 'next'];
    expect(await expectNativeAgrees(page)).toEqual(deeds.map((deed) => `2030-01-31T19:05:00 ${deed}`));
    const evening = await snapshot(page);
    const file = await downloaded(page, control(page, '@export'), info.outputPath('log.json'));
    expect(JSON.parse(ashdeck('run', file, '--snapshot'))).toEqual(evening);

    await page.evaluate(() => __ashdeck.run());
    await reload(page);
    expect(await snapshot(page)).toEqual(evening);

    await control(page, '@clear').click();
    await page.getByRole('button', { name: 'Cancel' }).click();
    expect(await snapshot(page)).toEqual(evening);
    await control(page, '@clear').click();
    await page.getByRole('button', { name: 'OK' }).click();
    await reload(page);
    expect(await notes(page)).toEqual([]);
    await chooseFile(page, control(page, '@import'), 'log.json', readFileSync(file));
    await expect.poll(() => snapshot(page)).toEqual(evening);
  });

  test('Save writes the note that waits in the box, and a reload goes on with that log', async ({ page }) => {
    await open(page, 'tabletop', '?panels=none');
    await control(page, '@note').locator('input').fill('Éowyn rides');
    await control(page, '@save').click();
    await expect(page.locator('#notice')).toHaveText('Saved.');
    await expect(control(page, '@note').locator('input')).toHaveValue('');
    await reload(page);
    await expect(page.locator('#status')).toHaveText('Stored in this browser.');
    await enter(page, '@note', 'at dawn');
    await expect(control(page, '@open')).toHaveCount(0);
    await page.getByText('All notes (2)').click();
    await enter(page, '@search', 'éowyn');
    await expect(page.locator('#aside li')).toHaveText([/Éowyn rides$/]);
    await control(page, '@new').click();
    expect(await notes(page)).toEqual([]);
    await page.locator('#take-offer').click();
    expect(await notes(page)).toEqual(['Éowyn rides', 'at dawn']);
  });

  test('dice are typed as people write them, and a late arrival rolls alone', async ({ page }) => {
    await open(page, 'tabletop', '?panels=none');
    for (const dice of ['1D20', 'd%', '３ｄ６', '1d20 + 5', '4d6kh3', '2d20kl1']) await enter(page, '@dice', dice);
    await enter(page, '@add', 'Wren');
    await control(page, '@initiative').click();
    await control(page, '@modifier').getByRole('spinbutton').fill('１２');
    await enter(page, '@add', 'Troll');
    await page.getByRole('button', { name: 'Roll for Troll' }).click();
    expect((await expectNativeAgrees(page)).map((op) => op.replace(/^\S+ /, ''))).toEqual([
      ...['1d20', '1d100', '3d6', '1d20+5', '4d6kh3', '2d20kl1'].map((dice) => `roll ${dice}`),
      'add +0 Wren',
      'initiative',
      'add +12 Troll',
      'initiative Troll',
    ]);
  });

  test.describe('on a phone', () => {
    test.use(PHONE);

    test('a log that the first release stored opens, with Next on one screen with its result', async ({ page }) => {
      const stored = JSON.parse(readFileSync(join(ROOT, 'tests/text/tabletop-storage-1.json'), 'utf8'));
      await open(page, 'tabletop');
      await page.evaluate((entries) => Object.assign(localStorage, entries), stored.localStorage);
      await reload(page);
      expect(await page.evaluate(() => JSON.parse(__ashdeckInternals.session.page.digest()))).toEqual(stored.digest);
      expect((await snapshot(page)).notes).toEqual(stored.notes);
      await control(page, '@next').tap();
      for (const part of [page.locator('#board'), page.locator('#status'), control(page, '@next')])
        await expect(part).toBeInViewport({ ratio: 0.99 });
      expect((await snapshot(page)).pointer).not.toBe(stored.digest.energy);
    });
  });

  test('two tabs writing at once keep every note', async ({ page, context }) => {
    const tabs = [page, await context.newPage()];
    for (const tab of tabs) await open(tab, 'tabletop', '?panels=none');
    await enter(page, '@note', 'first');
    await expect(log(tabs[1])).toContainText('first');
    const written = tabs.map((_, tab) => Array.from({ length: 6 }, (_, note) => `tab ${tab}, note ${note}`));
    await Promise.all(
      tabs.map(async (tab, index) => {
        for (const note of written[index]) await enter(tab, '@note', note);
      }),
    );
    const all = ['first', ...written.flat()];
    for (const tab of tabs) await expect.poll(async () => (await notes(tab)).toSorted()).toEqual(all);
    await tabs[1].close();
    await reload(page);
    expect((await notes(page)).toSorted()).toEqual(all);
  });

  for (const fault of ['full', 'blocked']) {
    test(`when storage is ${fault} it says so and offers the file`, async ({ page }, info) => {
      await open(page, 'tabletop', '?panels=none');
      await enter(page, '@note', 'before');
      await page.evaluate((fault) => {
        const refuse = () => {
          throw new DOMException('denied', 'SecurityError');
        };
        if (fault === 'blocked') return void Object.defineProperty(window, 'localStorage', { get: refuse });
        for (let size = 1 << 23; size >= 1; size >>= 1) {
          try {
            localStorage.setItem(`filler ${size}`, 'x'.repeat(size));
          } catch {
            // Too large for what is left; a smaller piece may fit.
          }
        }
      }, fault);
      await enter(page, '@note', 'after the fault');
      await expect(page.locator('#status')).toHaveText('Not saved!');
      await expect(page.locator('#controls h2')).toContainText('full or blocked');
      const file = await downloaded(page, control(page, '@rescue 0'), info.outputPath('rescued.json'));
      expect(ashdeck('run', file, '--log')).toMatch(/before[^]*after the fault/);
    });
  }
});
