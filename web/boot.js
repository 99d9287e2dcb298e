// The only script that a page holds uncompressed. It unpacks the shell and the wasm module.
import { inflate } from './shell/zlib.js';

/** @param {string} id */
function unpack(id) {
  const text = document.getElementById(id)?.textContent ?? '';
  return inflate(text, Infinity);
}

async function boot() {
  const root = document.documentElement;
  root.classList.add('live');
  try {
    const [source, wasm] = await Promise.all([unpack('script'), unpack('wasm')]);
    const compiling = WebAssembly.compile(wasm);
    const script = document.createElement('script');
    script.textContent = new TextDecoder().decode(source);
    document.head.append(script);
    script.remove();
    await globalThis.ashdeckStart(await compiling, wasm);
  } catch (error) {
    root.classList.remove('live');
    parent.postMessage({ ashdeck: 'failed', message: String(error) }, '*');
    throw error;
  }
}

void boot();
