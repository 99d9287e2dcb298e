// The page's own moves: undo, hints, autoplay and the turns of bots. The policy thinks in a worker.
import { throughGate } from './secret.js';
import { Helper } from './worker.js';

/** @import { Session } from './session.js' */

/** The pause before an automatic move, so that the last one can be read. */
const PAUSE_MILLIS = 320;

export class Player {
  autoplaying = false;
  #session;
  #helper = new Helper();
  /** The revision that the helper is thinking about, or last thought about. */
  #asked = -1;
  /** Set while the player's own automatic move is being made. */
  #moving = false;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    session.watch('change', () => {
      this.#helper.cancel();
      this.#asked = -1;
      this.autoplaying &&= this.#moving && !session.chrome.over;
    });
    session.watch('render', () => this.#moveIfDue());
  }

  get thinking() {
    return this.#helper.pending > 0;
  }

  /** Whether an automatic move is still to come. */
  get busy() {
    return this.thinking || this.autoplaying || this.#session.chrome.awaitsBot;
  }

  #moveIfDue() {
    const session = this.#session;
    const { revision, settled, awaitsBot } = session.chrome;
    if (!settled || this.#asked === revision || !(this.autoplaying || awaitsBot)) return;
    this.#asked = revision;
    const pause = new Promise((resolve) => setTimeout(resolve, PAUSE_MILLIS));
    this.#think('suggest', async (op) => {
      await pause;
      if (session.chrome.revision !== revision || !(this.autoplaying || session.chrome.awaitsBot)) return;
      this.autoplaying &&= op !== undefined;
      this.#moving = true;
      if (op === undefined) session.announce('render');
      else session.send({ kind: 'autoMove', op });
      this.#moving = false;
    });
  }

  /**
   * @param {'suggest' | 'hint'} task
   * @param {(op: string | undefined) => unknown} use
   */
  #think(task, use) {
    this.#helper.run(task, [this.#session.save]).then(use, (error) => {
      this.autoplaying = false;
      this.#session.say(error);
    });
  }

  hint() {
    this.#think('hint', (op) => this.#session.send({ kind: 'hint', op: op ?? null }));
    this.#session.announce('render');
  }

  toggleAutoplay() {
    const setTo = (/** @type {boolean} */ on) => {
      if (on && this.#session.chrome.over) this.#session.send({ kind: 'seek', step: 0 });
      this.autoplaying = on;
      this.#asked = -1;
      this.#session.announce('render');
    };
    if (this.autoplaying) setTo(false);
    else throughGate(this.#session, () => setTo(true));
  }

  undo() {
    throughGate(this.#session, () => this.#session.send({ kind: 'undo' }));
  }

  redo() {
    const { step, steps } = this.#session.chrome;
    if (step < steps) this.seek(step + 1);
  }

  /** @param {number} step */
  seek(step) {
    throughGate(this.#session, () => this.#session.send({ kind: 'seek', step }));
  }

  restart() {
    this.seek(0);
  }
}
