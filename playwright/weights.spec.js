import { SITE, expect, gameIds, test } from './support.js';
import { kilobytesOf, mostKilobytes } from './weights.mjs';

test('no page is over its weight', () => {
  test.skip(Boolean(process.env.ASHDECK_QUICK_PAGES), 'quick pages are not compiled for size');
  for (const id of gameIds()) expect.soft(kilobytesOf(`${SITE}/${id}.html`), id).toBeLessThanOrEqual(mostKilobytes(id));
});
