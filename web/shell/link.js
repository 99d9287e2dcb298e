// Links: `#v1.` and then a compressed save. They get printed, so this version must open for ever.
import { failure } from './settings.js';
import { deflate, inflate } from './zlib.js';

const VERSION = 1;
const LINK_BYTES = 8 << 20;

/**
 * @param {string} save
 * @param {import('./types.js').Field[]} fields
 * @returns {Promise<string>} the fragment, with its `#`
 */
export async function encodeLink(save, fields) {
  const document = JSON.parse(save);
  // Labels change no result, so those left at their defaults need not travel.
  for (const { path, default: fallback } of fields) {
    const [part, key] = path.split('.');
    const [holder, name] = key ? [document.spec[part], key] : [document.spec, part];
    const isLabel = ['id', 'name', 'naming', 'invariant'].includes(part);
    if (isLabel && JSON.stringify(holder[name]) === JSON.stringify(fallback)) delete holder[name];
  }
  const text = JSON.stringify(document);
  if (new Blob([text]).size > LINK_BYTES)
    throw failure('这一局太大，放不进链接；请下载存档。', 'This game is too large for a link; download the save.');
  return `#v${VERSION}.${await deflate(text)}`;
}

/**
 * @param {string} fragment
 * @returns {Promise<string | undefined>} the save, or nothing if the fragment is not one of our links
 */
export async function decodeLink(fragment) {
  const [, version, packed] = /^#v(\d+)\.?(.*)$/s.exec(fragment) ?? [];
  if (version === undefined) return undefined;
  if (Number(version) > VERSION) throw failure('这个链接需要更新的 Ashdeck', 'this link needs a newer Ashdeck');
  try {
    // A link copied from print may have gained spaces and line breaks.
    return await inflate(decodeURIComponent(packed).replace(/\s/g, ''), LINK_BYTES);
  } catch (error) {
    if (error instanceof RangeError)
      throw failure('链接的内容超过了 8 MB 的上限', 'the link holds more than the limit of 8 MB');
    throw failure('链接已损坏，也许少了一段', 'the link is damaged; part of it may be missing');
  }
}
