// The only script that a page holds uncompressed. It unpacks the shell and the wasm module.
import { openPayload } from './unpack.js';

/** @param {Uint8Array<ArrayBuffer>} bytes */
async function inflate(bytes) {
  const { readable, writable } = new DecompressionStream('deflate');
  const writer = writable.getWriter();
  const [inflated] = await Promise.all([new Response(readable).arrayBuffer(), writer.write(bytes), writer.close()]);
  return new Uint8Array(inflated);
}

async function boot() {
  const root = document.documentElement;
  try {
    root.classList.add('live');
    const { deflated, unpack } = openPayload(document.getElementById('payload')?.textContent ?? '');
    const { script, wasm } = unpack(deflated && (await inflate(deflated)));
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
