// Spec variants for any game, and the comparison that both browsers run on them.
import { ashdeck, assertSameTrace, expect } from './support.js';

/** Each number, flag and choice in a schema's three parts, with a nearby value to try. */
function* nearbyChanges(schema, path = '') {
  for (const [key, field] of Object.entries(schema.properties ?? {})) {
    const here = path + key;
    if (!/^(state|rules|params)\b/.test(here)) continue;
    if (field.type === 'boolean') yield `${here}=${!field.default}`;
    else if (field.enum) yield `${here}=${field.enum[1] ?? field.enum[0]}`;
    else if (field.type === 'integer') yield `${here}=${field.default + (field.default < field.maximum ? 1 : -1)}`;
    else yield* nearbyChanges(field, `${here}.`);
  }
}

/** The default spec, other seeds (the ends of the range too), and specs with fields changed. */
export function specVariants(id, most = 10) {
  const changes = [...nearbyChanges(JSON.parse(ashdeck('spec', id, '--schema')))];
  const stride = Math.ceil(changes.length / most);
  const variants = [[], ...[1, 2, 977, 2147483646].map((seed) => [`seed=${seed}`])];
  for (let start = 0; start < changes.length; start += stride) {
    variants.push([`seed=${start + 11}`, ...changes.slice(start, start + stride)]);
  }
  return variants.flatMap((sets) => {
    try {
      return [JSON.parse(ashdeck('spec', id, ...sets.flatMap((set) => ['--set', set])))];
    } catch (error) {
      // Fields that are each in range may still be refused together.
      if (error.status === 2 && sets.length > 1) return [];
      throw error;
    }
  });
}

/** Plays the policy's game in a Playwright or Puppeteer page and natively, and compares every step. */
export async function comparePage(page, spec, withProxy) {
  const inPage = await page.evaluate(
    ([spec, withProxy]) => {
      __ashdeck.spec = spec;
      const digest = __ashdeck.run();
      const save = JSON.parse(__ashdeck.save());
      return {
        digest,
        save,
        trace: __ashdeck.trace(save.ops),
        snapshot: __ashdeck.snapshot(),
        proxy: withProxy && __ashdeck.proxy(),
      };
    },
    [spec, withProxy],
  );
  assertSameTrace(inPage.trace, ashdeck('run', spec, '--trace').split('\n'), inPage.save.ops);
  expect(inPage.digest).toBe(ashdeck('run', inPage.save));
  expect(inPage.snapshot).toEqual(JSON.parse(ashdeck('run', inPage.save, '--snapshot')));
  if (withProxy) expect(inPage.proxy).toEqual(JSON.parse(ashdeck('proxy', spec)));
}
