// The platform's own base64 and inflate.

/** @param {string} packed a module as src/site/page.rs packs it */
export async function inflate(packed) {
  const binary = atob(packed);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  const { readable, writable } = new DecompressionStream('deflate');
  const writer = writable.getWriter();
  const [wasm] = await Promise.all([new Response(readable).arrayBuffer(), writer.write(bytes), writer.close()]);
  return wasm;
}
