// The verifier and the trace comparison, and proof that each can fail.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { ROOT, SITE, ashdeck, assertSameTrace, expect, test } from './support.js';

const PAGE = `${SITE}/match3.html`;
const verify = (...args) =>
  spawnSync(process.execPath, [`${ROOT}/playwright/verify.mjs`, ...args], { encoding: 'utf8' });

/** The real page with a script in front that breaks it. */
function sabotaged(script) {
  const path = test.info().outputPath('sabotaged.html');
  writeFileSync(path, readFileSync(PAGE, 'utf8').replace('<body>', `<body><script>${script}</script>`));
  return path;
}

test('the verifier passes the book’s page and writes its screenshot', () => {
  const [digest, shot] = [ashdeck('run', 'match3'), test.info().outputPath('shot.png')];
  expect(verify('--page', PAGE, '--shot', shot, '--expect-digest', digest)).toMatchObject({
    status: 0,
    stdout: `PAGE_DIGEST=${digest}\n`,
  });
  expect(readFileSync(shot).toString('latin1', 1, 4)).toBe('PNG');
});

test('a wrong digest turns the verifier red', () => {
  const result = verify('--page', PAGE, '--expect-digest', ashdeck('run', 'match3', '--seed', 2));
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('not the expected one') });
});

test('a blank canvas turns the verifier red', () => {
  const page = sabotaged(
    "for (const name of ['fill', 'stroke', 'fillText', 'fillRect']) CanvasRenderingContext2D.prototype[name] = () => {};",
  );
  expect(verify('--page', page)).toMatchObject({ status: 1, stderr: 'FAIL: the canvas is blank\n' });
});

test('loads that disagree turn the verifier red', () => {
  const page = sabotaged(
    "let api; Object.defineProperty(window, '__ashdeck', { get: () => api, set: (own) => { api = own; api.spec.seed = 1 + (crypto.getRandomValues(new Uint32Array(1))[0] >>> 2); } });",
  );
  expect(verify('--page', page)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('a second load gave another digest'),
  });
});

test('a mismatch names the first step that differs', () => {
  const { ops } = JSON.parse(ashdeck('run', 'match3', '--save'));
  const trace = (list) => ashdeck('run', 'match3', '--ops', list.join(), '--trace').split('\n');
  expect(() => assertSameTrace(trace(ops.with(4, 'swap 0 48')), trace(ops), ops)).toThrow(
    `first differ at step 5 (${ops[4]})`,
  );
});
