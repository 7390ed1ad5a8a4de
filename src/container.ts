import { join, resolve } from 'node:path';
import { Container, ContainerModule, type Bind, type ServiceIdentifier } from 'inversify';
import { Subject } from 'rxjs';
import { MatchClock } from './commands/clock.js';
import { CommandHandler } from './commands/handler.js';
import { timeSourceOf, type TimeSource } from './commands/time-source.js';
import { Lazy } from './concurrency/lazy.js';
import { messageOf } from './errors/scorebook-error.js';
import { streamTypesWith, type StreamType } from './games/stream-types.js';
import { noSnapshots } from './history/snapshots.js';
import { gamesAmong } from './history/streams.js';
import { Grants } from './services/access/grants.js';
import { Holders } from './operations/access/holders.js';
import { Issuer } from './services/access/issuer.js';
import { KeyRing } from './services/access/keys.js';
import type { Settings } from './services/book-options.js';
import { catalogue } from './operations/catalogue.js';
import { Followers } from './services/feeds/followers.js';
import { SubscriptionService } from './services/feeds/subscription-service.js';
import { Exports } from './services/files/exports.js';
import { Imports } from './services/files/imports.js';
import { CommandService } from './services/games/command-service.js';
import { GameQueries } from './services/games/game-queries.js';
import { HiddenGames } from './services/hiding/hidden-games.js';
import { ClearedUp } from './services/leagues/cleared-up.js';
import { Deeds } from './services/leagues/deeds.js';
import { DirectCommands } from './services/leagues/direct-commands.js';
import { LeagueReader } from './services/leagues/reader.js';
import { LeagueService } from './services/leagues/service.js';
import { settleName } from './services/leagues/typed-names.js';
import { WriteLock } from './services/leagues/write-lock.js';
import { Members } from './services/members.js';
import { AuditService } from './services/proof/audit-service.js';
import { Receipts } from './services/proof/receipts.js';
import { Scopes } from './services/scopes.js';
import { SeriesChain } from './services/series/chain.js';
import { NightNames } from './services/series/night-names.js';
import { SeriesReader } from './services/series/reader.js';
import { SeriesService } from './services/series/service.js';
import { Games, ListGames, SavedSnapshots, StreamTypes } from './services/symbols.js';
import {
  LazyBuiltInPlans,
  LazyEngine,
  LazyOwnProjections,
  LazyReadModels,
  openEngine,
  snapshotOf,
  OwnPlans,
  Rebuilds,
} from './services/tables/engine.js';
import type { ReadModels } from './services/tables/built-in/read-models.js';
import type { OwnProjections } from './services/tables/own-projections.js';
import { plansOf } from './services/tables/plans.js';
import { list } from './operations/tables.js';
import { checkProjections } from './games/check-projections.js';
import type { RebuildProgress } from './projections/engine/follower.js';
import { GameFeed } from './projections/feed/feed.js';
import { GameReader } from './projections/reader.js';
import { Dispatcher } from './runtime/dispatcher.js';
import { Forms } from './runtime/forms.js';
import { Catalogue, localCall, type OpenContainer, type Resolve, type ServiceId } from './runtime/job.js';
import type { ServiceSymbol } from './runtime/job.js';
import { LiveQueries } from './runtime/live-queries.js';
import type { Operation } from './runtime/operation.js';
import { Cores } from './runtime/threads/cores.js';
import { MainThread } from './runtime/threads/job-thread.js';
import { Threads } from './runtime/threads/threads.js';
import { GuardedStore as Store } from './store/guarded-store.js';
import { openStore } from './store/open.js';
import { SnapshotFolder } from './store/snapshot-folder.js';
import { Subscriptions } from './store/subscriptions.js';

const Time: ServiceSymbol<TimeSource> = Symbol('time');
const OnError: ServiceSymbol<(error: unknown) => void> = Symbol('error listener');
const Clock: ServiceSymbol<MatchClock | undefined> = Symbol('clock');
const CheckedLeagues: ServiceSymbol<LeagueReader> = Symbol('leagues without snapshots');

const threadScript = new URL('bundled/thread.js', import.meta.url);

const writeSide = ({ clock }: Settings, get: Resolve): ContainerModule =>
  new ContainerModule(({ bind }) => {
    // The handler's guard reads leagues, so their reader finds the handler only when it needs it.
    bind(LeagueReader).toDynamicValue(
      () => new LeagueReader(get(Store), { load: stream => get(CommandHandler).load(stream) }, get(SavedSnapshots)),
    );
    bind(DirectCommands).toDynamicValue(
      () => new DirectCommands(get(LeagueReader), typed => get(Dispatcher).inTables(settleName, typed)),
    );
    service(bind, CommandHandler, [Store, StreamTypes, Time, DirectCommands, SavedSnapshots]);
    service(bind, MatchClock, [Store, CommandHandler, Time, OnError]);
    if (clock === false) bind(Clock).toConstantValue(undefined);
    else bind(Clock).toService(MatchClock);
    service(bind, CommandService, [CommandHandler, Clock, Time]);
  });

const readSide = ({ askOwner }: Settings, get: Resolve): ContainerModule =>
  new ContainerModule(({ bind }) => {
    service(bind, Subscriptions, [Store]);
    service(bind, HiddenGames, [Store]);
    service(bind, GameReader, [Store, Subscriptions, Games, SavedSnapshots]);
    service(bind, GameQueries, [Store, GameReader]);
    service(bind, GameFeed, [Store, Subscriptions, GameReader, Games, HiddenGames, SeriesReader]);
    service(bind, Followers, [Subscriptions, GameReader, GameFeed]);
    service(bind, SubscriptionService, [Store, GameFeed, OnError]);
    bind<ListGames>(ListGames).toConstantValue(
      filter =>
        (askOwner?.('list', filter) ?? get(Dispatcher).callWithin(list, filter, localCall)) as ReturnType<ListGames>,
    );
  });

const tables = (settings: Settings, folder: string | undefined, get: Resolve): ContainerModule =>
  new ContainerModule(({ bind }) => {
    const { games = [], projections = [], plugins = [], onRebuild } = settings;
    const own = plansOf(projections, games);
    const rebuilds = new Subject<RebuildProgress>();
    if (onRebuild) rebuilds.subscribe(onRebuild);
    const builtIn = new Lazy(() => import('./services/tables/built-in/read-models.js'));
    const plans = new Lazy(async () => (await builtIn.get()).builtInPlans(games));
    const engine = new Lazy(async () =>
      openEngine({
        store: get(Store),
        types: () => get(Games),
        written: game => snapshotOf(get(CommandHandler).lastSeen(game)),
        cores: get(Cores),
        hidden: get(HiddenGames),
        groups: [...(await plans.get()).map(plan => [plan]), own],
        inPlace: plugins.length > 0 ? [] : own,
        folder,
        onRebuild: progress => rebuilds.next(progress),
      }),
    );
    const openReadModels = async (): Promise<ReadModels> =>
      new (await builtIn.get()).ReadModels(await engine.get(), (await plans.get())[0], get(Store), get(Time));
    const openOwn = async (): Promise<OwnProjections> =>
      new (await import('./services/tables/own-projections.js')).OwnProjections(await engine.get(), own);
    bind(OwnPlans).toConstantValue(own);
    bind(Rebuilds).toConstantValue(rebuilds);
    bind(LazyBuiltInPlans).toConstantValue(plans);
    bind(LazyEngine).toConstantValue(engine);
    bind(LazyReadModels).toConstantValue(new ClearedUp(() => get(WriteLock), openReadModels));
    bind(LazyOwnProjections).toConstantValue(new ClearedUp(() => get(WriteLock), openOwn));
  });

const aboveGames = new ContainerModule(({ bind }) => {
  service(bind, SeriesChain, [Store]);
  service(bind, SeriesReader, [Games, SeriesChain, GameQueries]);
  service(bind, SeriesService, [SeriesChain, SeriesReader, CommandService, GameQueries]);
  service(bind, NightNames, [SeriesChain, CommandService, LeagueReader, HiddenGames]);
  service(bind, WriteLock, [Store, CommandService, LeagueReader]);
  service(bind, Deeds, [StreamTypes, Store, LeagueReader, CommandService, HiddenGames, WriteLock]);
  service(bind, LeagueService, [Deeds, Store, LeagueReader, CommandService, GameQueries, ListGames]);
});

const access = new ContainerModule(({ bind }) => {
  service(bind, Grants, [Store, Time]);
  service(bind, Holders, [Store, KeyRing, Grants, LeagueReader]);
  service(bind, Issuer, [KeyRing, Grants]);
});

const filesAndProof = new ContainerModule(({ bind }) => {
  service(bind, Members, [StreamTypes, Store, CommandHandler, SeriesChain]);
  // What is audited, signed or exported is found without snapshots.
  bind(CheckedLeagues).toResolvedValue(
    (store: Store, handler: CommandHandler) => new LeagueReader(store, { load: stream => handler.loadChecked(stream) }),
    [Store, CommandHandler],
  );
  service(bind, Scopes, [Store, SeriesChain, CheckedLeagues, Members]);
  service(bind, Exports, [StreamTypes, Scopes, GameQueries]);
  service(bind, Imports, [StreamTypes, Store, CommandService, GameQueries, ListGames, LeagueReader, LeagueService]);
  service(bind, Receipts, [Store, CommandHandler, KeyRing, Scopes, Exports]);
  service(bind, AuditService, [StreamTypes, Store, GameReader, Cores, SeriesChain]);
});

const runtime = (config: MainThread['config'], get: Resolve): ContainerModule =>
  new ContainerModule(({ bind }) => {
    const main = {
      isKeepingPace: () => get(CommandService).isKeepingPace,
      ask: (name, input) => get(Dispatcher).callWithin(catalogue.get(name) as Operation, input, localCall),
      onRebuild: progress => get(Rebuilds).next(progress),
    } satisfies MainThread['lends'];
    bind(Catalogue).toConstantValue(catalogue);
    bind(Forms).toConstantValue(new Forms(get));
    bind(MainThread).toDynamicValue(
      () => new MainThread(threadScript, config, get(Store), catalogue, get(Forms), main),
    );
    service(bind, Threads, [MainThread]);
    service(bind, Cores, [MainThread]);
    bind(LiveQueries).toDynamicValue(() => new LiveQueries(get(Store), get(HiddenGames).changes));
    bind(Dispatcher).toDynamicValue(
      () =>
        new Dispatcher(
          get,
          catalogue,
          get(Forms),
          get(Threads),
          get(LiveQueries),
          get(Grants).changes,
          get(HiddenGames).changes,
        ),
    );
  });

/** The one composition root. Nothing else knows how the services are made, and they know nothing of inversify. */
export async function openContainer(settings: Settings): Promise<OpenContainer> {
  const data = resolve(settings.data || 'scorebook-data');
  const { inMemory = settings.store === ':memory:', games = [], projections = [], plugins = [] } = settings;
  const { onError = (error): void => process.emitWarning(messageOf(error), 'ScorebookWarning') } = settings;
  const folder = inMemory ? undefined : data;
  const container = new Container({ defaultScope: 'Singleton', jitless: true });
  const get: Resolve = <Service>(id: ServiceId<Service>) => container.get(id as ServiceIdentifier<Service>);

  container.bind(StreamTypes).toConstantValue(streamTypesWith(settings.games));
  container.bind(Games).toResolvedValue(gamesAmong<StreamType>, [StreamTypes]);
  checkProjections(
    projections,
    get(Games).map(({ kind }) => kind),
  );
  container.bind(Time).toConstantValue(timeSourceOf(settings.clock));
  container.bind(OnError).toConstantValue(onError);
  container.bind(Store).toConstantValue(await openStore({ store: settings.store, data }));
  container
    .bind(SavedSnapshots)
    .toConstantValue(
      folder ? new SnapshotFolder(join(folder, 'snapshots'), get(Store), settings.snapshots) : noSnapshots,
    );
  container.bind(KeyRing).toConstantValue(
    new KeyRing(get(Store), {
      given: settings.secret ?? (process.env.SCOREBOOK_SECRET || undefined),
      file: folder && join(folder, 'secret'),
      isBesideEvents: inMemory || settings.store === undefined,
      replace: settings.replaceSecret ?? false,
    }),
  );
  // Another thread can have the same services only if it can load each definition, and reads the system's time.
  const isPortable = (games.length === 0 || plugins.length > 0) && typeof settings.clock !== 'object';
  const canLoadProjections = projections.length === 0 || plugins.length > 0;
  const config = isPortable ? { plugins, canLoadProjections, data, inMemory } : undefined;
  container.load(
    writeSide(settings, get),
    readSide(settings, get),
    tables(settings, folder, get),
    aboveGames,
    access,
    filesAndProof,
    runtime(config, get),
  );

  return {
    get,
    async close() {
      await get(Deeds).close();
      await Promise.all([get(CommandService).close(), get(SubscriptionService).close()]);
      await Promise.all([get(LiveQueries).close(), get(Followers).close()]);
      await (await get(LazyEngine).ifOpened())?.close();
      await get(LeagueReader).close();
      await get(SavedSnapshots).close();
      await get(Store).close();
    },
  };
}

/** Binds a class to itself. The compiler checks its needs against its constructor, so it takes no decorators. */
function service<Service, Needs extends unknown[]>(
  bind: Bind,
  Class: new (...needs: Needs) => Service,
  needs: NoInfer<{ [Index in keyof Needs]: ServiceId<Needs[Index]> }>,
): void {
  const make = (...given: unknown[]): Service => new Class(...(given as Needs));
  bind<Service>(Class).toResolvedValue(make, needs as ServiceIdentifier[]);
}
