// Reads an element, with its scenario and knobs, into a request. The kernel gives the attributes their meaning.
import { langOf } from '../embed/style.js';
import { failure } from '../shell/failure.js';

/** @import { ProseRequest } from '../shell/types.js' */
/** @import { AshdeckKnob } from './knob.js' */
/** @import { AshdeckScenario } from './scenario.js' */

/** @type {Map<string, Promise<string>>} */
const files = new Map();

/** An element inside code is an example. */
export function isExample(/** @type {Element} */ element) {
  return element.closest('code, pre') !== null;
}

/**
 * The elements in `element`'s own chapter that match. A page for printing holds many chapters.
 * @param {HTMLElement} element
 * @param {string} selector
 */
export function inChapter(element, selector) {
  const all = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
  return all.filter((other) => other.dataset.chapter === element.dataset.chapter && !isExample(other));
}

/** @param {HTMLElement} element */
export function scenarioOf(element) {
  const name = element.getAttribute('for');
  const [scenario] = name === null ? [] : inChapter(element, `ashdeck-scenario[name="${CSS.escape(name)}"]`);
  return /** @type {AshdeckScenario | undefined} */ (scenario);
}

/** The game that an element or its scenario names outright. */
export function namedGame(/** @type {HTMLElement} */ element) {
  const owner = element.matches('[game], [spec], [link]') ? element : scenarioOf(element);
  const [game, spec] = ['game', 'spec'].map((name) => owner?.getAttribute(name) ?? undefined);
  return kernelStem(game ?? spec) ?? game;
}

/** A kernel's page and script are named after its file. */
export function kernelStem(/** @type {string | undefined} */ address) {
  return /([^/]+)\.m?[jt]s$/.exec(address ?? '')?.[1];
}

/** @param {string} address */
function fileText(address) {
  const url = new URL(address, document.baseURI).href;
  const read = async () => {
    const response = await fetch(url).catch(() => undefined);
    if (response?.ok) return response.text();
    files.delete(url);
    throw failure(
      `${address}：${response?.status ?? '没有回应'}`,
      `${address}: ${response?.status ?? 'no answer'}`,
      'io',
    );
  };
  const text = files.get(url) ?? read();
  files.set(url, text);
  return text;
}

/** An element's attributes, with the text of each file in place of its address. */
export async function attributesOf(/** @type {Element | undefined} */ element) {
  /** @type {Record<string, string>} */
  const attributes = {};
  for (const { name, value } of Array.from(element?.attributes ?? [])) {
    const isJson = /^\s*[{[]|#v\d/.test(value) || Object.hasOwn(ASHDECK_KERNELS, value);
    if ((name === 'spec' || name === 'game') && !isJson && kernelStem(value))
      attributes.spec = JSON.stringify({ kernel: value.split('/').pop() });
    else attributes[name] = (name === 'spec' || name === 'variants') && !isJson ? await fileText(value) : value;
  }
  return attributes;
}

/**
 * @param {HTMLElement & { printed?: Pick<ProseRequest, 'text' | 'cells'> }} element
 * @param {Map<AshdeckKnob, string>} [texts] what the knobs say; by default the last values that were valid together
 * @returns {Promise<ProseRequest>}
 */
export async function requestOf(element, texts) {
  const scenario = scenarioOf(element);
  const name = element.getAttribute('for');
  if (name !== null && !scenario) throw failure(`没有名为“${name}”的情景`, `there is no scenario called "${name}"`);
  const knobs = Array.from(texts ?? scenario?.accepted ?? [], async ([knob, text]) => ({
    attributes: await attributesOf(knob),
    text,
  }));
  return {
    kind: /** @type {ProseRequest['kind']} */ (element.localName.replace('ashdeck-', '')),
    attributes: await attributesOf(element),
    scenario: await attributesOf(scenario),
    knobs: await Promise.all(knobs),
    lang: langOf(element),
    ...(element.printed ?? { text: '', cells: [] }),
  };
}
