// Reads the payload that src/site/payload writes, by running the unpacker at its head.

const PAGE_BYTES = 65536;

/**
 * Inflating is left to the caller, since a browser and Node do it differently.
 * @param {string} payload
 */
export function openPayload(payload) {
  const [head, codec, ...words] = payload.split(' ');
  const [streamSize, sortedSize, scriptSize, wasmSize] = words.slice(0, 4).map(Number);
  const text = words[4];
  const module = new WebAssembly.Module(Uint8Array.from(atob(head), (letter) => letter.charCodeAt(0)));
  /** @type {any} */
  const unpacker = new WebAssembly.Instance(module).exports;
  const textAt = PAGE_BYTES * unpacker.memory.grow(Math.ceil((text.length + sortedSize + wasmSize) / PAGE_BYTES));
  const sortedAt = textAt + text.length;
  const wasmAt = sortedAt + sortedSize;
  /** @type {(start: number, size: number) => Uint8Array<ArrayBuffer>} */
  const bytes = (start, size) => new Uint8Array(unpacker.memory.buffer, start, size);
  new TextEncoder().encodeInto(text, bytes(textAt, text.length));
  unpacker.base91(textAt, text.length);
  return {
    deflated: codec === 'deflate' ? bytes(textAt, streamSize) : undefined,
    /** @param {Uint8Array} [inflated] */
    unpack(inflated) {
      if (inflated) bytes(sortedAt, sortedSize).set(inflated);
      else unpacker.lzma(textAt, streamSize, sortedAt, sortedSize);
      unpacker.join(sortedAt, sortedSize, wasmAt, wasmSize);
      return { script: new TextDecoder().decode(bytes(sortedAt, scriptSize)), wasm: bytes(wasmAt, wasmSize).slice() };
    },
  };
}
