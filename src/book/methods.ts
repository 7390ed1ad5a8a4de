import { defer, finalize, from, map, type Observable } from 'rxjs';
import type { Recorded } from '../domain/history.js';
import { ScorebookError } from '../errors/scorebook-error.js';
import { requireKnownOptions } from '../errors/unknown-option.js';
import type { ImportOptions, ImportReport } from '../files/import-report.js';
import type { GameDefinition } from '../games/definition.js';
import { unknownGame } from '../history/line.js';
import { categoryOf } from '../history/streams.js';
import type { FeedName, FeedOptions, Items } from '../projections/feed/items.js';
import type { GameView } from '../projections/projection.js';
import type { Input } from '../runtime/input.js';
import type { FileResult, Signature } from '../runtime/operation.js';
import type { Acting, Book, Following, Writing } from './book.js';
import { downloadOf, type Download } from './download.js';

/** How a book reaches its games: through the store, or through a server. */
export interface Transport {
  /** By the names of the operations. */
  readonly signatures: Readonly<Record<string, Signature>>;
  /** A download gives a `FileResult`. */
  call(name: string, input: Input, writing: Writing): Promise<unknown>;
  live(name: string, input: Input, following: Following): Observable<unknown>;
  watch(game: string, following: Following): Observable<GameView>;
  replay(game: string, acting: Acting): Observable<GameView>;
  events(game: string, after: number, following: Following): Observable<Recorded>;
  feed<Name extends FeedName>(name: Name, options: FeedOptions, following: Following): AsyncIterable<Items[Name]>;
  close(): Promise<void>;
}

type Method = (...given: unknown[]) => unknown;
interface Group {
  [name: string]: Method | Group;
}

/** The options that stay with the caller. */
interface Own extends Following, Writing, Pick<ImportOptions, 'onChanges'> {
  readonly onWarning?: (warning: string) => void;
}

interface Sorted {
  readonly input: Input;
  readonly own: Own;
}

const following = ['token', 'onConnection'] as const;
const feedOptions = ['after', 'kind', 'league', 'place', 'signal'];

/** The book's methods, which are the same whatever the transport. */
export function bookOver<G extends GameDefinition, Token extends string | undefined>(
  transport: Transport,
): Book<G, Token> {
  const [methods, live]: [Group, Group] = [{}, {}];
  for (const [name, signature] of Object.entries(transport.signatures)) {
    place(methods, name, (signature.kind === 'download' ? downloading : calling)(transport, name, signature));
    if (signature.kind === 'query') place(live, name, watching(transport, name, signature));
  }
  const book = methods as unknown as Book;
  const { list, standings, series, league, projection } = live;
  const feed = (name: FeedName, given: unknown[]): AsyncIterable<unknown> => ({
    [Symbol.asyncIterator]() {
      const { token, onConnection, ...options } = optionsOf(given, [...feedOptions, ...following]);
      return transport.feed(name, options as FeedOptions, { token, onConnection })[Symbol.asyncIterator]();
    },
  });

  return Object.assign(methods, {
    live,
    watchList: list,
    watchStandings: standings,
    watchSeries: series,
    watchLeague: league,
    watchProjection: projection,
    join: (game: string, player: string, options?: object) => book.send(game, { type: 'JoinMatch', player }, options),
    async history(game: string, options?: object) {
      const text = await book.export(gameId(game), { ...optionsOf([options], ['token']), members: false });
      return text
        .trimEnd()
        .split('\n')
        .map((line): unknown => JSON.parse(line));
    },
    watch: (game: string, options?: object) =>
      defer(() => transport.watch(gameId(game), optionsOf([options], following))),
    replay: (game: string, options?: object) =>
      defer(() => transport.replay(gameId(game), optionsOf([options], ['token']))),
    events: (which?: string | object, options?: object) =>
      defer(() => {
        if (typeof which !== 'string') return eventsOfAll(signal => feed('events', [which, options, { signal }]));
        const { after = -1, ...own } = optionsOf([options], ['after', ...following]);
        if (Number.isSafeInteger(after) && Number(after) >= -1)
          return transport.events(gameId(which), Number(after), own);
        throw new ScorebookError('query.invalid', '"after" must be a revision, or -1.');
      }),
    feed: (options?: object) => feed('events', [options]),
    results: (options?: object) => feed('results', [options]),
    close: () => transport.close(),
  }) as unknown as Book<G, Token>;
}

function calling(transport: Transport, name: string, signature: Signature): Method {
  const ownNames = signature.kind === 'action' ? ['token', 'actor'] : ['token'];
  const read = readerOf(signature, signature.options.includes('onProgress') ? [...ownNames, 'onChanges'] : ownNames);
  return async (...given) => {
    const { input, own } = read(given);
    const result = await transport.call(name, input, own);
    const changes = own.onChanges && (result as ImportReport).changes;
    if (changes) own.onChanges(changes);
    return result;
  };
}

function downloading(transport: Transport, name: string, signature: Signature): Method {
  const read = readerOf(signature, ['token', 'onWarning']);
  return (...given): Download<unknown> =>
    downloadOf(async function* () {
      const { input, own } = read(given);
      const { pieces, warnings = [] } = (await transport.call(name, input, own)) as FileResult;
      for (const warning of warnings) own.onWarning?.(warning);
      yield* pieces;
    });
}

function watching(transport: Transport, name: string, signature: Signature): Method {
  const read = readerOf(signature, following);
  return (...given) =>
    defer(() => {
      const { input, own } = read(given);
      return transport.live(name, input, own);
    });
}

/** Sorts what a method is given into its operation's input, and the options that stay with the caller. */
function readerOf({ args, options }: Signature, ownNames: readonly string[]): (given: unknown[]) => Sorted {
  const known = [...options, ...ownNames];
  return given => {
    const [input, own]: [Record<string, unknown>, Record<string, unknown>] = [{}, {}];
    args.forEach((name, index) => (input[name] = given[index]));
    if (given.length <= args.length) return { input, own };
    for (const [name, value] of Object.entries(optionsOf(given.slice(args.length), known))) {
      (ownNames.includes(name) ? own : input)[name] = value;
    }
    return { input, own };
  };
}

/** Options may come in several objects, such as a filter and then a token. */
function optionsOf(objects: readonly unknown[], known: readonly string[]): Record<string, unknown> & Own {
  const options: Record<string, unknown> & Own = {};
  for (const each of objects) {
    if (each === undefined) continue;
    if (typeof each !== 'object' || each === null) {
      throw new ScorebookError('query.invalid', `Options are given in an object. This call takes ${known.join(', ')}.`);
    }
    requireKnownOptions(each, known);
    for (const [name, value] of Object.entries(each)) if (value !== undefined) options[name] = value;
  }
  if (options.token === undefined || typeof options.token === 'string') return options;
  throw new ScorebookError('query.invalid', '"token" must be text.');
}

function gameId(given: unknown): string {
  if (typeof given !== 'string') throw new ScorebookError('query.invalid', '"game" must be text.');
  if (categoryOf(given) !== 'game') throw unknownGame(given);
  return given;
}

function eventsOfAll(open: (signal: AbortSignal) => AsyncIterable<unknown>): Observable<Recorded> {
  const unsubscribed = new AbortController();
  return from(open(unsubscribed.signal)).pipe(
    map(item => (item as Items['events']).event),
    finalize(() => unsubscribed.abort()),
  );
}

function place(root: Group, name: string, method: Method): void {
  const [first = '', ...rest] = name.split('.');
  if (rest.length === 0) root[first] = method;
  else place((root[first] ??= {}) as Group, rest.join('.'), method);
}
