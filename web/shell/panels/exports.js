// The lab's findings as files.
import { button, h, setText } from '../dom.js';
import { copy, download } from '../files.js';
import { messageOf, settings, t } from '../settings.js';

/**
 * The charts one under another, at three times their size.
 * @param {HTMLImageElement[]} pictures
 * @returns {Promise<Blob | null>}
 */
async function toPng(pictures) {
  await Promise.all(pictures.map((picture) => picture.decode()));
  const [width, heights] = [
    3 * pictures[0].naturalWidth,
    pictures.map((picture) => (3 * pictures[0].naturalWidth * picture.naturalHeight) / picture.naturalWidth),
  ];
  const canvas = h('canvas', { width, height: Math.floor(heights.reduce((sum, height) => sum + height)) });
  let top = 0;
  for (const [index, picture] of pictures.entries()) {
    canvas.getContext('2d')?.drawImage(picture, 0, top, width, heights[index]);
    top += heights[index];
  }
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/** @param {import('../types.js').Findings['en']['elements']} elements */
function copyButtons(elements) {
  const outcome = h('span', { class: 'note', role: 'status' });
  /** @type {Record<string, string>} */
  const labels = { number: t('数字', 'Number'), table: t('表格', 'Table'), chart: t('图表', 'Chart') };
  const toUpdate = t(
    '已复制；ashdeck check --update 会画出它的文件。',
    'Copied; ashdeck check --update draws its file.',
  );
  const buttons = elements.map(({ kind, markup }) => {
    const copied = () => (kind === 'chart' ? toUpdate : t('已复制。', 'Copied.'));
    const copyIt = async () => setText(outcome, await copy(markup).then(copied, messageOf));
    return button(labels[kind], copyIt, { id: `lab-copy-${kind}` });
  });
  return h(
    'div',
    { class: 'row' },
    h('span', { class: 'note' }, t('复制到书里', 'Copy for a chapter')),
    ...buttons,
    outcome,
  );
}

/**
 * @param {string} stem the files' name
 * @param {import('../types.js').Findings} findings
 * @param {HTMLElement} shown where their charts are
 */
export function exportButtons(stem, findings, shown) {
  const { csv, markdown, controls, elements } = findings[settings.lang];
  const pictures = [...shown.querySelectorAll('img')];
  const chart = controls.map(({ widget }) => widget).find((widget) => widget.kind === 'picture');
  /** @type {(kind: string, contents: () => BlobPart | Promise<Blob | null>) => HTMLElement} */
  const offer = (kind, contents) =>
    button(kind.toUpperCase(), async () => download(`${stem}.${kind}`, (await contents()) ?? ''), {
      id: `lab-${kind}`,
    });
  return [
    h('span', { class: 'note' }, t('导出', 'Export')),
    // The byte order mark makes Excel read Chinese text correctly.
    offer('csv', () => (/[^\s -~]/.test(csv) ? `\ufeff${csv}` : csv)),
    offer('json', () => `${JSON.stringify(findings.json)}\n`),
    offer('md', () => markdown),
    chart ? offer('svg', () => chart.light) : '',
    pictures.length > 0 ? offer('png', () => toPng(pictures)) : '',
    elements.length > 0 ? copyButtons(elements) : '',
  ];
}
