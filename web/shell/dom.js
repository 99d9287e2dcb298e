// Building DOM. Text only ever enters as text nodes and attribute values, never as markup.

/** @typedef {Record<string, string | number | boolean | null | undefined | (() => void)>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes] functions are listeners, named `on…`; false and null are left out
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice(2), value);
    else if (value !== false && value !== null && value !== undefined) {
      element.setAttribute(name, value === true ? '' : String(value));
    }
  }
  element.append(...children.filter((child) => child !== false && child !== null && child !== undefined));
  return element;
}

/**
 * @param {string} label
 * @param {() => void} onclick
 * @param {Attributes} [attributes]
 */
export function button(label, onclick, attributes = {}) {
  return h('button', { type: 'button', onclick, ...attributes }, label);
}

/**
 * Leaves equal text alone, so that screen readers do not repeat it and a selection survives.
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * @param {HTMLSelectElement} select
 * @param {import('./types.js').Labelled[]} options
 * @param {string} value kept if it is among the options
 */
export function setOptions(select, options, value) {
  select.replaceChildren(...options.map((option) => h('option', { value: option.value }, option.label)));
  if (options.some((option) => option.value === value)) select.value = value;
}

/**
 * @param {string} caption
 * @param {string[]} header
 * @param {Child[][]} rows
 */
export function table(caption, header, rows) {
  const head = h('tr', {}, ...header.map((name) => (name ? h('th', { scope: 'col' }, name) : h('td'))));
  const body = rows.map((cells) => h('tr', {}, ...cells.map((cell) => h('td', {}, cell))));
  const grid = h('table', {}, caption && h('caption', {}, caption), h('thead', {}, head), h('tbody', {}, ...body));
  return h('div', { class: 'scroll', tabindex: 0 }, grid);
}

/** An input method's own Enter and arrows are not for the page. */
export function isComposing(/** @type {KeyboardEvent} */ event) {
  return event.isComposing || event.keyCode === 229;
}

/** Shown through an `<img>`, an SVG can run nothing. */
export function svgUrl(/** @type {string} */ svg) {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}
