// Files and the clipboard.
import { h } from './dom.js';
import { failure } from './settings.js';

const FILE_BYTES = 32 << 20;

/**
 * UTF-8, UTF-16 or GB18030. src/cli/files.rs decides in the same order.
 * @param {File} file
 */
async function readText(file) {
  if (file.size > FILE_BYTES) throw failure('文件超过了 32 MB 的上限', 'the file is larger than the limit of 32 MB');
  const bytes = new Uint8Array(await file.arrayBuffer());
  const [first, second] = bytes;
  let encodings = ['utf-8', 'gb18030'];
  if (second === 0 || (first === 0xff && second === 0xfe)) encodings = ['utf-16le'];
  else if (first === 0 || (first === 0xfe && second === 0xff)) encodings = ['utf-16be'];
  for (const encoding of encodings) {
    try {
      return new TextDecoder(encoding, { fatal: true }).decode(bytes);
    } catch {
      // Not this encoding; try the next.
    }
  }
  throw failure('这不是 UTF-8、UTF-16 或 GB18030 编码的文本', 'this is not text in UTF-8, UTF-16 or GB18030');
}

/**
 * Asks for a file. The promise stays pending if the reader chooses none.
 * @param {string} accept
 * @returns {Promise<string>}
 */
export function openFile(accept) {
  return new Promise((resolve) => {
    const input = h('input', { type: 'file', accept });
    input.addEventListener('change', () => input.files?.[0] && resolve(readText(input.files[0])));
    input.click();
  });
}

/**
 * @param {string} name
 * @param {BlobPart} contents
 */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: 'application/octet-stream' }));
  h('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    throw failure(
      '浏览器不允许复制；请选中文字后手动复制。',
      'The browser would not copy; select the text and copy it.',
    );
  }
}
