// The shapes that cross from Rust: src/wasm/ for the calls, src/stage/chrome.rs for the JSON.
import type { Spec } from '../ashdeck.js';

export type { Spec };

export interface SceneInfo {
  width: number;
  height: number;
  description: string;
  draggable: boolean;
}

export interface Control {
  id: number;
  kind: string;
  label: string;
  /** What `value` and `extra` hold depends on `kind`. */
  value: any;
  extra: any;
  action: string | null;
  submit: string | null;
  primary: boolean;
  enabled: boolean;
}

export type Effect = [kind: string, ...rest: any[]];

export interface Chrome {
  scene: SceneInfo;
  status: string;
  notice: string | null;
  controls: Control[];
  aside: Control[];
  tools: { undo: boolean; hint: boolean; restart: boolean; newGame: boolean; moves: boolean };
  step: number;
  steps: number;
  over: boolean;
  settled: boolean;
  awaitsBot: boolean;
  botHeld: boolean;
  hovering: boolean;
  revision: number;
  effects: Effect[];
}

export interface Field {
  path: string;
  kind: 'int' | 'flag' | 'choice' | 'string' | 'phrase' | 'list';
  about: string;
  default: any;
  /** The range of an int, the names of a choice, the fields of a list's item. */
  extra: any;
}

export interface About {
  id: string;
  title: string;
  summary: string;
  rules: string[];
  ops: string;
  seats: number;
  warnings: string[];
  fields: Field[];
  metrics: [name: string, label: string][];
  naming: Record<string, string>;
  studies: { name: string; title: string; about: string; options: Field[] }[];
}

/** What the lab found: the JSON that the command line prints, and a report in each language. */
export type Findings = { json: any } & Record<string, { controls: Control[]; csv: string }>;

export type LogLine = [step: number, event: string, words: string];

export interface Device {
  read(key: string): string | undefined;
  write(key: string, value: string): boolean;
  seconds(): number;
  zoneOffset(): number;
  random(): number;
}

export interface Page {
  run(spec: string, ops?: string): void;
  step(op: string, byPlayer: boolean): void;
  seek(step: number, byPlayer: boolean): void;
  load(document: string, byPlayer: boolean): void;
  spec(): string;
  digest(): string;
  snapshot(): string;
  save(): string;
  takeBack(): void;
  hint(op?: string): void;
  control(id: number, value?: string): void;
  key(key: string): boolean;
  point(figure: number | undefined, phase: number, x: number, y: number): boolean;
  command(name: string, value: string): void;
  stored(key: string): void;
  jobDone(name: string, result: string): void;
  jobFailed(name: string, zh: string, en: string): void;
  configure(lang: string, dark: boolean, narrow: boolean): void;
  chrome(): string;
  about(): string;
  log(): string;
  moves(): string;
  legal(): string;
  regions(): string;
  invariants(): string;
  showProxy(proxy: string): string;
  advance(millis: number): boolean;
  isMoving(): boolean;
  paint(context: CanvasRenderingContext2D, pixels: number, figure?: number): void;
}

/** The exports that need no page, so a worker can run them. */
export interface Tasks {
  resolve(spec: string): string;
  amend(save: string, spec?: string, seed?: string, ops?: string): string;
  result(spec: string, ops?: string): string;
  trace(spec: string, ops?: string): string;
  proxy(spec: string): string;
  figure(save: string, lang: string): string;
  policyOps(spec: string): string;
  suggest(save: string): string | undefined;
  hint(save: string): string | undefined;
  job(save: string, name: string, request: string): string;
  sweepShard(spec: string, request: string, share: string, progress?: (share: number) => void): string;
  sweepReport(shards: string, metric: string): string;
  analyse(spec: string, request: string, progress?: (share: number) => void): string;
}

export interface Kernel extends Tasks {
  Page: new (document: string, device: Device) => Page;
  initSync(options: { module: WebAssembly.Module }): { ashdeck_register(): void };
}

/** An error from Rust also carries its Chinese message. */
export type Failure = Error & { zh?: string };

declare global {
  /** Defined ahead of the shell by src/site/page.rs. Each call gives fresh bindings. */
  function ashdeckBindings(): Kernel;
  /** web/page.css, defined in the same place. */
  var ashdeckStyles: string;
  var ashdeckStart: (module: WebAssembly.Module, wasm: Uint8Array) => Promise<void>;
  /** For this project's own tests and benchmarks. It may change in any release. */
  var __ashdeckInternals: object;
}
