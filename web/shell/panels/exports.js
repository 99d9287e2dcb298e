// The lab's findings as files.
import { button, h } from '../dom.js';
import { download } from '../files.js';
import { settings, t } from '../settings.js';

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

/**
 * @param {string} stem the files' name
 * @param {import('../types.js').Findings} findings
 * @param {HTMLElement} shown where their charts are
 */
export function exportButtons(stem, findings, shown) {
  const { csv, markdown, controls } = findings[settings.lang];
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
  ];
}
