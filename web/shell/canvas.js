// A canvas that shows a scene: sharp at any density, and reporting the pointer in scene units.
import { h } from './dom.js';
import { settings } from './settings.js';

/** @import { Session } from './session.js' */
/** @import { Phase, SceneInfo } from './types.js' */
/** @typedef {{ clientX: number, clientY: number }} Spot */

const MOST_PIXELS = 4096;
/** How far a finger moves before it is clear which way it is going. */
const SLOP_PIXELS = 8;

/** An embed lies in someone's text, so it holds no touch until the reader has tapped it. */
let isAwake = !settings.embedded;
if (settings.embedded) {
  addEventListener('pointerup', () => (isAwake = true));
  addEventListener('blur', () => (isAwake = false));
  new IntersectionObserver(([{ isIntersecting }]) => (isAwake &&= isIntersecting)).observe(document.documentElement);
}

export class SceneCanvas {
  /** @type {WeakMap<EventTarget, SceneCanvas>} */
  static #owners = new WeakMap();
  element = h('canvas', { role: 'img' });
  /** @type {number | undefined} The id of its figure control; nothing for the board. */
  figure;
  /** @type {SceneInfo | undefined} */
  #scene;
  #session;
  #isPainted = false;
  /** @type {Spot | undefined} Where a touch began that may yet turn out to be a scroll. */
  #undecided;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    SceneCanvas.#owners.set(this.element, this);
    const observer = new ResizeObserver(() => this.paint({ onlyIfResized: true }));
    try {
      // This box also changes when the window moves to a screen of another density.
      observer.observe(this.element, { box: 'device-pixel-content-box' });
    } catch {
      observer.observe(this.element);
    }
    this.#listen();
  }

  /**
   * @param {EventTarget} element
   * @param {Spot} spot
   */
  static regionAt(element, spot) {
    const canvas = SceneCanvas.#owners.get(element);
    return canvas && canvas.#regionAt(spot);
  }

  /** @param {EventTarget | null} element */
  static cancelPress(element) {
    const canvas = element && SceneCanvas.#owners.get(element);
    if (canvas) canvas.#cancel();
  }

  #listen() {
    const { element } = this;
    const isMain = (/** @type {PointerEvent} */ event) => event.isPrimary && event.button <= 0;
    element.addEventListener('pointerdown', (event) => {
      if (!isMain(event)) return;
      element.setPointerCapture(event.pointerId);
      this.#undecided = event.pointerType === 'mouse' || this.#holds(event) ? undefined : event;
      if (!this.#undecided) this.#point('down', event);
    });
    element.addEventListener('pointermove', (event) => {
      if (!isMain(event)) return;
      if (this.#undecided) {
        const [across, down] = [event.clientX - this.#undecided.clientX, event.clientY - this.#undecided.clientY];
        if (!isAwake || Math.abs(across) < Math.max(SLOP_PIXELS, Math.abs(down))) return;
      }
      this.#point('move', event);
    });
    element.addEventListener('pointerup', (event) => {
      if (!isMain(event)) return;
      const { clientX, clientY } = this.#undecided ?? event;
      const isTap = Math.hypot(event.clientX - clientX, event.clientY - clientY) < 2 * SLOP_PIXELS;
      if (isTap) this.#point('up', { clientX, clientY });
      else this.#cancel();
    });
    for (const name of ['pointercancel', 'pointerleave']) element.addEventListener(name, () => this.#cancel());
    // Only a region that takes a drag stops the page from scrolling.
    const hold = (/** @type {TouchEvent} */ event) =>
      event.touches.length === 1 && this.#holds(event.touches[0]) && event.cancelable && event.preventDefault();
    element.addEventListener('touchstart', hold, { passive: false });
  }

  /** @param {Spot} spot */
  #holds(spot) {
    return isAwake && this.#regionAt(spot)?.grip === 'drag';
  }

  /** @param {Spot} spot */
  #regionAt(spot) {
    const { x, y } = this.#inScene(spot);
    return this.#session.guard((page) => page.regionAt(this.figure, x, y));
  }

  /** @param {Spot} spot */
  #inScene({ clientX, clientY }) {
    const box = this.element.getBoundingClientRect();
    const scale = (this.#scene?.width ?? 0) / (box.width || 1);
    return { x: (clientX - box.left) * scale, y: (clientY - box.top) * scale };
  }

  /**
   * @param {Phase} phase
   * @param {Spot} spot
   */
  #point(phase, spot) {
    const began = this.#undecided;
    this.#undecided = undefined;
    if (began) this.#point('down', began);
    this.#session.send({ kind: 'pointer', figure: this.figure ?? null, phase, ...this.#inScene(spot) });
  }

  #cancel() {
    this.#undecided = undefined;
    this.#session.send({ kind: 'pointer', figure: this.figure ?? null, phase: 'cancel', x: -1, y: -1 });
  }

  /** @param {SceneInfo} scene */
  describe(scene) {
    this.#scene = scene;
    const { element } = this;
    element.setAttribute('aria-label', scene.description);
    element.style.aspectRatio = `${scene.width} / ${scene.height}`;
    element.style.setProperty('--shape', String(scene.width / scene.height));
    element.style.setProperty('--natural', `${scene.width}px`);
    element.style.touchAction = scene.drags ? 'pan-y pinch-zoom' : 'manipulation';
  }

  paint({ onlyIfResized = false } = {}) {
    const { element } = this;
    const context = element.getContext('2d');
    if (!this.#scene || !context || !element.isConnected) return;
    // A hidden canvas has no width, and may still be exported or read.
    const shown = element.getBoundingClientRect().width || this.#scene.width;
    const width = Math.min(MOST_PIXELS, Math.round(shown * devicePixelRatio));
    const height = Math.round((width * this.#scene.height) / this.#scene.width);
    if (element.width !== width || element.height !== height) Object.assign(element, { width, height });
    else if (onlyIfResized && this.#isPainted) return;
    this.#isPainted = true;
    this.#session.page.paint(context, width, this.figure);
  }
}
