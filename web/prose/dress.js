// What the elements share of their look. They take the host's type and colours, and add as little as they can.

/** @type {Map<string, CSSStyleSheet>} */
const sheets = new Map();

export const NOTE_STYLES = `
.note { position: absolute; top: 0; left: 0; z-index: 200; box-sizing: border-box; width: max-content; max-width: min(24em, 100vw - 16px);
  padding: 0.35em 0.7em; border: 1px solid color-mix(in srgb, currentColor 35%, transparent); border-radius: 0.5em;
  box-shadow: 0 2px 10px #0003; font: inherit; font-size: 0.85em; font-weight: normal; line-height: 1.45; text-align: start; white-space: normal; }
.note:empty { display: none; }
@media print { .note { display: none; } }`;

/** An inline box that is as wide as its `data-room`, so that a change of value does not move the line. */
export const ROOM_STYLES = `
.room { display: inline-grid; justify-items: center; white-space: nowrap; font-variant-numeric: tabular-nums; }
.room > *, .room::after { grid-area: 1 / 1; }
.room::after { content: attr(data-room); visibility: hidden; }
.room > slot { display: block; }`;

/**
 * A sheet that is built from text needs no permission from the host's security policy.
 * @param {HTMLElement} host
 * @param {string} styles
 * @param {Partial<ShadowRootInit>} [options]
 */
export function shadowOf(host, styles, options = {}) {
  const sheet = sheets.get(styles) ?? new CSSStyleSheet();
  if (!sheets.has(styles)) sheet.replaceSync(styles);
  sheets.set(styles, sheet);
  return Object.assign(host.attachShadow({ mode: 'open', ...options }), { adoptedStyleSheets: [sheet] });
}

/** The colours of the text around an element, and of what that text lies on. */
export function paperOf(/** @type {HTMLElement} */ element) {
  const { color } = getComputedStyle(element.parentElement ?? element);
  for (let around = element.parentElement; around; around = around.parentElement) {
    const { backgroundColor } = getComputedStyle(around);
    if (!/^rgba|\//.test(backgroundColor)) return { color, backgroundColor };
  }
  return { color, backgroundColor: 'Canvas' };
}

/**
 * Shows a note under an element, inside the window.
 * @param {HTMLElement} note
 * @param {string} text
 * @param {HTMLElement} element
 */
export function showNote(note, text, element) {
  note.textContent = text;
  Object.assign(note.style, paperOf(element), { top: '0', left: '0' });
  const [own, { left, bottom }] = [note.getBoundingClientRect(), element.getBoundingClientRect()];
  const inView = Math.max(8, Math.min(left, document.documentElement.clientWidth - own.width - 8));
  Object.assign(note.style, { left: `${inView - own.left}px`, top: `${bottom + 4 - own.top}px` });
}

/** Text as it reads. */
export function textOf(/** @type {Node} */ node) {
  return (node.textContent ?? '').replace(/[ \t\r\n]+/g, ' ').trim();
}

/**
 * Changes an element's text, inside any emphasis that the author put around it.
 * @param {Element} element
 * @param {string} text
 */
export function replaceText(element, text) {
  const inner = [...element.children].find((child) => textOf(child) === textOf(element));
  if (inner) replaceText(inner, text);
  else if (textOf(element) !== text) element.textContent = text;
}
