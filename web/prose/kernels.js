// Loads each family's kernel once, on first need. It comes as a script, which unlike `fetch` works from file://.
import { fileUrl } from '../embed/host.js';
import { failure } from '../shell/failure.js';
import { inflate } from '../shell/inflate.js';
import { kernelStem } from './requests.js';
import { run } from './workers.js';

/** @import { Program } from '../shell/task-worker.js' */
/** @import { ProseRequest } from '../shell/types.js' */

/** @type {Map<string, Promise<Program>>} */
const programs = new Map();

/** @param {string} stem */
async function load(stem) {
  const script = Object.assign(document.createElement('script'), { src: fileUrl(`${stem}.kernel.js`).href });
  await new Promise((resolve) => document.head.append(Object.assign(script, { onload: resolve, onerror: resolve })));
  script.remove();
  const loaded = globalThis.ashdeckKernels?.[stem];
  if (loaded) return { bindings: loaded.bindings, wasm: await inflate(loaded.wasm) };
  // The connection may be back for the next move.
  programs.delete(stem);
  throw failure(`无法载入 ${script.src}`, `could not load ${script.src}`, 'io');
}

/** @param {string} game */
function programOf(game) {
  if (!Object.hasOwn(ASHDECK_KERNELS, game)) throw failure(`这里没有原型“${game}”`, `there is no game "${game}" here`);
  const stem = ASHDECK_KERNELS[game];
  const program = programs.get(stem) ?? load(stem);
  programs.set(stem, program);
  return program;
}

/** The game that a request is for. A spec that does not say is shown to each kernel in turn. */
export async function gameOf(/** @type {ProseRequest} */ { attributes, scenario }) {
  const {
    game,
    link,
    spec = link ?? '',
  } = ['game', 'spec', 'link'].some((name) => name in attributes) ? attributes : scenario;
  const named =
    game ??
    kernelStem(/"kernel"\s*:\s*"([^"]+)"/.exec(spec)?.[1]) ??
    (Object.hasOwn(ASHDECK_KERNELS, spec) ? spec : /"game"\s*:\s*"(\w+)"/.exec(spec)?.[1]);
  if (named) return named;
  for (const candidate of spec ? Object.keys(ASHDECK_KERNELS) : []) {
    const found = await run('quick', await programOf(candidate), 'identify', [spec]);
    if (found) return found;
  }
  throw failure('看不出这是哪个原型；请加上 game', 'cannot tell which game this is; add the attribute game');
}

/** @param {ProseRequest} request */
export async function kernelFor(request) {
  return programOf(await gameOf(request));
}
