// What a follower is sent of a history that it holds a part of, and how it checks that.
import { canonical } from '../history/chain.js';
import { emptyChain, extend, type ChainEnd } from '../history/damage.js';
import { parseObject } from '../io/json.js';
import type { Page } from '../history/line.js';
import { signedReceipt } from './receipt.js';
import type { Pin, Receipt } from './report.js';

/** A game or a league, and the last revision of it that the follower holds, or -1. */
export interface Wanted {
  readonly game: string;
  readonly after: number;
}

export interface Update {
  readonly game: string;
  /** Its stored lines after that revision. There are none if it is unknown or hidden. */
  readonly lines: readonly string[];
  /** For the last of those lines. There is none if the history cannot be signed. */
  readonly receipt?: Receipt;
  readonly hidden?: true;
}

/** The most histories that one request may ask for. */
export const mostWanted = 500;

/** Whether these lines, which come after the held one, lead link by link from it to a pin. */
export function leadsTo(pin: Pin, held: Pick<Pin, 'revision' | 'hash'> | undefined, lines: Page): boolean {
  let end: ChainEnd | undefined = held ? { events: held.revision + 1, hash: held.hash, owed: 0 } : emptyChain;
  for (const line of lines.slice(0, Math.max(0, pin.revision + 1 - end.events))) {
    const event = parseObject(line);
    end = end && event && canonical(event) === line ? extend(end, pin.game, line, event) : undefined;
  }
  return end?.events === pin.revision + 1 && end.hash === pin.hash;
}

/** A receipt of this game that an audit would take. Any other would be worth nothing when it is needed. */
export function signedReceiptOf(game: string, offered: unknown): Receipt | undefined {
  const receipt = signedReceipt(offered);
  return receipt && 'game' in receipt && receipt.game === game ? receipt : undefined;
}
