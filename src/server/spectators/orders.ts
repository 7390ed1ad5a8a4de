// What a server and its relay say to each other. It goes as JSON: Node's other way to serialise keeps all that it has
// sent alive until a full garbage collection, and those then come often enough to hold up play.
import { deserialize, serialize } from 'node:v8';
import type { Page } from '../../history/line.js';
import type { Snapshot } from '../../projections/project.js';
import type { Format } from './frames.js';

/** How long orders wait for others to go with them. */
export const batchMs = 40;

type MatchSnapshot = Omit<Snapshot, 'projection'> & { readonly rulesVersion: number };

/** Nothing promises that a state survives JSON, so it goes in base 64. */
export function formatSnapshot({ projection: { rulesVersion }, ...rest }: Snapshot): string {
  return serialize({ ...rest, rulesVersion } satisfies MatchSnapshot).toString('base64');
}

export function parseSnapshot(text: string): MatchSnapshot {
  return deserialize(Buffer.from(text, 'base64')) as MatchSnapshot;
}

/** The relay carries these out in order. A number names a socket that it has been lent, or a match that it follows. */
export type Order =
  | readonly [what: 'follow', match: number, snapshot: string]
  | readonly [what: 'fold', match: number, lines: Page]
  | readonly [what: 'forget', match: number]
  /** Sends the views that are newer than `after`, until `stop`. */
  | readonly [what: 'show', socket: number, match: number, format: Format, after: number]
  | readonly [what: 'write', socket: number, base64: string]
  | readonly [what: 'stop' | 'end' | 'close', socket: number];

/** A batch of orders, or the number of the socket that comes with the message. */
export type ToRelay = readonly Order[] | number;

/** That it has started, or the number of a socket that it can no longer serve. */
export type FromRelay = 'ready' | number;
