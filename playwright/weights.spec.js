import { SITE, expect, gameIds, test } from './support.js';
import { kilobytesOf, mostKilobytes } from './weights.mjs';

/** These miss their budgets, and the benchmark says so. They may not grow past these weights; lower one when it can be. */
const MISSED = [
  [600, 'match3'],
  [550, 'combat'],
  [710, 'adventure story mud detective tabletop'],
  [630, 'battlefields duel auction neutrals bases fronts lane'],
];

test('a page is within its budget, or one that is known to miss it has not grown', () => {
  test.skip(Boolean(process.env.ASHDECK_QUICK_PAGES), 'quick pages are not compiled for size');
  for (const id of gameIds()) {
    const most = MISSED.find(([, ids]) => ids.split(' ').includes(id))?.[0] ?? mostKilobytes(id);
    expect.soft(kilobytesOf(`${SITE}/${id}.html`), id).toBeLessThanOrEqual(most);
  }
});
