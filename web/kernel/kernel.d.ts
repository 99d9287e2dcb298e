// The types of `ashdeck/kernel`. docs/kernels.md is the manual.

/** Text for players: the same in both languages, or one for each. */
export type Words = string | number | { zh?: string; en?: string };

/** One field of the spec. A number needs its range, a choice its options and a list its item. */
export type Field = { about?: Words } & (
  | { default: number; min: number; max: number }
  | { default: boolean }
  | { default: string; options?: readonly string[] }
  | { default: readonly unknown[]; item: Field | Fields; min?: number; max?: number }
);
/** Fields by path, such as `params.price`. */
export type Fields = { readonly [path: string]: Field };

type ValueOf<Own> = Own extends { item: infer Item }
  ? readonly (Item extends { default: infer _ } ? ValueOf<Item> : Nested<Item>)[]
  : Own extends { options: readonly (infer Option)[] }
    ? Option
    : Own extends { default: number }
      ? number
      : Own extends { default: boolean }
        ? boolean
        : string;
type Head<Path> = Path extends `${infer First}.${string}` ? First : Path;
type Under<All, Key> = {
  [Path in keyof All as Path extends `${Key & string}.${infer Rest}` ? Rest : never]: All[Path];
};
type Nested<All> = {
  readonly [Key in Head<keyof All & string>]: Key extends keyof All ? ValueOf<All[Key]> : Nested<Under<All, Key>>;
};
/** The spec that these fields declare, with the seed of the game being played. */
export type SpecOf<All extends Fields> = Nested<All> & { readonly seed: number };

/** All the chance that a game may use. Ashdeck keeps its state. */
export interface Rng {
  /** 0 to `count` − 1. */
  below(count: number): number;
  /** 1 to `sides`. */
  roll(sides: number): number;
  pick<Item>(items: readonly Item[]): Item;
  /** Shuffles in place, and returns the same list. */
  shuffle<Item>(items: Item[]): Item[];
}

/** What a step tells the page. A sweep ignores it. */
export interface Log {
  /** Adds a line to the log. Pass a function, and a sweep never builds the text. */
  say(line: Words | (() => Words)): void;
  /** Shows the state as it is now, on the way to the step's end. The view gets `cue`. */
  frame(cue?: unknown): void;
}

export type Ink =
  | ('paper' | 'surface' | 'well' | 'line' | 'muted' | 'text' | 'accent' | 'slate' | 'wood' | 'white' | 'black')
  | ('red' | 'blue' | 'yellow' | 'green' | 'purple' | 'orange' | 'teal' | 'pink');

/** A tap plays `op`, or else makes `select` the view's `selected`. */
interface Tappable {
  op?: string;
  select?: string;
}

type Point = readonly [x: number, y: number];

/** `x` and `y` are a rectangle's top left corner, and the centre or origin of any other shape. */
export type Shape = Tappable & {
  x?: number;
  y?: number;
  /** Shapes with one key glide from one screen to the next. */
  key?: number | string;
  fill?: Ink;
  stroke?: Ink;
  strokeWidth?: number;
  dashed?: boolean;
  /** Degrees clockwise. */
  turn?: number;
  scale?: number;
  alpha?: number;
} & (
    | { shape: 'rect'; width: number; height: number; corner?: number }
    | { shape: 'circle'; radius: number }
    /** One of sixteen tokens that differ in outline as well as colour. */
    | { shape: 'piece'; kind: number; radius: number }
    | { shape: 'line' | 'polygon'; points: readonly Point[] }
    | { shape: 'segments'; segments: readonly (readonly [Point, Point])[] }
    | { shape: 'dots'; points: readonly Point[]; size: number }
    | { shape: 'label'; text: Words; size?: number; align?: Align; bold?: boolean; width?: number }
    | { shape: 'paragraph'; text: Words; size?: number; align?: Align; width: number }
    | { shape: 'group'; shapes: Some<Shape> }
  );
type Align = 'left' | 'centre' | 'right';

/** A list that may hold other lists, and `false` or `null` in place of an item. */
export type Some<Item> = readonly (Item | false | null | undefined | Some<Item>)[];

export interface Drawing {
  /** One unit is about a pixel on a phone when this is 340. */
  width: number;
  height: number;
  shapes: Some<Shape>;
  /** What a screen reader says in its place. */
  description?: Words;
}

/** A control with a value plays its `op`, a space and that value. */
export type Control =
  | { control: 'heading' | 'paragraph' | 'note' | 'code'; text: Words }
  /** It is greyed out while its op is not legal. With `repeats`, a quick second tap counts. */
  | ({ control: 'button'; text: Words; primary?: boolean; repeats?: boolean } & Tappable)
  | { control: 'toggle'; text: Words; op: string; value: boolean }
  | { control: 'number'; text: Words; op: string; value: number; min: number; max: number; submit?: Words }
  | { control: 'select'; text: Words; op: string; value: string; options: readonly (readonly [string, Words])[] }
  | { control: 'prompt'; text: Words; op?: string }
  | { control: 'log'; rows?: number }
  | { control: 'readouts'; items: readonly (readonly [Words, Words])[] }
  | { control: 'list'; items: readonly Words[] }
  | { control: 'table'; text?: Words; header: readonly Words[]; rows: readonly (readonly Words[])[] }
  | ({ control: 'figure' } & Drawing)
  | { control: 'row'; controls: Some<Control> }
  | { control: 'details'; text: Words; controls: Some<Control> };

export interface Screen extends Drawing {
  /** One sentence on what to do now, or how the game ended. */
  status?: Words;
  /** Under the board. By default, a button for each legal op. */
  controls?: Some<Control>;
  /** Beside the board. */
  aside?: Some<Control>;
  /** How the game ended and why. */
  banner?: { title: Words; reason: Words } | false;
  /** Ops by key: a lower-case letter, a digit, an arrow such as `ArrowUp`, `Enter` or a space. */
  keys?: { readonly [key: string]: string };
  /** How long the change to this screen takes. */
  millis?: number;
  ease?: 'smooth' | 'linear' | 'fall';
}

export interface ViewContext {
  legal: readonly string[];
  /** The op that Hint suggests. */
  hint: string | null;
  /** The `select` of the shape or button that was last tapped. */
  selected: string | null;
  /** True on a phone. */
  narrow: boolean;
  /** True on a frame from `log.frame`, whose argument is then `cue`. */
  isFrame: boolean;
  cue: unknown;
}

/** The book's digest. Ashdeck supplies `over`. */
export interface Digest {
  block: number;
  cardCount: number;
  damageConserved: boolean;
  dealt: number;
  enemyHp: number;
  energy: number;
  hand: readonly string[];
  played: number;
  playerHp: number;
  turn: number;
  won: boolean;
}

type Named<Item> = { readonly [name: string]: Item };

export interface Game<State, All extends Fields = Fields, Spec = SpecOf<All>> {
  id: string;
  name?: Words;
  summary?: Words;
  /** How to play, a paragraph each. */
  rules?: readonly Words[];
  /** The default seed. */
  seed?: number;
  fields?: All;
  /** Values by path, and perhaps a `name`. */
  presets?: Named<Named<unknown>>;
  /** What pages and charts call a metric, a series, a policy, an option or a key of the state. */
  labels?: Named<Words>;

  /** The state is plain data: safe integers, booleans, strings, null, arrays and objects. */
  start(spec: Spec, rng: Rng): State;
  /** The game is over when there are none. */
  legal(state: NoInfer<State>, spec: Spec): readonly string[];
  /** Changes the state in place. It gets only legal ops. */
  apply(state: NoInfer<State>, op: string, spec: Spec, rng: Rng, log: Log): unknown;
  /** Whether the game has such an op at all. A mistyped one is then an error, not a refused move. */
  isOp?(op: string, spec: Spec): boolean;

  /** The first is the default. `random` and `search` come free. */
  policies?: Named<(state: NoInfer<State>, legal: readonly string[], spec: Spec, rng: Rng) => string>;
  /** One that gives a boolean is a rate. */
  metrics?: Named<(state: NoInfer<State>, spec: Spec) => number | boolean>;
  /** Read after each step. By default they are the metrics. */
  series?: Named<(state: NoInfer<State>, spec: Spec, before: NoInfer<State>) => number | boolean>;
  invariants?: Named<(state: NoInfer<State>, spec: Spec) => boolean>;
  digest?(state: NoInfer<State>, spec: Spec): Partial<Digest>;
  search?: {
    /** What `search` makes as large as it can. By default it is `won`, and then the first other metric. */
    value?(state: NoInfer<State>, spec: Spec): number;
    /** Redraws what the player cannot see, so that `search` does not see it either. */
    resample?(state: NoInfer<State>, spec: Spec, rng: Rng): void;
    /** The moves that it tries for each decision; 1,000 by default. */
    nodes?: number;
  };

  view?(state: NoInfer<State>, spec: Spec, context: ViewContext): Screen;
  /** An op in players' words. */
  describe?(op: string, state: NoInfer<State>, spec: Spec): Words;
}

export function defineGame<State extends object, const All extends Fields = {}>(
  game: Game<State, All>,
): Game<State, All>;
