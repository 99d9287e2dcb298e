// The browser's two stores. Either may throw at any time: when blocked, even on being named.

export const STORAGE_PREFIX = 'ashdeck:';

/** @param {'localStorage' | 'sessionStorage'} name */
function store(name) {
  return {
    /** @param {string} key */
    read(key) {
      try {
        return globalThis[name].getItem(STORAGE_PREFIX + key) ?? undefined;
      } catch {
        return undefined;
      }
    },
    /**
     * @param {string} key
     * @param {string | undefined} value nothing to remove it
     * @returns {boolean} false when the store is full or blocked
     */
    write(key, value) {
      try {
        if (value === undefined) globalThis[name].removeItem(STORAGE_PREFIX + key);
        else globalThis[name].setItem(STORAGE_PREFIX + key, value);
        return true;
      } catch {
        return false;
      }
    },
  };
}

/** Lasts from visit to visit, and is shared by tabs. */
export const lasting = store('localStorage');
/** Lasts as long as this tab. */
export const thisTab = store('sessionStorage');

/**
 * A stored object, or an empty one where there is none or it is damaged.
 * @param {string | undefined} text
 * @returns {Record<string, unknown>}
 */
export function storedObject(text) {
  try {
    return Object(JSON.parse(text ?? '{}'));
  } catch {
    return {};
  }
}

/** Whether this document was reached by a reload, Back or Forward, and not by a new visit. */
export function isReturning() {
  const [entry] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  return entry?.type === 'reload' || entry?.type === 'back_forward';
}
