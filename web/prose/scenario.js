// <ashdeck-scenario>: when one of its knobs moves, it has its figures measured again, roughly and then exactly.
import { kernelFor } from './kernels.js';
import { inChapter, requestOf } from './requests.js';
import { run, sweepOnEveryCore } from './workers.js';

/** @import { AshdeckPrototype } from '../embed/element.js' */
/** @import { Program } from '../shell/task-worker.js' */
/** @import { ProseAnswer, ProseRequest } from '../shell/types.js' */
/** @import { Figure } from './figures.js' */
/** @import { AshdeckKnob } from './knob.js' */
/** @typedef {Map<AshdeckKnob, string>} Texts */
/** @typedef {{ figure?: Figure, request: ProseRequest, program: Program, answer?: ProseAnswer }} Question */

/** Long work waits for the finger to rest, since stopping it costs a worker. */
const REST_MILLIS = 120;
/** A quick answer that takes longer than this is given up for a newer move. */
const PATIENCE_MILLIS = 1500;
/** The sample for a study's rough answer. */
const ROUGH_GAMES = 100;

/**
 * @template Item, Key
 * @param {Item[]} items
 * @param {(item: Item) => Key} keyOf
 */
function groups(items, keyOf) {
  return [...new Set(items.map(keyOf))].map((key) => items.filter((item) => keyOf(item) === key));
}

/**
 * Puts questions that share a kernel to it, and notes its answers in them.
 * @param {Question[]} questions
 * @param {(program: Program, requests: ProseRequest[]) => Promise<ProseAnswer[]>} ask
 */
async function put(questions, ask) {
  const answers = await ask(
    questions[0].program,
    questions.map(({ request }) => request),
  );
  for (const [index, question] of questions.entries()) question.answer = answers[index];
}

export class AshdeckScenario extends HTMLElement {
  /** @type {Texts | undefined} */
  #accepted;
  /** @type {AshdeckKnob | undefined} The knob whose move has not been asked about yet. */
  #moved;
  /** @type {{ began: number, stop: AbortController } | undefined} */
  #asking;
  #finishing = new AbortController();
  /** @type {Set<Figure>} Those that do not yet show the exact answer for the accepted values. */
  #unfinished = new Set();

  /** @param {string} tags */
  #own(tags) {
    return inChapter(this, `:is(${tags})[for="${CSS.escape(this.getAttribute('name') ?? '')}"]`);
  }

  get knobs() {
    return /** @type {AshdeckKnob[]} */ (this.#own('ashdeck-knob'));
  }

  get #figures() {
    return /** @type {Figure[]} */ (this.#own('ashdeck-number, ashdeck-table, ashdeck-chart, ashdeck-claim'));
  }

  /** The knobs' last values that were valid together. */
  get accepted() {
    return this.#accepted ?? new Map(this.knobs.map((knob) => [knob, knob.printed.text]));
  }

  /** @param {AshdeckKnob} knob */
  knobMoved(knob) {
    this.#moved = knob;
    if (!this.#asking) void this.#keepAsking();
    else if (performance.now() - this.#asking.began > PATIENCE_MILLIS) this.#asking.stop.abort();
  }

  /** One question is out at a time, so answers cannot arrive out of order. */
  async #keepAsking() {
    for (let knob; (knob = this.#moved);) {
      const { signal } = (this.#asking = { began: performance.now(), stop: new AbortController() }).stop;
      this.#moved = undefined;
      this.#markBusy();
      await this.#ask(knob, signal).catch((error) => signal.aborted || this.#moved || knob.refuse(error));
    }
    this.#asking = undefined;
    this.#markBusy();
  }

  /**
   * @param {AshdeckKnob} mover
   * @param {AbortSignal} signal
   */
  async #ask(mover, signal) {
    const [texts, figures] = [new Map(this.knobs.map((knob) => [knob, knob.text])), this.#figures];
    const isAsPrinted = this.knobs.every((knob) => !knob.isMoved);
    // The scenario itself is asked about too, so that bad values are refused even where no figure would notice.
    const asked = isAsPrinted ? [] : [undefined, ...figures];
    const questions = await Promise.all(
      asked.map(async (figure) => {
        const request = {
          ...(await requestOf(figure ?? mover, texts)),
          ...(!figure && { kind: /** @type {const} */ ('scenario') }),
        };
        return { figure, request, program: await kernelFor(request) };
      }),
    );
    for (const group of groups(questions, ({ program }) => program))
      await put(group, (program, requests) => run('quick', program, 'quickAnswers', [requests], signal));

    this.#finishing.abort();
    [this.#accepted, this.#finishing] = [texts, new AbortController()];
    this.#unfinished = new Set(isAsPrinted ? [] : figures);
    for (const knob of this.knobs) knob.accept();
    if (isAsPrinted) for (const figure of figures) figure.restore();
    this.#show(questions);
    const finishing = this.#finishing.signal;
    this.#finish(questions, finishing).catch((error) => finishing.aborted || mover.refuse(error));
  }

  /**
   * @param {Question[]} questions
   * @param {AbortSignal} signal
   */
  async #finish(questions, signal) {
    await new Promise((resolve) => setTimeout(resolve, REST_MILLIS));
    signal.throwIfAborted();
    for (const board of /** @type {AshdeckPrototype[]} */ (this.#own('ashdeck-prototype')))
      board.follow().catch(() => {});
    const left = groups(
      questions.filter(({ answer }) => answer?.isRough),
      ({ answer }) => answer?.measurement,
    );
    /** @type {(group: Question[], ask: Parameters<typeof put>[1]) => Promise<void>} */
    const refine = async (group, ask) => {
      await put(group, ask);
      signal.throwIfAborted();
      this.#show(group);
    };
    const finishGroup = async (/** @type {Question[]} */ group) => {
      // Only a sweep has a quick answer, and only a sweep can be shared out.
      if (group.every(({ answer }) => answer?.content))
        return refine(group, (program, requests) => sweepOnEveryCore(program, requests, signal));
      for (const most of [ROUGH_GAMES, undefined])
        await refine(group, (program, requests) => run('long', program, 'answers', [requests, most], signal));
    };
    await Promise.all(left.map(finishGroup));
  }

  /** @param {Question[]} questions */
  #show(questions) {
    for (const { figure, answer } of questions) {
      if (figure && answer?.content) figure.show(answer.content, answer.isRough);
      if (figure && !answer?.isRough) this.#unfinished.delete(figure);
    }
    this.#markBusy();
  }

  #markBusy() {
    for (const figure of this.#figures) figure.ariaBusy = this.#asking || this.#unfinished.has(figure) ? 'true' : null;
  }
}
