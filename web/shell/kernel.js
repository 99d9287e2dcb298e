// The page's wasm module: unpacked once, and started as often as needed.

/** @type {{ wasm: ArrayBuffer, module: WebAssembly.Module }} */
let program;

async function unpack() {
  const binary = atob(document.getElementById('wasm')?.textContent ?? '');
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  const { readable, writable } = new DecompressionStream('deflate');
  const writer = writable.getWriter();
  const [wasm] = await Promise.all([new Response(readable).arrayBuffer(), writer.write(bytes), writer.close()]);
  return wasm;
}

export async function startKernel() {
  const wasm = await unpack();
  program = { wasm, module: await WebAssembly.compile(wasm) };
  const kernel = ashdeckBindings();
  (await kernel({ module_or_path: program.module })).ashdeck_register();
  return kernel;
}

/** A new instance at once, in place of one that has trapped, since the calls of `__ashdeck` cannot wait. */
export function restartKernel() {
  const kernel = ashdeckBindings();
  kernel.initSync({ module: program.module }).ashdeck_register();
  return kernel;
}

/** For a worker, which cannot be handed a compiled module from a file's origin. */
export function kernelBytes() {
  return program.wasm;
}
