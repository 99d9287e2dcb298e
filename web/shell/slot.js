// Where one page, or one embed of it, keeps its reader's place and drafts.
// A reload returns to this tab's place. A later visit is offered the last one from any tab.
import { lasting, storedObject, thisTab } from './storage.js';
import { keep } from './unsaved.js';

/** A frame that no element of ours made is known by its host and its place among that host's frames. */
function frameName() {
  if (parent === window) return '';
  const index = Array.from({ length: parent.length }, (_, place) => parent[place]).indexOf(window);
  return `${document.referrer.split(/[?#]/)[0]} ${index}`;
}

export class Slot {
  #name;

  /** @param {string} [embed] the element's own name for itself */
  constructor(embed) {
    this.#name = `${location.pathname} ${embed ?? frameName()}`;
  }

  /** @param {string} opening a name for the position that the address asks for */
  tabPlace(opening) {
    return thisTab.read(`place ${this.#name} ${opening}`);
  }

  /** @param {string} opening */
  clearTab(opening) {
    thisTab.write(`place ${this.#name} ${opening}`, undefined);
  }

  lastPlace() {
    return lasting.read(`place ${this.#name}`);
  }

  /**
   * @param {string} opening
   * @param {string} place
   */
  keepPlace(opening, place) {
    // An older place must not outlive a newer one that did not fit.
    if (!thisTab.write(`place ${this.#name} ${opening}`, place)) this.clearTab(opening);
    keep(`place ${this.#name}`, place);
  }

  /** What the reader has typed or chosen around the board, by name. */
  drafts() {
    const key = `drafts ${this.#name}`;
    const drafts = storedObject(thisTab.read(key) ?? lasting.read(key));
    return {
      /**
       * @template Draft
       * @param {string} name
       * @param {Draft} fallback for a draft that is missing or of another type
       */
      get: (name, fallback) => /** @type {Draft} */ (typeof drafts[name] === typeof fallback ? drafts[name] : fallback),
      /**
       * @param {string} name
       * @param {unknown} draft JSON data, or nothing to forget it
       */
      set(name, draft) {
        if (draft === drafts[name] && typeof draft !== 'object') return;
        drafts[name] = draft;
        for (const store of [thisTab, lasting]) store.write(key, JSON.stringify(drafts));
      },
    };
  }
}
