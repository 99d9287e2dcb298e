// Where the script lies, and how the reader came to the page that loaded it.
import { isReturning } from '../shell/storage.js';

const SCRIPT = /** @type {HTMLScriptElement | null} */ (
  document.currentScript ?? document.querySelector('script[src$="ashdeck.js"]')
)?.src;

/**
 * The address of one of the built files. They lie beside this script, unless `base` names their folder.
 * @param {string} name
 * @param {string | null} [base]
 */
export function fileUrl(name, base) {
  return new URL(name, new URL(base?.replace(/([^/])$/, '$1/') ?? SCRIPT ?? '', document.baseURI));
}

/** A site that changes its pages without loading them has only this event to show for Back. */
let wentBack = false;
addEventListener('popstate', () => (wentBack = true));

export function cameBack() {
  return isReturning() || wentBack;
}
