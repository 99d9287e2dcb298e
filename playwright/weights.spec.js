import { statSync } from 'node:fs';
import { SITE, expect, gameIds, test } from './support.js';
import { mostKilobytes } from './weights.mjs';

test('no page is over its weight', () => {
  test.skip(Boolean(process.env.ASHDECK_QUICK_PAGES), 'quick pages are not compiled for size');
  for (const id of gameIds())
    expect(statSync(`${SITE}/${id}.html`).size, id).toBeLessThanOrEqual(1000 * mostKilobytes(id));
});
