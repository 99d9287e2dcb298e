// Work that storage has refused. The page says so, and asks before leaving, until it has been stored.
import { h, setText } from './dom.js';
import { t } from './settings.js';
import { lasting } from './storage.js';

/** @type {Map<string, string>} */
const refused = new Map();
const warning = h('p', { id: 'unsaved', role: 'alert', hidden: true });

/** @param {BeforeUnloadEvent} event */
function askFirst(event) {
  event.preventDefault();
}

/**
 * Stores work for later visits.
 * @param {string} key
 * @param {string} value
 */
export function keep(key, value) {
  const isStored = lasting.write(key, value);
  if (isStored) refused.delete(key);
  else refused.set(key, value);
  // There may be room again. A key that another tab has written since is left to that tab.
  for (const [other, text] of refused)
    if (isStored && lasting.read(other) === undefined && lasting.write(other, text)) refused.delete(other);
  warning.hidden = refused.size === 0;
  if (warning.hidden) removeEventListener('beforeunload', askFirst);
  else addEventListener('beforeunload', askFirst);
  return isStored;
}

/** The warning, in the page's present language. */
export function unsavedWarning() {
  setText(
    warning,
    t(
      '尚未保存：浏览器的存储已满或被禁用。可在“分享”里下载存档。',
      'Not saved: the browser’s storage is full or blocked. Share has a save file.',
    ),
  );
  return warning;
}
