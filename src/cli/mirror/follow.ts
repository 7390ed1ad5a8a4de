import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseKey } from '../../audit/receipt.js';
import { baseOf, Http } from '../../client/http.js';
import { connect, type Client } from '../../client/index.js';
import { isTransient, unreachable } from '../../client/retry.js';
import { updatesFrom } from '../../client/updates.js';
import { hasCode, messageOf, ScorebookError } from '../../errors/scorebook-error.js';
import { isUnreadable } from '../../history/line.js';
import { categoryOf } from '../../history/streams.js';
import { keptReceipts, markAsMirror, mirroredKey } from '../../services/mirror/marks.js';
import { Mirror, type Outcome, type Source } from '../../services/mirror/mirror.js';
import { StreamTypes } from '../../services/symbols.js';
import { GuardedStore } from '../../store/guarded-store.js';
import type { Session } from '../session.js';
import { Reporter } from './reporter.js';

export interface MirrorFlags {
  readonly once?: boolean;
  readonly key?: string;
}

/** How often it fetches what has grown, asks for every history's receipt again, and tries a server that is away. */
const everyMs = { update: 1000, check: 3_600_000, retry: 2000 };
const gamesAtOnce = 500;

/** Follows a server until Ctrl-C, or until it is found to have changed its past. */
export async function follow(session: Session, url: string, { once, key }: MirrorFlags): Promise<void> {
  const { token } = session;
  const [server, http] = [connect(url, { token }), new Http(baseOf(url))];
  const given = key === undefined ? undefined : parseKey(key);
  const { get } = await session.openStoreToCopyInto();
  const store = get(GuardedStore);
  const stopped = session.surroundings.interruption();
  const reporter = new Reporter(session, resolve(session.settings.data ?? 'scorebook-data'));
  let [known, isAway] = [await mirroredKey(store), false];

  async function open(): Promise<Mirror> {
    const shown = await server.publicKey();
    const trusted = given ?? known ?? shown;
    if (shown !== trusted) throw otherKey(shown, trusted);
    // A private server refuses this, and that must come before the store is marked.
    await server.list({ limit: 1 });
    if (shown !== known) await markAsMirror(store, shown);
    if (known === undefined && given === undefined) session.note(`Trusting the server's key ${shown}.`);
    known = shown;
    const source: Source = { key: shown, updates: (wanted, options) => updatesFrom(http, token, wanted, options) };
    return new Mirror(get(StreamTypes), store, source);
  }
  async function take(outcomes: AsyncIterable<Outcome>): Promise<void> {
    for await (const outcome of outcomes) {
      await reporter.add(outcome);
      if (stopped.aborted) return;
    }
  }
  /** From one check of everything until the next is due. A server that was away may be back with another past. */
  async function watch(mirror: Mirror): Promise<void> {
    const news = await newsOf(server, http.base);
    try {
      await take(checkAll(mirror, server, store));
      if (reporter.hasChanges || stopped.aborted) return;
      await reporter.report();
      isAway = false;
      for (const due = Date.now() + everyMs.check; Date.now() < due && !reporter.hasChanges;) {
        if (!(await pause(everyMs.update, stopped))) return;
        await take(mirror.update([...news.take(), ...(await leaguesOf(server))]));
      }
    } finally {
      news.close();
    }
  }

  try {
    if (once) await take(checkAll(await open(), server, store));
    while (!(once || stopped.aborted || reporter.hasChanges)) {
      try {
        await watch(await open());
      } catch (error) {
        // An address that has never answered is more likely mistyped than away.
        if (!mayPass(error) || known === undefined) throw error;
        if (!isAway) session.note(`${messageOf(error)} Trying again.`);
        isAway = true;
        await pause(everyMs.retry, stopped);
      }
    }
    if (!stopped.aborted && !reporter.hasChanges) await reporter.report();
  } finally {
    if (reporter.hasChanges) await reporter.report();
    await server.close();
  }
}

export async function printReceipts(session: Session): Promise<void> {
  const receipts = await keptReceipts((await session.existingStore()).get(GuardedStore));
  if (receipts.length === 0) throw new ScorebookError('mirror.empty', 'This store has mirrored nothing.');
  await session.out.write(receipts.map(receipt => `${receipt}\n`).join(''));
}

/** Everything that the server lists, and everything in the copy that it does not. */
async function* checkAll(mirror: Mirror, server: Client, store: GuardedStore): AsyncIterable<Outcome> {
  const unlisted = new Set<string>();
  for await (const page of store.games()) for (const stream of page) unlisted.add(stream);
  const games = new Set<string>();
  for (let page = await server.list({ limit: gamesAtOnce }); page.length > 0;) {
    for (const { game } of page) games.add(game);
    page = await server.list({ limit: gamesAtOnce, after: page.at(-1)?.game });
  }
  const leagues = await server.leagues.list();
  // The oldest first, so that the copy's feed is near to the order of play.
  const all = [...new Set([...[...games].reverse(), ...unlisted, ...leagues.map(({ stream }) => stream)])];
  const isLeague = (stream: string): boolean => categoryOf(stream) === 'league';
  yield* mirror.update([...all.filter(stream => !isLeague(stream)), ...all.filter(isLeague)], true);
  for (const { name, stream } of leagues) {
    const receipt = await server.leagues.receipt(name).catch((error: unknown) => {
      // Such a league cannot be signed.
      if (isUnreadable(error) || hasCode(error, 'game.unknown')) return undefined;
      throw error;
    });
    yield* mirror.takeLeagueReceipt(stream, receipt);
  }
}

/** The feed has no leagues, so they are asked for each time. */
async function leaguesOf(server: Client): Promise<string[]> {
  return (await server.leagues.list()).map(({ stream }) => stream);
}

interface News {
  /** The games that have grown since the last call. It throws once some may have been missed. */
  take(): string[];
  close(): void;
}

/** Resolves once the server's feed is open, so that whatever is stored from then on is heard of. */
function newsOf(server: Client, base: URL): Promise<News> {
  const [grown, closing] = [new Set<string>(), new AbortController()];
  let failure: { readonly error: unknown } | undefined;
  const news: News = {
    take() {
      if (failure) throw failure.error;
      const games = [...grown];
      grown.clear();
      return games;
    },
    close: () => closing.abort(),
  };
  return new Promise((opened, failed) => {
    const onConnection = (state: string): void => {
      if (state === 'open') opened(news);
      if (state === 'reconnecting') failure ??= { error: unreachable(base, 'the connection was lost') };
    };
    const listen = async (): Promise<void> => {
      for await (const { event } of server.feed({ after: 'now', signal: closing.signal, onConnection }))
        grown.add(event.game);
    };
    listen().catch((error: unknown) => {
      failure ??= { error };
      failed(error as Error);
    });
  });
}

function mayPass(error: unknown): boolean {
  return isTransient(error) || (error instanceof ScorebookError && error.code.startsWith('limit.'));
}

/** Says whether it ran its length. */
function pause(ms: number, signal: AbortSignal): Promise<boolean> {
  return sleep(ms, true, { signal }).catch(() => false);
}

function otherKey(shown: string, trusted: string): ScorebookError {
  return new ScorebookError(
    'mirror.other-key',
    `The server's key is ${shown}, not ${trusted}, so it may be another server. The copy was left as it is. ` +
      "If the server's owner confirms the new key, give it with --key.",
  );
}
