import { stringify } from 'safe-stable-stringify';
import type { Recorded } from '../domain/history.js';
import { sha256 } from '../io/platform.js';

export { sha256 };

/** RFC 8785: keys sorted by code unit, no spaces, and strings and numbers as JavaScript serialises them. */
export function canonical(value: object): string {
  return stringify(value);
}

// In a canonical line only `revision`, `type` and `v` follow `hash`, and none of them can hold these bytes. So the
// hash is put in and taken out by position, which spares writing every event twice.
const afterHash = ',"revision":';
const hashMember = (value: string): string => `,"hash":"${value}"`;

/** Links an event to the one before it. */
export function seal(previousHash: string, event: Omit<Recorded, 'hash'>): { line: string; hash: string } {
  const bare = canonical(event);
  const sealed = sha256(previousHash + bare);
  const place = bare.lastIndexOf(afterHash);
  return { line: bare.slice(0, place) + hashMember(sealed) + bare.slice(place), hash: sealed };
}

/** The hash that a canonical line ought to carry in place of `recordedHash`. */
export function rehash(previousHash: string, line: string, recordedHash: string): string {
  const member = hashMember(recordedHash);
  const place = line.lastIndexOf(member);
  return sha256(previousHash + line.slice(0, place) + line.slice(place + member.length));
}
