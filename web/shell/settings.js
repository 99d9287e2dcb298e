// The page's language, theme and framing: from its address, the reader's last choice or the browser.
import { detailsOf } from './failure.js';
import { isReturning, lasting, storedObject, thisTab } from './storage.js';

// Some hosts drop the query in a redirect, so an embed also names its frame after it.
const query = new URLSearchParams(location.search || (window.name.startsWith('?embed=') ? window.name : ''));
const systemDark = matchMedia('(prefers-color-scheme: dark)');
const embedded = query.has('embed') || parent !== window;

/** @param {'lang' | 'theme'} name */
function preferred(name) {
  const chosen = (/** @type {typeof lasting} */ store) =>
    embedded ? undefined : storedObject(store.read('look'))[name];
  const value = (isReturning() && chosen(thisTab)) || query.get(name) || chosen(lasting);
  return typeof value === 'string' ? value : undefined;
}

export const settings = {
  /** @type {'zh' | 'en'} */
  lang: /^zh/i.test(preferred('lang') ?? navigator.language) ? 'zh' : 'en',
  /** `light` or `dark`; anything else follows the system. */
  theme: preferred('theme'),
  embedded,
  /** Whether an `<ashdeck-prototype>` element is waiting to send the spec and ops. */
  hosted: query.get('embed') === 'element',
  panels: query.get('panels')?.split(/[\s,]+/),
  autoplay: query.has('autoplay'),
  preset: query.get('preset') || undefined,
  show: query.get('show'),
};
// A new visit goes by its address, and so must a reload of it.
if (!embedded && !isReturning()) thisTab.write('look', undefined);

/**
 * Keeps the reader's own choice for a reload, and for every page of a later visit.
 * @param {{ lang?: 'zh' | 'en', theme?: string }} choice
 */
export function keepLook(choice) {
  for (const store of [thisTab, lasting])
    store.write('look', JSON.stringify({ ...storedObject(store.read('look')), ...choice }));
}

export const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

export function isDark() {
  return settings.theme === 'dark' || (settings.theme !== 'light' && systemDark.matches);
}

/** @param {() => void} listener */
export function onSystemTheme(listener) {
  systemDark.addEventListener('change', listener);
}

/**
 * The words for the page's language.
 * @template {string} Words
 * @param {Words} zh
 * @param {Words} en
 */
export function t(zh, en) {
  return settings.lang === 'zh' ? zh : en;
}

/** @param {unknown} error */
export function messageOf(error) {
  const { zh, message } = detailsOf(error);
  return t(zh, message);
}
