// The only script that a page holds uncompressed. It unpacks the shell and the wasm module.
import { unpack } from './unpack.js';

async function boot() {
  const root = document.documentElement;
  try {
    root.classList.add('live');
    const { script, wasm } = unpack(document.getElementById('payload')?.textContent ?? '');
    const compiling = WebAssembly.compile(wasm);
    const element = Object.assign(document.createElement('script'), { textContent: script });
    document.head.append(element);
    element.remove();
    await globalThis.ashdeckStart(await compiling, wasm);
  } catch (error) {
    root.classList.remove('live');
    parent.postMessage({ ashdeck: 'failed', message: String(error) }, '*');
    throw error;
  }
}

void boot();
