// What a stream held at a time. Every read of the past goes by this file.
//
// As of a time, a stream holds its events up to the first whose `at` is later. An event's own `at` is all that counts:
// not when this store received it, so an imported game is as old as its history says, and not its place in the feed,
// which two servers' clocks may contradict. All the events of a command, and all the commits of a deed, have one `at`.
// Within a stream `at` never runs backwards, except in a history that fails its audit, and then this still gives a
// beginning of the stream, which can be folded.
import type { Recorded } from '../domain/history.js';

type Timed = Pick<Recorded, 'at'>;

/** `asOf` is in UTC with milliseconds, as `at` is, so the two compare as text. Without one, nothing is later. */
export function isLater({ at }: Timed, asOf: string | undefined): boolean {
  return asOf !== undefined && at > asOf;
}

/** Those of a stream's consecutive events that it held at a time. */
export function eventsAsOf<Event extends Timed>(events: readonly Event[], asOf: string | undefined): readonly Event[] {
  const firstLater = events.findIndex(event => isLater(event, asOf));
  return firstLater < 0 ? events : events.slice(0, firstLater);
}
