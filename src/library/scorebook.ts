import { defer, map, type Observable } from 'rxjs';
import { isSkipped, type GameAudit } from '../audit/report.js';
import type { Acting, Book, Declared, Following, Methods, NeedsTheStore } from '../book/book.js';
import { bookOver, type Transport } from '../book/methods.js';
import { requireKnownOptions } from '../errors/unknown-option.js';
import type { GameDefinition } from '../games/definition.js';
import type { FeedEvent, KindIn, Named } from '../games/kinds.js';
import { fromJson } from '../io/json.js';
import { readerOfGame } from '../operations/access/reading-rules.js';
import { Followers } from '../services/feeds/followers.js';
import { SubscriptionService, type SubscribeOptions } from '../services/feeds/subscription-service.js';
import type { Subscription } from '../services/feeds/subscription-service.js';
import * as declared from '../operations/index.js';
import { AuditService } from '../services/proof/audit-service.js';
import { wholeStore } from '../services/scopes.js';
import type { ProjectionDefinition } from '../projections/engine/definition.js';
import type { ResultItem } from '../projections/feed/items.js';
import { viewOf, type Snapshot } from '../projections/project.js';
import type { GameView } from '../projections/projection.js';
import type { SeriesResult } from '../projections/series/series.js';
import { Dispatcher, type Caller } from '../runtime/dispatcher.js';
import { Catalogue, type OpenContainer } from '../runtime/job.js';
import { signatureOf, type Operation } from '../runtime/operation.js';

/** A book whose store this program has opened, with the calls that need that. */
export interface Scorebook<G extends GameDefinition = never, P extends ProjectionDefinition = never>
  extends Book<G, string | undefined, P>, Pick<Methods<Declared>, NeedsTheStore> {
  /** Awaits the handler for each event, at least once, and keeps the checkpoint in the store under this name. */
  subscribe<K extends KindIn<G> = KindIn<G>>(
    name: string,
    handler: (event: FeedEvent<Named<K, G>>) => unknown,
    options?: SubscribeOptions<K> & { readonly to?: 'events' | undefined },
  ): Subscription;
  /** The same for each result. */
  subscribe(
    name: string,
    handler: (summary: ResultItem['summary']) => unknown,
    options: SubscribeOptions<KindIn<G>> & { readonly to: 'results' },
  ): Subscription;
  /** The same for each series when it is finished, and whenever it changes afterwards. */
  subscribe(
    name: string,
    handler: (series: SeriesResult) => unknown,
    options: SubscribeOptions<KindIn<G>> & { readonly to: 'series' },
  ): Subscription;

  /** Audits every game, one at a time. */
  auditAll(): AsyncIterable<GameAudit>;
}

const operations = new Map(new Catalogue(declared).entries as [string, Operation][]);
const signatures = Object.fromEntries([...operations].map(([name, operation]) => [name, signatureOf(operation)]));
const containers = new WeakMap<object, OpenContainer>();

export function scorebookOver<G extends GameDefinition, P extends ProjectionDefinition = never>(
  container: OpenContainer,
): Scorebook<G, P> {
  const { get } = container;
  const book = Object.assign(bookOver<G, string | undefined>(inProcess(container)), {
    subscribe: (name: string, handler: (item: never) => unknown, options: SubscribeOptions = {}) =>
      get(SubscriptionService).subscribe(name, handler, options),
    async *auditAll(options: object = {}) {
      requireKnownOptions(options, []);
      for await (const audit of get(AuditService).of(wholeStore, {})) if (!isSkipped(audit)) yield audit;
    },
  });
  containers.set(book, container);
  return book as unknown as Scorebook<G, P>;
}

/** The services behind a book, for a server of it. */
export function containerOf(book: object): OpenContainer {
  const container = containers.get(book);
  if (container) return container;
  throw new TypeError('A server needs the book that openScorebook gave.');
}

function inProcess({ get, close }: OpenContainer): Transport {
  const [dispatcher, followers] = [get(Dispatcher), get(Followers)];
  const named = (name: string): Operation => operations.get(name) as Operation;
  const open = <Value>(source: Observable<Value>, { onConnection }: Following): Observable<Value> =>
    defer(() => {
      onConnection?.('open');
      return source;
    });
  const ofGame = <Value>(game: string, { token }: Acting, source: Observable<Value>): Observable<Value> =>
    dispatcher.guarded(readerOfGame, { game }, local(token), source);
  return {
    signatures,
    call: (name, input, { token, actor }) => dispatcher.call(named(name), input, local(token, actor)),
    live(name, input, following) {
      const answers = dispatcher.watch(named(name), input, local(following.token));
      return open(answers, following).pipe(map(({ json }) => fromJson(json) ?? undefined));
    },
    watch: (game, following) => ofGame(game, following, open(followers.watch(game), following)).pipe(map(ownView)),
    replay: (game, acting) => ofGame(game, acting, followers.replay(game)).pipe(map(ownView)),
    events: (game, after, following) => ofGame(game, following, open(followers.events(game, after), following)),
    feed(name, options, { token, onConnection }) {
      onConnection?.('open');
      return followers.pull(name, options, token === undefined ? 'owner' : 'public');
    },
    async close() {
      await dispatcher.admitted();
      await close();
    },
  };
}

function local(token: string | undefined, actor?: string): Caller {
  return { isRemote: false, mode: 'open', token, actor };
}

// A view shares arrays with the cached fold, which a caller's `sort` or `reverse` must not reach.
function ownView(snapshot: Snapshot): GameView {
  return structuredClone(viewOf(snapshot));
}
