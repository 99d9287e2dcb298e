// A canvas that shows a scene: sharp at any density, and reporting the pointer in scene units.
import { h } from './dom.js';

/** @import { SceneInfo } from './types.js' */
/** @typedef {(context: CanvasRenderingContext2D, pixels: number) => void} Paint */

/** In the order of Rust's `Phase`. */
const POINTER_EVENTS = /** @type {const} */ (['pointerdown', 'pointermove', 'pointerup', 'pointercancel']);
const MOST_PIXELS = 4096;

export class SceneCanvas {
  element = h('canvas', { role: 'img' });
  /** @type {SceneInfo | undefined} */
  #scene;
  #paint;
  #isPainted = false;

  /**
   * @param {Paint} paint
   * @param {(phase: number, x: number, y: number) => void} [onPointer]
   */
  constructor(paint, onPointer) {
    this.#paint = paint;
    const observer = new ResizeObserver(() => this.paint({ onlyIfResized: true }));
    try {
      // This box also changes when the window moves to a screen of another density.
      observer.observe(this.element, { box: 'device-pixel-content-box' });
    } catch {
      observer.observe(this.element);
    }
    if (!onPointer) return;
    for (const [phase, name] of POINTER_EVENTS.entries()) {
      this.element.addEventListener(name, (event) => {
        if (!this.#scene || !event.isPrimary || event.button > 0) return;
        if (name === 'pointerdown') this.element.setPointerCapture(event.pointerId);
        const box = this.element.getBoundingClientRect();
        const scale = this.#scene.width / box.width;
        onPointer(phase, (event.clientX - box.left) * scale, (event.clientY - box.top) * scale);
      });
    }
    this.element.addEventListener('pointerleave', () => onPointer(POINTER_EVENTS.indexOf('pointercancel'), -1, -1));
  }

  /** @param {SceneInfo} scene */
  describe(scene) {
    this.#scene = scene;
    const { element } = this;
    element.setAttribute('aria-label', scene.description);
    element.style.aspectRatio = `${scene.width} / ${scene.height}`;
    element.style.setProperty('--shape', String(scene.width / scene.height));
    element.style.setProperty('--natural', `${scene.width}px`);
    element.style.touchAction = scene.draggable ? 'pinch-zoom' : 'manipulation';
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
    this.#paint(context, width);
  }
}
