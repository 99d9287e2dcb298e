// The page's wasm module: unpacked once, and started as often as needed.
import { inflate } from './inflate.js';

/** @type {import('./task-worker.js').Program} Workers get its bytes, since a file's origin cannot send a compiled module. */
export const program = { bindings: ashdeckBindings, wasm: new ArrayBuffer(0) };
/** @type {WebAssembly.Module} */
let module;

export async function startKernel() {
  program.wasm = await inflate(document.getElementById('wasm')?.textContent ?? '');
  module = await WebAssembly.compile(program.wasm);
  const kernel = ashdeckBindings();
  (await kernel({ module_or_path: module })).ashdeck_register();
  return kernel;
}

/** A new instance at once, in place of one that has trapped, since the calls of `__ashdeck` cannot wait. */
export function restartKernel() {
  const kernel = ashdeckBindings();
  kernel.initSync({ module }).ashdeck_register();
  return kernel;
}
