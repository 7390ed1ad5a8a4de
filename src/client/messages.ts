import type { Author } from '../domain/history.js';
import type { GameEvent, View } from '../games/kinds.js';

/** What a client sends on a game's socket. */
export type ClientMessage =
  | Hello
  /** `input` rises with each one. A number at or below the sender's last stored one is acknowledged and ignored. */
  | { readonly type: 'input'; readonly input: number; readonly command: unknown }
  | { readonly type: 'ping'; readonly id: number };

/** The first message. Without a token, the socket only reads. */
export interface Hello {
  readonly type: 'hello';
  readonly token?: string;
  /** Shows the token only to be let in to read, and takes no seat with it. */
  readonly spectate?: boolean;
  /** Every event, which is the default, or the newest view at a capped rate: whole, or as it differs from the last. */
  readonly follow?: 'events' | 'views' | 'deltas';
  /** The last revision that the client has. */
  readonly after?: number;
}

/** What the server sends on a game's socket. */
export type ServerMessage =
  | Welcome
  | { readonly type: 'events'; readonly events: readonly GameEvent[] }
  | { readonly type: 'view'; readonly view: View }
  /** How the view differs from that of the last `view` or `delta`. */
  | { readonly type: 'delta'; readonly delta: unknown }
  | Answer
  | { readonly type: 'presence'; readonly online: readonly string[] }
  | { readonly type: 'pong'; readonly id: number; readonly now: number }
  /** The last message before the server closes the socket. */
  | { readonly type: 'error'; readonly code: string; readonly message: string };

/** The first message, and a whole state. */
export interface Welcome extends Author {
  readonly type: 'welcome';
  readonly view: View;
  /** Whose seat the token is for. */
  readonly player: string | null;
  /** The number of this sender's last stored input, or 0. */
  readonly input: number;
  readonly online: readonly string[];
  /** The game's played time, and the server's wall time at which it was so, both in milliseconds. */
  readonly time: number;
  readonly now: number;
}

/** Each input gets one, in the order in which they were sent. */
export type Answer =
  | { readonly type: 'ack'; readonly input: number; readonly revision: number; readonly repeated: boolean }
  | { readonly type: 'refused'; readonly input: number; readonly code: string; readonly message: string };
