// Short names for the kernel's types. wasm-bindgen writes them, from src/wasm, into target/pages/kernel.d.ts.

export type About = wasm_bindgen.About;
export type Analysis = wasm_bindgen.Analysis;
export type Chrome = wasm_bindgen.Chrome;
export type Control = wasm_bindgen.Control;
export type Device = wasm_bindgen.Device;
export type Effect = wasm_bindgen.Effect;
export type Failure = wasm_bindgen.Failure;
export type Field = wasm_bindgen.Field;
export type Findings = wasm_bindgen.Findings;
export type Json = wasm_bindgen.Json;
export type Labelled = wasm_bindgen.Labelled;
export type LogLine = wasm_bindgen.LogLine;
export type Opening = wasm_bindgen.Opening;
export type Page = wasm_bindgen.Page;
export type Phase = wasm_bindgen.Phase;
export type ProseAnswer = wasm_bindgen.ProseAnswer;
export type ProseContent = wasm_bindgen.ProseContent;
export type ProseRequest = wasm_bindgen.ProseRequest;
export type Region = wasm_bindgen.Region;
export type Request = wasm_bindgen.Request;
export type SceneInfo = wasm_bindgen.SceneInfo;
export type Widget = wasm_bindgen.Widget;

/** The member of a tagged union with this tag. */
export type OfKind<Union, Kind> = Extract<Union, { kind: Kind }>;

type Instance = { ashdeck_register(): void };
type Exports = { [Name in keyof typeof wasm_bindgen]: (typeof wasm_bindgen)[Name] };

/** A module's exports, and the two ways to start it. */
export type Kernel = Exports & {
  (options: { module_or_path: WebAssembly.Module | BufferSource }): Promise<Instance>;
  initSync(options: { module: WebAssembly.Module | BufferSource }): Instance;
};

/** The exports that a worker can run. */
export type Tasks = Omit<Exports, 'Page' | 'onProgress'>;

declare global {
  /** Defined ahead of the shell by src/site/page.rs. Each call gives fresh bindings. */
  function ashdeckBindings(): Kernel;
  /** Defined around the embed script by src/site/mod.rs: the stem of each game's kernel file. */
  const ASHDECK_KERNELS: Record<string, string>;
  /** What each kernel file that has been loaded holds, by its stem. */
  var ashdeckKernels: Record<string, { bindings(): Kernel; wasm: string }> | undefined;
  /** For this project's own tests and benchmarks. It may change in any release. */
  var __ashdeckInternals: {
    session: import('./session.js').Session;
    helper: import('./worker.js').Helper;
    regions(): Region[];
    isIdle(): boolean;
  };
}
