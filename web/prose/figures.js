// The elements that show a measurement, and can go back to what was printed.
import { langOf } from '../embed/style.js';
import { h, svgUrl } from '../shell/dom.js';
import { replaceText, shadowOf, textOf } from './dress.js';

/** @import { ProseContent, ProseRequest } from '../shell/types.js' */
/**
 * @typedef {HTMLElement & {
 *   printed?: Pick<ProseRequest, 'text' | 'cells'>, show(content: ProseContent, isRough: boolean): void, restore(): void
 * }} Figure
 */

export const BUSY_STYLES = `
:host([aria-busy]) { opacity: 0.55; }
:host([hidden]) { display: none; }`;

const BLOCK_STYLES = `${BUSY_STYLES}
:host { display: block; overflow-x: auto; }
::slotted(img) { display: block; max-width: 100%; margin-inline: auto; border-radius: 6px; }`;

export class AshdeckTable extends HTMLElement {
  /** @type {Figure['printed']} */
  #printed;

  constructor() {
    super();
    shadowOf(this, BLOCK_STYLES).append(h('slot'));
  }

  get printed() {
    const rows = () => Array.from(this.querySelectorAll('tr'), (row) => Array.from(row.cells, textOf));
    return (this.#printed ??= { text: '', cells: rows() });
  }

  /** @param {ProseContent} content */
  show(content) {
    if (content.kind === 'table') this.#fill(content.rows);
  }

  restore() {
    this.#fill(this.printed.cells);
  }

  /** The author's own cells stay, with their alignment and emphasis. */
  #fill(/** @type {string[][]} */ rows) {
    const table = this.querySelector('table') ?? this.appendChild(h('table'));
    while (table.rows.length > rows.length) table.deleteRow(-1);
    for (const [index, texts] of rows.entries()) {
      const row = table.rows[index] ?? (table.tBodies[0] ?? table.createTBody()).insertRow();
      while (row.cells.length > texts.length) row.deleteCell(-1);
      for (const [column, text] of texts.entries())
        replaceText(row.cells[column] ?? row.appendChild(h(index === 0 ? 'th' : 'td')), text);
    }
  }
}

export class AshdeckChart extends HTMLElement {
  /** @type {Map<HTMLImageElement, string>} A site may copy the image, to zoom it. */
  #printed = new Map();

  constructor() {
    super();
    shadowOf(this, BLOCK_STYLES).append(h('slot'));
  }

  /** @param {ProseContent} content */
  show(content) {
    if (content.kind !== 'chart') return;
    if (!this.querySelector('img')) this.append(h('img', { alt: content.description }));
    const source = svgUrl(content.svg);
    for (const image of this.querySelectorAll('img')) {
      if (!this.#printed.has(image)) this.#printed.set(image, image.getAttribute('src') ?? '');
      if (image.src !== source) image.src = source;
    }
  }

  restore() {
    for (const [image, source] of this.#printed) image.src = source;
  }
}

const CLAIM_STYLES = `
:host([data-false]) slot { text-decoration: line-through; text-decoration-color: var(--ashdeck-false, #d0482c); text-decoration-thickness: 0.1em; }
mark { margin-inline: 0.3em; padding: 0 0.45em; border: 1px solid var(--ashdeck-false, #d0482c); border-radius: 1em; background: none; color: inherit; font-size: 0.8em; white-space: nowrap; }
mark:empty { display: none; }`;

export class AshdeckClaim extends HTMLElement {
  #mark = h('mark');

  constructor() {
    super();
    shadowOf(this, CLAIM_STYLES).append(h('slot'), h('span', { role: 'status' }, this.#mark));
  }

  /**
   * A few games cannot refute it, so a rough answer changes nothing.
   * @param {ProseContent} content
   * @param {boolean} isRough
   */
  show(content, isRough) {
    if (content.kind !== 'claim' || isRough) return;
    if (content.holds) return this.restore();
    const [isChinese, { expected, actual }] = [langOf(this) === 'zh', content];
    this.toggleAttribute('data-false', true);
    this.#mark.textContent = isChinese ? '在此设定下不成立' : 'not true with these settings';
    this.#mark.title = isChinese ? `断言 ${expected}，实测 ${actual}` : `Claimed ${expected}, measured ${actual}`;
  }

  restore() {
    this.toggleAttribute('data-false', false);
    this.#mark.textContent = '';
  }
}
