// Compressed bytes as base64 text, with the browser's own zlib.

/**
 * Reads URL-safe base64 and inflates it. It throws on damage, and once past `limit` bytes.
 * @param {string} text
 * @param {number} limit
 * @returns {Promise<string>}
 */
export async function inflate(text, limit) {
  const binary = atob(text.replaceAll('-', '+').replaceAll('_', '/'));
  const bytes = Uint8Array.from(binary, (letter) => letter.charCodeAt(0));
  const stream = new DecompressionStream('deflate');
  const writer = stream.writable.getWriter();
  const reader = stream.readable.getReader();
  // Small writes bound what one of them can expand to. A failure shows up in the reader.
  const piece = 1024;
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
  return new Blob(chunks).text();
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
