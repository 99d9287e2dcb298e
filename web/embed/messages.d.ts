// What an <ashdeck-prototype> element and the page in its frame say to each other.
import type { Ops } from '../ashdeck.js';
import type { Failure, Opening, ProseRequest } from '../shell/types.js';

/** The element's attributes, and what only the host can know. */
export interface EmbedOpening extends Opening {
  /** Why the spec could not be fetched. */
  problem?: string;
  /** A name that no other embed on the site has. */
  slot?: string;
  /** Whether the reader came back to the host by a reload or Back. */
  returning?: boolean;
}

export interface HostStyle {
  lang: string;
  theme: string;
  /** The height of the host's window. */
  screen?: number;
}

export type ToPage =
  | ({ ashdeck: 'open' } & EmbedOpening)
  | { ashdeck: 'follow'; request: ProseRequest }
  | ({ ashdeck: 'style' } & HostStyle)
  | { ashdeck: 'call'; id: number; method: 'run' | 'snapshot' | 'proxy'; parameters: [ops?: Ops] };

export type ToHost =
  | { ashdeck: 'hello' }
  | { ashdeck: 'ready'; title: string; figure: string }
  | { ashdeck: 'followed'; figure: string }
  | { ashdeck: 'failed'; message: string }
  | { ashdeck: 'size'; height: number }
  | { ashdeck: 'change'; digest: string; ops: string[] }
  | { ashdeck: 'answer'; id: number; result?: unknown; error?: string; kind?: Failure['kind'] };
