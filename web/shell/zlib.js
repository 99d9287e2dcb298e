// Compressed bytes as base64 text, with the browser's own zlib.

/**
 * Reads plain or URL-safe base64 and inflates it. It throws on damage, and once past `limit` bytes.
 * @param {string} text
 * @param {number} limit
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function inflate(text, limit) {
  const binary = atob(text.replaceAll('-', '+').replaceAll('_', '/'));
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  const stream = new DecompressionStream('deflate');
  const writer = stream.writable.getWriter();
  const reader = stream.readable.getReader();
  // Small writes bound what one of them can expand to. A failure shows up in the reader.
  const piece = Number.isFinite(limit) ? 1024 : bytes.length;
  (async () => {
    for (let start = 0; start < bytes.length; start += piece) await writer.write(bytes.subarray(start, start + piece));
    await writer.close();
  })().catch(() => {});
  const chunks = [];
  let size = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    size += chunk.value.length;
    if (size > limit) throw new RangeError('too large');
    chunks.push(chunk.value);
  }
  const whole = new Uint8Array(size);
  for (const chunk of chunks.toReversed()) whole.set(chunk, (size -= chunk.length));
  return whole;
}

/**
 * @param {string} text
 * @returns {Promise<string>} URL-safe base64 without padding
 */
export async function deflate(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
  return btoa(binary).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}
