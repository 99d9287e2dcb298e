// Files and the clipboard.
import { ask } from './dialog.js';
import { h, setOptions, setText } from './dom.js';
import { failure } from './failure.js';
import { t } from './settings.js';

const FILE_BYTES = 32 << 20;

/**
 * A byte order mark overrules `encoding`, and a name that the browser does not know means UTF-8.
 * @param {Blob} file
 * @param {string} [encoding]
 * @returns {Promise<string>}
 */
function decode(file, encoding) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(failure('无法读取这个文件', 'the file could not be read', 'io'));
    reader.readAsText(file, encoding);
  });
}

/**
 * Lets the reader pick the encoding in which the file reads right. Nothing if they give up.
 * @param {File} file
 */
async function askForEncoding(file) {
  const [list, sample] = [
    h('select', { id: 'encoding', 'aria-label': t('编码', 'Encoding') }),
    h('pre', { class: 'code' }),
  ];
  const names = {
    gb18030: t('简体中文', 'Simplified Chinese'),
    big5: t('繁体中文', 'Traditional Chinese'),
    'windows-1252': t('西欧文字', 'Western'),
    shift_jis: t('日文', 'Japanese'),
    'euc-kr': t('韩文', 'Korean'),
    'windows-1251': t('西里尔文字', 'Cyrillic'),
    'utf-16le': 'Unicode',
    'utf-16be': 'Unicode',
    'utf-8': 'Unicode',
  };
  const options = Object.entries(names).map(([value, name]) => ({ value, label: `${name} (${value})` }));
  setOptions(list, options, t('gb18030', 'windows-1252'));
  const preview = async () => {
    const text = await decode(file, list.value);
    const start = Math.max(0, text.search(/[^\s -~]/) - 40);
    setText(sample, text.slice(start, start + 160));
  };
  list.addEventListener('change', preview);
  await preview();
  const question = t(
    `${file.name} 不是 UTF-8 文本。用哪种编码读起来是对的？`,
    `${file.name} is not UTF-8 text. In which encoding does it read right?`,
  );
  return (await ask(question, { agree: t('打开', 'Open'), parts: [list, sample] })) ? list.value : undefined;
}

/**
 * Asks for a file, and gives its text. The promise stays pending if the reader gives up.
 * Every file is offered, since iOS greys out those whose ending it does not know.
 * @param {(bytes: Uint8Array) => string | undefined} [charset] finds the encoding that the file itself names
 * @returns {Promise<string>}
 */
export async function openFile(charset) {
  const input = h('input', { type: 'file' });
  /** @type {File} */
  const file = await new Promise((resolve) => {
    input.addEventListener('change', () => input.files?.[0] && resolve(input.files[0]));
    input.click();
  });
  if (file.size > FILE_BYTES)
    throw failure('文件超过了 32 MB 的上限', 'the file is larger than the limit of 32 MB', 'limit');
  const text = await decode(file, charset?.(new Uint8Array(await file.arrayBuffer())));
  if (!text.includes('\ufffd') && !text.includes('\0')) return text;
  const encoding = await askForEncoding(file);
  return encoding ? decode(file, encoding) : new Promise(() => {});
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
