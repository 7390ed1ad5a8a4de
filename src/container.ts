import { join, resolve } from 'node:path';
import { Container, ContainerModule, type Bind, type ServiceIdentifier } from 'inversify';
import { AuditService } from './operations/proof/audit-service.js';
import * as bulkJobs from './operations/bulk-jobs.js';
import { CommandService } from './operations/games/command-service.js';
import { openKeys, type Keys } from './operations/access/keys.js';
import { LeagueQueries } from './operations/leagues/queries.js';
import { LeagueReader } from './operations/leagues/reader.js';
import { LeagueService } from './operations/leagues/service.js';
import { QueryService } from './operations/games/query-service.js';
import { ReceiptService } from './operations/proof/receipt-service.js';
import type { ScorebookOptions } from './library/scorebook.js';
import { SeriesChain } from './operations/series/chain.js';
import { SeriesReader } from './operations/series/reader.js';
import { SeriesService } from './operations/series/service.js';
import type { Bulk, Services } from './operations/services.js';
import { Tables } from './operations/tables/tables.js';
import { SubscriptionService } from './operations/feeds/subscription-service.js';
import { TransferService } from './operations/files/transfer-service.js';
import { MatchClock } from './commands/clock.js';
import { CommandHandler } from './commands/handler.js';
import { timeSourceOf, type TimeSource } from './commands/time-source.js';
import { messageOf } from './errors/scorebook-error.js';
import type { GameDefinition } from './games/definition.js';
import type { Game } from './games/game.js';
import { streamTypesWith, type StreamType } from './games/stream-types.js';
import { gamesAmong } from './history/streams.js';
import { Lazy } from './concurrency/lazy.js';
import { GameFeed } from './projections/feed/feed.js';
import type { ReadModels } from './projections/read-models/read-models.js';
import { GameReader } from './projections/reader.js';
import type { EventStore } from './store/event-store.js';
import type { GuardedStore } from './store/guarded-store.js';
import { openStore } from './store/open.js';
import { Subscriptions } from './store/subscriptions.js';
import { Cores } from './runtime/threads/cores.js';

interface Settings extends ScorebookOptions<GameDefinition> {
  readonly replaceSecret?: boolean;
  /** The files that `games` came from. */
  readonly plugins?: readonly string[];
  /** Keeps nothing in the data folder. */
  readonly inMemory?: boolean;
  /** Hears of failures that no caller is waiting for. */
  readonly onError?: (error: unknown) => void;
}

const StreamTypes: ServiceIdentifier<readonly StreamType[]> = Symbol('stream types');
const Games: ServiceIdentifier<readonly Game[]> = Symbol('games');
const Store: ServiceIdentifier<GuardedStore> = Symbol('store');
const Time: ServiceIdentifier<TimeSource> = Symbol('time');
const OnError: ServiceIdentifier<(error: unknown) => void> = Symbol('error listener');
const Clock: ServiceIdentifier<MatchClock | undefined> = Symbol('clock');
const LazyReadModels: ServiceIdentifier<Tables> = Symbol('read models');
const BulkWork: ServiceIdentifier<Bulk> = Symbol('bulk work');
const LazyKeys: ServiceIdentifier<Lazy<Keys>> = Symbol('keys');

const writeSide = ({ clock }: Settings): ContainerModule =>
  new ContainerModule(({ bind }) => {
    service(bind, CommandHandler, [Store, StreamTypes, Time]);
    service(bind, MatchClock, [Store, CommandHandler, Time, OnError]);
    if (clock === false) bind(Clock).toConstantValue(undefined);
    else bind(Clock).toService(MatchClock);
    service(bind, CommandService, [CommandHandler, Clock, Time]);
  });

const readSide = ({ games: added = [] }: Settings, folder: string | undefined): ContainerModule =>
  new ContainerModule(({ bind }) => {
    const open = async (...needs: [EventStore, GameReader, CommandHandler, Bulk]): Promise<ReadModels> =>
      (await import('./operations/tables/open-read-models.js')).openReadModels(...needs, added, folder);
    service(bind, Subscriptions, [Store]);
    service(bind, GameReader, [Store, Subscriptions, Games]);
    bind(LazyReadModels).toResolvedValue(
      (...needs: Parameters<typeof open>) => new Tables(() => open(...needs)),
      [Store, GameReader, CommandHandler, BulkWork],
    );
    service(bind, GameFeed, [Store, Subscriptions, GameReader, Games]);
    service(bind, SubscriptionService, [Store, GameFeed, OnError]);
    service(bind, QueryService, [Store, Subscriptions, GameReader, LazyReadModels, GameFeed]);
  });

const records = (settings: Settings, folder: string | undefined): ContainerModule =>
  new ContainerModule(({ bind }) => {
    const secret = {
      given: settings.secret ?? (process.env.SCOREBOOK_SECRET || undefined),
      file: folder && join(folder, 'secret'),
      replace: settings.replaceSecret ?? false,
    };
    bind(LazyKeys).toResolvedValue((store: EventStore) => new Lazy(() => openKeys(store, secret)), [Store]);
    service(bind, AuditService, [StreamTypes, Store, GameReader, BulkWork, LeagueReader]);
    service(bind, ReceiptService, [Store, CommandHandler, LazyKeys, SeriesChain, LeagueReader, LeagueQueries]);
    service(bind, TransferService, [StreamTypes, Store, GameReader, QueryService, LeagueService, SeriesChain]);
  });

const series = new ContainerModule(({ bind }) => {
  service(bind, SeriesChain, [Store]);
  service(bind, SeriesReader, [Games, SeriesChain, QueryService]);
  service(bind, SeriesService, [SeriesChain, SeriesReader, CommandService, QueryService]);
});

const leagues = new ContainerModule(({ bind }) => {
  service(bind, LeagueReader, [Store]);
  service(bind, LeagueQueries, [StreamTypes, Store, LeagueReader, QueryService]);
  service(bind, LeagueService, [StreamTypes, Store, LeagueReader, CommandService, QueryService]);
});

/** The one composition root. Nothing else knows how the services are made, and they know nothing of the container. */
export async function openServices(settings: Settings): Promise<Services> {
  const data = resolve(settings.data || 'scorebook-data');
  const { inMemory = settings.store === ':memory:', games = [], plugins = [], secret } = settings;
  const folder = inMemory ? undefined : data;
  const isPortable = (games.length === 0 || plugins.length > 0) && typeof settings.clock !== 'object';
  const { onError = (error): void => process.emitWarning(messageOf(error), 'ScorebookWarning') } = settings;
  const container = new Container({ defaultScope: 'Singleton', jitless: true });
  container.bind(StreamTypes).toConstantValue(streamTypesWith(settings.games));
  container.bind(Games).toResolvedValue(gamesAmong<StreamType>, [StreamTypes]);
  container.bind(Time).toConstantValue(timeSourceOf(settings.clock));
  container.bind(OnError).toConstantValue(onError);
  container.bind(Store).toConstantValue(await openStore({ store: settings.store, data }));
  const bulk = { url: new URL('./operations/bulk-jobs.js', import.meta.url), jobs: bulkJobs };
  container.bind(BulkWork).toConstantValue(new Cores(() => services, bulk));
  container.load(writeSide(settings), readSide(settings, folder), records(settings, folder), series, leagues);

  const commands = container.get(CommandService);
  const queries = container.get(QueryService);
  const services: Services = {
    streamTypes: container.get(StreamTypes),
    games: container.get(Games),
    commands,
    queries,
    feed: container.get(GameFeed),
    subscriptions: container.get(SubscriptionService),
    audits: container.get(AuditService),
    receipts: container.get(ReceiptService),
    transfers: container.get(TransferService),
    series: container.get(SeriesService),
    leagues: container.get(LeagueService),
    leagueQueries: container.get(LeagueQueries),
    keys: container.get(LazyKeys),
    store: container.get(Store),
    tables: container.get(LazyReadModels),
    recipe: isPortable ? { plugins, data, inMemory, secret } : undefined,
    async close() {
      await container.get(LeagueService).close();
      await Promise.all([commands.close(), container.get(SubscriptionService).close()]);
      await queries.close();
      await container.get(SeriesReader).idle();
      await container.get(Store).close();
    },
  };
  return services;
}

/** Binds a class to itself. The compiler checks its needs against its constructor, so it takes no decorators. */
function service<Service, Needs extends unknown[]>(
  bind: Bind,
  Class: new (...needs: Needs) => Service,
  needs: NoInfer<{ [Index in keyof Needs]: ServiceIdentifier<Needs[Index]> }>,
): void {
  const make = (...given: unknown[]): Service => new Class(...(given as Needs));
  bind<Service>(Class).toResolvedValue(make, needs as ServiceIdentifier[]);
}
