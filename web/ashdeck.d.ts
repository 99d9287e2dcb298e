/** A spec: the book's six-part skeleton around one game's fields. */
export interface Spec {
  game?: string;
  seed?: number;
  [key: string]: any;
}

/** A move. Match-3 also takes `{a, b}` and `[a, b]`. */
export type Op = string | number[] | Record<string, number>;

/** A list of ops, or one string with commas between them. */
export type Ops = Op[] | string;

/** The game's own camelCase fields, and a hash of the whole state. */
export interface Snapshot {
  stateHash: string;
  [key: string]: any;
}

/** `globalThis.__ashdeck` in a page. Bad input throws an `Error` and changes nothing. */
export interface Ashdeck {
  /** `run`, `trace` and `proxy` read this object as it is at that moment. */
  spec: Spec;
  /** True two animation frames after the first draw. */
  canvasDrawn: boolean;
  /** Plays from the start (the spec's policy, without ops), redraws and returns the digest. */
  run(ops?: Ops): string;
  snapshot(): Snapshot;
  proxy(): any;
  /** One `stateHash` for the start and one for each op. The board stays as it is. */
  trace(ops?: Ops): string[];
  /** Plays one op and returns the digest. */
  step(op: Op): string;
  legal(): string[];
  /** Takes back one op. False at the start. */
  undo(): boolean;
  save(): string;
  /** Opens a save or a spec and returns the digest. */
  restore(text: string): string;
}

/** An instance of a browser's class, named so that these types also check without the DOM library. */
type Dom<Name extends string> = typeof globalThis extends Record<Name, { prototype: infer Instance }> ? Instance : {};

/** `<ashdeck-prototype>`. Its methods load the frame if it has not loaded yet. */
export interface AshdeckPrototypeElement extends Dom<'HTMLElement'> {
  run(ops?: Ops): Promise<string>;
  snapshot(): Promise<Snapshot>;
  proxy(): Promise<any>;
}

/** The element's `change` event: the position after a move, an undo or a new spec. */
export interface AshdeckChangeEvent extends Dom<'CustomEvent'> {
  readonly detail: { digest: string; ops: string[] };
}

declare global {
  var __ashdeck: Ashdeck;
  interface HTMLElementTagNameMap {
    'ashdeck-prototype': AshdeckPrototypeElement;
  }
}
