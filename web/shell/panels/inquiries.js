// The Lab's work in progress and its answers, apart from how they are shown.
import { CORES } from '../task-worker.js';
import { Helper } from '../worker.js';

/** @import { Session } from '../session.js' */
/** @import { Findings } from '../types.js' */

/**
 * Findings, with the spec that they are about and, for a sweep, its raw totals.
 * @typedef {{ kind: string, spec: string, findings: Findings, shards?: string[] }} Answer
 */

/** A longer answer is not kept for a reload: it would crowd the reader's game out of storage. */
const MOST_KEPT_CHARACTERS = 300_000;

/** It sends `change` whenever any of its fields has changed. */
export class Inquiries extends EventTarget {
  /** @type {Map<string, Answer>} The latest for each kind of question. */
  answers = new Map();
  /** @type {{ kind: string, done: number } | undefined} */
  job;
  /** @type {{ kind: string, error: unknown } | undefined} */
  failure;
  #session;
  #helpers = Array.from({ length: CORES }, () => new Helper());

  /** @param {Session} session */
  constructor(session) {
    super();
    this.#session = session;
    const kept = session.drafts.get('lab answer', /** @type {Partial<Answer>} */ ({}));
    if (kept.kind && kept.spec && kept.findings)
      this.answers.set(kept.kind, { kind: kept.kind, spec: kept.spec, findings: kept.findings });
  }

  /**
   * @param {string} kind
   * @param {ReturnType<import('./questions.js').Question['request']>} request
   */
  ask(kind, request) {
    const [spec, helpers] = [this.#session.specText, this.#helpers];
    void this.#work(kind, async (onProgress) => {
      if (request.kind !== 'sweep')
        return { kind, spec, findings: await helpers[0].run('analyse', [spec, request], onProgress) };
      const done = helpers.map(() => 0);
      const play = (/** @type {Helper} */ helper, /** @type {number} */ index) =>
        helper.run('sweepShard', [spec, request.plan, `${index + 1}/${helpers.length}`], (share) => {
          done[index] = share;
          onProgress(done.reduce((sum, part) => sum + part) / helpers.length);
        });
      const shards = await Promise.all(helpers.map(play));
      return { kind, spec, shards, findings: await helpers[0].run('sweepReport', [shards, request.metric]) };
    });
  }

  /**
   * A sweep keeps every metric, so choosing another needs no new games.
   * @param {string} metric
   */
  chartSweep(metric) {
    const last = this.answers.get('sweep');
    const shards = last?.shards;
    if (!shards || this.job) return;
    void this.#work('sweep', async () => ({
      ...last,
      findings: await this.#helpers[0].run('sweepReport', [shards, metric]),
    }));
  }

  cancel() {
    for (const helper of this.#helpers) helper.cancel();
    this.#setJob(undefined);
  }

  /** @param {Inquiries['job']} job */
  #setJob(job) {
    this.job = job;
    this.dispatchEvent(new Event('change'));
  }

  /**
   * Work that is cancelled never settles.
   * @param {string} kind
   * @param {(onProgress: (done: number) => void) => Promise<Answer>} work
   */
  async #work(kind, work) {
    this.failure = undefined;
    this.#setJob({ kind, done: 0 });
    try {
      const answer = await work((done) => this.#setJob({ kind, done }));
      const kept = { ...answer, shards: undefined };
      this.answers.set(kind, answer);
      this.#session.drafts.set('lab answer', JSON.stringify(kept).length <= MOST_KEPT_CHARACTERS ? kept : undefined);
    } catch (error) {
      this.failure = { kind, error };
    }
    this.cancel();
  }
}
