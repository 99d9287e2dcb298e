// The page's language, theme and framing, from its address or else from the browser.

const query = new URLSearchParams(location.search);
const systemDark = matchMedia('(prefers-color-scheme: dark)');

export const settings = {
  lang: /^zh/i.test(query.get('lang') || navigator.language) ? 'zh' : 'en',
  /** `light` or `dark`; anything else follows the system. */
  theme: query.get('theme'),
  embedded: query.has('embed') || parent !== window,
  /** Whether an `<ashdeck-prototype>` element is waiting to send the spec and ops. */
  hosted: query.get('embed') === 'element',
  panels: query.get('panels')?.split(/[\s,]+/),
  autoplay: query.has('autoplay'),
};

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
 * @param {string} zh
 * @param {string} en
 */
export function t(zh, en) {
  return settings.lang === 'zh' ? zh : en;
}

/**
 * An error with both messages, like those from Rust.
 * @param {string} zh
 * @param {string} en
 * @returns {import('./types.js').Failure}
 */
export function failure(zh, en) {
  return Object.assign(new Error(en), { zh });
}

/** @param {unknown} error */
export function messageOf(error) {
  const { zh, message } = /** @type {import('./types.js').Failure} */ (error);
  return t(zh ?? message, message);
}
