import { join } from 'node:path';
import { CommandHandler } from '@event-driven-io/emmett';
import { getPostgreSQLEventStore } from '@event-driven-io/emmett-postgresql';
import { getSQLiteEventStore, sqliteConnection } from '@event-driven-io/emmett-sqlite';
import { isRefusal } from '../dist/domain/decider.js';

/** One long-lived connection is Emmett's fastest setting: by default it opens the file for every call. */
export async function emmettOnSqlite(folder) {
  const fileName = join(folder, 'emmett.db');
  const connection = sqliteConnection({ fileName });
  await connection.command('PRAGMA synchronous = FULL');
  const store = getSQLiteEventStore({ fileName, connectionOptions: { singleton: true, connection } });
  await store.schema.migrate();
  return { store, close: () => connection.close() };
}

export async function emmettOnPostgres(url) {
  const store = getPostgreSQLEventStore(url);
  await store.schema.migrate();
  return { store, close: () => store.close() };
}

const given = { time: 0, draw: () => 0 };

function decided(decider, state, command) {
  const decision = decider.decide(state, command, given);
  if (isRefusal(decision)) throw new Error(decision.message);
  return decision;
}

/** Emmett's command handler with Scorebook's rules. It reads the stream for every command. */
export function handlerSender(store, decider) {
  const handle = CommandHandler({ evolve: decider.evolve, initialState: () => decider.initial });
  return (game, command) => handle(store, game, state => decided(decider, state, command));
}

/** The least that Emmett can be asked to do: the state is kept here, and it only appends. */
export function cachedSender(store, decider) {
  const games = new Map();
  return async (game, command) => {
    const { state, version } = games.get(game) ?? { state: decider.initial, version: 0n };
    const events = decided(decider, state, command);
    const appended = await store.appendToStream(game, events, { expectedStreamVersion: version });
    games.set(game, { state: events.reduce(decider.evolve, state), version: appended.nextExpectedStreamVersion });
  };
}
