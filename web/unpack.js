// Reads the payload that src/site/payload writes, by running the unpacker at its head.

/** @param {string} payload */
export function unpack(payload) {
  const [head, text] = payload.split(' ');
  const unpacker = new WebAssembly.Module(Uint8Array.from(atob(head), (letter) => letter.charCodeAt(0)));
  const unpacked = { script: '', wasm: new Uint8Array() };
  /** @type {(start: number, size: number) => Uint8Array<ArrayBuffer>} */
  const bytes = (start, size) => new Uint8Array(exports.memory.buffer, start, size);
  /** @type {Record<string, (...ranges: number[]) => unknown>} */
  const page = {
    read: (start, size) => new TextEncoder().encodeInto(text, bytes(start, size)),
    deliver(script, scriptSize, wasm, wasmSize) {
      unpacked.script = new TextDecoder().decode(bytes(script, scriptSize));
      unpacked.wasm = bytes(wasm, wasmSize).slice();
    },
  };
  /** @type {any} */
  const exports = new WebAssembly.Instance(unpacker, { page }).exports;
  exports.unpack(text.length);
  return unpacked;
}
