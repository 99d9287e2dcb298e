// Renders the controls that a view declares, reusing elements so that focus and typing survive.
import { point } from './board.js';
import { SceneCanvas } from './canvas.js';
import { button, h, setText, svgUrl, table } from './dom.js';
import { INPUTS } from './inputs.js';
import { createLog } from './log.js';
import { isDark } from './settings.js';

/** @import { Session } from './session.js' */
/** @import { Control } from './types.js' */
/** @typedef {{ element: HTMLElement, update(control: Control, previous?: Control): void }} Widget */
/** @typedef {(control: Control, send: (value?: string) => void, session: Session, use: Use) => Widget} Renderer */
/** @typedef {(control: Control, value?: string) => void} Use */

/**
 * @param {'h2' | 'p' | 'pre'} tag
 * @returns {Renderer}
 */
function text(tag) {
  return ({ kind }) => {
    const element = h(tag, { class: kind });
    return { element, update: ({ label }) => setText(element, label) };
  };
}

/**
 * A control without state of its own, rebuilt whenever its content changes.
 * @param {(control: Control) => HTMLElement} build
 * @returns {Renderer}
 */
function rebuilt(build) {
  return () => {
    const element = h('div');
    const content = (/** @type {Control | undefined} */ control) => JSON.stringify([control?.value, control?.extra]);
    return {
      element,
      update: (next, previous) => content(next) === content(previous) || element.replaceChildren(build(next)),
    };
  };
}

/** @param {string[][]} pairs */
function readouts(pairs) {
  return h(
    'dl',
    { class: 'readouts' },
    ...pairs.map(([name, value]) => h('div', {}, h('dt', {}, name), h('dd', {}, value))),
  );
}

/** @type {Record<string, Renderer>} */
const RENDERERS = {
  ...INPUTS,
  heading: text('h2'),
  paragraph: text('p'),
  note: text('p'),
  code: text('pre'),
  readouts: rebuilt(({ value }) => readouts(value)),
  list: rebuilt(({ value }) => h('ul', {}, ...value.map((/** @type {string} */ item) => h('li', {}, item)))),
  table: rebuilt(({ value, extra }) => table(extra.caption, extra.header, value)),
  button(_, send) {
    const element = button('', () => send());
    return {
      element,
      update({ label, primary, enabled }) {
        setText(element, label);
        element.classList.toggle('primary', primary);
        element.disabled = !enabled;
      },
    };
  },
  log({ label, extra }, _, session) {
    const { element, update } = createLog(label, true);
    element.style.setProperty('--rows', extra);
    let revision = NaN;
    return {
      element,
      update() {
        if (revision !== session.chrome.revision) update(JSON.parse(session.page.log()));
        revision = session.chrome.revision;
      },
    };
  },
  figure({ id }, _, session) {
    const canvas = new SceneCanvas(
      (context, pixels) => session.page.paint(context, pixels, id),
      (...pointer) => point(session, id, pointer),
    );
    let isDue = false;
    const paint = () => {
      isDue = false;
      canvas.paint();
    };
    return {
      element: canvas.element,
      update(next) {
        id = next.id;
        canvas.describe(next.value);
        // Painting forces a layout, so it waits until the rest of the page is in place.
        if (!isDue) queueMicrotask(paint);
        isDue = true;
      },
    };
  },
  picture() {
    const element = h('img', { class: 'picture' });
    return {
      element,
      update({ value, extra }) {
        const src = svgUrl(extra[Number(isDark())]);
        if (element.src !== src)
          Object.assign(element, { src, alt: value.description, width: value.width, height: value.height });
      },
    };
  },
  row(_, __, session, use) {
    const element = h('div', { class: 'row' });
    const render = controlList(element, session, use);
    return { element, update: ({ value }) => render(value) };
  },
  details(_, __, session, use) {
    const [summary, body] = [h('summary'), h('div', { class: 'stack' })];
    const render = controlList(body, session, use);
    return {
      element: h('details', {}, summary, body),
      update({ label, value }) {
        setText(summary, label);
        render(value);
      },
    };
  },
};

/**
 * @param {HTMLElement} container
 * @param {Session} session
 * @param {Use} [use] what using a control does; by default it goes to the view
 * @returns {(controls: Control[]) => void}
 */
export function controlList(
  container,
  session,
  use = ({ id }, value) => session.act((page) => page.control(id, value)),
) {
  /** @type {{ key: string, widget: Widget, control: Control, shown?: Control }[]} */
  let slots = [];
  let isLive = false;

  /** @param {Control} control */
  function claim(control) {
    const key = `${control.kind} ${control.action} ${control.submit === null}`;
    const place = slots.findIndex((slot) => slot.key === key);
    if (place >= 0) return Object.assign(slots.splice(place, 1)[0], { control });
    const send = (/** @type {string | undefined} */ value) => use(slot.control, value);
    const slot = { key, control, widget: RENDERERS[control.kind](control, send, session, use) };
    if (control.action !== null) slot.widget.element.dataset.action = control.action;
    return slot;
  }

  return (controls) => {
    const hadFocus = container.contains(document.activeElement);
    /** @type {typeof slots} */
    const claimed = controls.map(claim);
    for (const { widget } of slots) widget.element.remove();
    slots = claimed;
    for (const [index, slot] of slots.entries()) {
      const { element, update } = slot.widget;
      if (container.children[index] !== element) container.insertBefore(element, container.children[index] ?? null);
      update(slot.control, slot.shown);
      // A command line that appears in the middle of play is there to be typed in.
      if (isLive && !slot.shown && slot.control.kind === 'prompt' && document.hasFocus())
        element.querySelector('input')?.focus({ preventScroll: true });
      slot.shown = slot.control;
    }
    isLive = true;
    // Focus on a control that has gone would otherwise fall back to the top of the page.
    if (hadFocus && !container.contains(document.activeElement))
      document.getElementById('board')?.focus({ preventScroll: true });
  };
}
