// What a stream held at a time. Every read of the past goes by this file.
//
// As of a time, a stream holds its events before the first whose `at` is later. An event's own `at` is all that counts:
// not when this store received it, so an imported game is as old as its history says, and not its place in the feed,
// which two servers' clocks may contradict. Within a stream `at` never runs backwards, or the history fails its audit,
// and all the events of a command have the same. Between streams nothing is promised: where clocks differ, a league
// may name a game that has not begun yet.
import type { Recorded } from '../domain/history.js';
import { ScorebookError } from '../errors/scorebook-error.js';
import { parseObject } from '../io/json.js';
import type { StreamSource } from './loader.js';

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

/** A store's streams as they were at a time. Of a page that is all earlier, only the last line is parsed. */
export function streamsAsOf(source: StreamSource, asOf: string | undefined): StreamSource {
  if (asOf === undefined) return source;
  return {
    async *read(stream, from) {
      for await (const page of source.read(stream, from)) {
        const last = timeOf(page.at(-1));
        const isEarlier = last.at !== '' && !isLater(last, asOf);
        const firstLater = isEarlier ? -1 : page.findIndex(line => isLater(timeOf(line), asOf));
        if (firstLater !== 0) yield firstLater < 0 ? page : page.slice(0, firstLater);
        if (firstLater >= 0) return;
      }
    },
  };
}

/** A stream's last revision at a time, or -1 if it had not begun. It folds nothing. */
export async function revisionAsOf(source: StreamSource, stream: string, asOf: string): Promise<number> {
  let revision = -1;
  for await (const page of streamsAsOf(source, asOf).read(stream, 0)) revision += page.length;
  return revision;
}

/** It has the code that a store would have given at the time. */
export function notYetStarted(game: string, startedAt: string, asOf: string | undefined): ScorebookError {
  return new ScorebookError(
    'game.unknown',
    `Game ${game} did not exist yet at ${asOf}. It was started at ${startedAt}.`,
  );
}

/** A damaged line has no time and is let through, so that whoever folds it reports the damage. */
function timeOf(line = ''): Timed {
  const event: { readonly at?: unknown } | undefined = parseObject(line);
  return { at: typeof event?.at === 'string' ? event.at : '' };
}
