// What an embed takes from its host page: the language, whether it is dark and how tall its window is.

/**
 * Sites name their themes in many ways, but a dark one always has light text.
 * @param {HTMLElement} element
 */
function hasLightText(element) {
  // A canvas turns any CSS colour, oklch included, into plain bytes.
  const context = new OffscreenCanvas(1, 1).getContext('2d');
  if (!context) return false;
  context.fillStyle = getComputedStyle(element).color;
  context.fillRect(0, 0, 1, 1);
  const [red, green, blue] = context.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.59 * green + 0.11 * blue > 128;
}

/** @param {HTMLElement} element */
export function langOf(element) {
  return /^zh/i.test(element.closest('[lang]')?.getAttribute('lang') || navigator.language) ? 'zh' : 'en';
}

/** @param {HTMLElement} element */
export function styleOf(element) {
  const theme = element.getAttribute('theme') ?? (hasLightText(element) ? 'dark' : 'light');
  return { lang: langOf(element), theme };
}

let measured = { width: NaN, height: 0 };

/** A phone's window grows as its bars slide away, and the text must not move with that. */
export function screenHeight() {
  if (innerWidth !== measured.width) measured = { width: innerWidth, height: innerHeight };
  return measured.height;
}

/**
 * Calls `listener` whenever the host may have changed its theme, language or size.
 * @param {() => void} listener
 * @param {AbortSignal} signal
 */
export function watchHostStyle(listener, signal) {
  const observer = new MutationObserver(listener);
  for (const root of [document.documentElement, document.body]) observer.observe(root, { attributes: true });
  signal.addEventListener('abort', () => observer.disconnect());
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', listener, { signal });
  addEventListener('resize', listener, { signal });
  addEventListener('transitionend', ({ propertyName }) => propertyName === 'color' && listener(), { signal });
}
