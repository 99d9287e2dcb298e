// Renders the controls that a view declares, reusing elements so that focus and typing survive.
import { SceneCanvas } from './canvas.js';
import { button, h, setText, svgUrl, table } from './dom.js';
import { INPUTS } from './inputs.js';
import { createLog } from './log.js';
import { isDark } from './settings.js';

/** @import { Session } from './session.js' */
/** @import { Control, Labelled, OfKind, Widget } from './types.js' */
/** @typedef {(control: Control, value?: string) => void} Use */

/**
 * @template {Widget['kind']} Kind
 * @typedef {{ element: HTMLElement, update(widget: OfKind<Widget, Kind>, control: Control): void }} Rendered
 */

/**
 * @template {Widget['kind']} Kind
 * @typedef {(first: {
 *   control: Control, widget: OfKind<Widget, Kind>, send(value?: string): void, session: Session, use: Use
 * }) => Rendered<Kind>} Renderer
 */

/**
 * @template {Widget['kind']} Kind
 * @param {'h2' | 'p' | 'pre'} tag
 * @returns {Renderer<Kind>}
 */
function text(tag) {
  return ({ control }) => {
    const element = h(tag, { class: control.widget.kind });
    return { element, update: (_, { label }) => setText(element, label) };
  };
}

/**
 * A control without state of its own, rebuilt whenever its content changes.
 * @template {Widget['kind']} Kind
 * @param {(widget: OfKind<Widget, Kind>) => HTMLElement} build
 * @returns {Renderer<Kind>}
 */
function rebuilt(build) {
  return () => {
    const element = h('div');
    let shown = '';
    return {
      element,
      update(widget) {
        const content = JSON.stringify(widget);
        if (content !== shown) element.replaceChildren(build(widget));
        shown = content;
      },
    };
  };
}

/** @param {Labelled} reading */
function readout({ label, value }) {
  return h('div', {}, h('dt', {}, label), h('dd', {}, value));
}

/** @type {{ [Kind in Widget['kind']]: Renderer<Kind> }} */
const RENDERERS = {
  ...INPUTS,
  heading: text('h2'),
  paragraph: text('p'),
  note: text('p'),
  code: text('pre'),
  readouts: rebuilt(({ readings }) => h('dl', { class: 'readouts' }, ...readings.map(readout))),
  list: rebuilt(({ items }) => h('ul', {}, ...items.map((item) => h('li', {}, item)))),
  table: rebuilt(({ caption, header, rows }) => table(caption, header, rows)),
  button({ send }) {
    const element = button('', () => send());
    return {
      element,
      update(_, { label, primary, enabled, repeats }) {
        setText(element, label);
        element.toggleAttribute('data-repeats', repeats);
        element.classList.toggle('primary', primary);
        element.disabled = !enabled;
      },
    };
  },
  log({ control, widget, session }) {
    const { element, update } = createLog(control.label, true);
    element.style.setProperty('--rows', String(widget.rows));
    let revision = NaN;
    return {
      element,
      update() {
        if (revision !== session.chrome.revision) update(session.page.log());
        revision = session.chrome.revision;
      },
    };
  },
  figure({ session }) {
    const canvas = new SceneCanvas(session);
    let isDue = false;
    const paint = () => {
      isDue = false;
      canvas.paint();
    };
    return {
      element: canvas.element,
      update({ scene }, { id }) {
        canvas.figure = id ?? undefined;
        canvas.describe(scene);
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
      update({ scene, light, dark }) {
        const [src, { description: alt, width, height }] = [svgUrl(isDark() ? dark : light), scene];
        if (element.src !== src) Object.assign(element, { src, alt, width, height });
      },
    };
  },
  row({ session, use }) {
    const element = h('div', { class: 'row' });
    const render = controlList(element, session, use);
    return { element, update: ({ children }) => render(children) };
  },
  details({ control, session, use }) {
    const [summary, body] = [h('summary'), h('div', { class: 'stack' })];
    const render = controlList(body, session, use);
    const draft = `unfolded ${control.label}`;
    const element = h('details', { open: session.drafts.get(draft, false) }, summary, body);
    element.addEventListener('toggle', () => session.drafts.set(draft, element.open || undefined));
    return {
      element,
      update({ children }, { label }) {
        setText(summary, label);
        render(children);
      },
    };
  },
};

/**
 * A control's element, and the means to show a later control of the same kind in it.
 * @template {Widget['kind']} Kind
 * @param {Kind} kind
 * @param {Control} control
 * @param {Session} session
 * @param {Use} use
 */
function createSlot(kind, control, session, use) {
  const widgetOf = (/** @type {Control} */ { widget }) => /** @type {OfKind<Widget, Kind>} */ (widget);
  const send = (/** @type {string | undefined} */ value) => use(control, value);
  const { element, update } = RENDERERS[kind]({ control, widget: widgetOf(control), send, session, use });
  if (control.action !== null) element.dataset.action = control.action;
  return { element, show: (/** @type {Control} */ next) => update(widgetOf((control = next)), next) };
}

/**
 * @param {HTMLElement} container
 * @param {Session} session
 * @param {Use} [use] what using a control does; by default it goes to the view
 * @returns {(controls: Control[]) => void}
 */
export function controlList(
  container,
  session,
  use = ({ id }, value) => id !== null && session.send({ kind: 'control', id, value: value ?? null }),
) {
  /** @type {({ key: string, isNew: boolean } & ReturnType<typeof createSlot>)[]} */
  let slots = [];
  let isLive = false;

  /** @param {Control} control */
  function claim(control) {
    const key = `${control.widget.kind} ${control.action} ${control.submit === null}`;
    const place = slots.findIndex((slot) => slot.key === key);
    if (place >= 0) return { ...slots.splice(place, 1)[0], isNew: false };
    return { key, isNew: true, ...createSlot(control.widget.kind, control, session, use) };
  }

  return (controls) => {
    const hadFocus = container.contains(document.activeElement);
    const claimed = controls.map(claim);
    const gone = slots;
    slots = claimed;
    for (const { element } of gone) element.remove();
    for (const [index, { element, show, isNew }] of claimed.entries()) {
      if (container.children[index] !== element) container.insertBefore(element, container.children[index] ?? null);
      show(controls[index]);
      // A command line that appears in the middle of play is there to be typed in.
      if (isLive && isNew && controls[index].widget.kind === 'prompt' && document.hasFocus())
        element.querySelector('input')?.focus({ preventScroll: true });
    }
    isLive = true;
    // Focus on a control that has gone would otherwise fall back to the top of the page.
    if (hadFocus && !container.contains(document.activeElement))
      document.getElementById('board')?.focus({ preventScroll: true });
  };
}
