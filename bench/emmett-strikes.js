// The table of strikes.js as an Emmett projection. `node emmett-strikes.js FILE WAY` builds it, and prints it as JSON.
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { getSQLiteEventStore, sqliteConnection, sqliteProjection } from '@event-driven-io/emmett-sqlite';
import { DatabaseSync } from '@photostructure/sqlite';
import { emmettOnSqlite } from './emmett.js';

/** It follows no correction, rename or void, and relies on there being no spare after a miss. */
const strikes = sqliteProjection({
  name: 'strikes',
  canHandle: ['BallRolled'],
  async handle(events, { connection }) {
    for (const { data } of events) {
      if (data.pins !== 10) continue;
      await connection.command('INSERT INTO strikes VALUES (?, 1) ON CONFLICT DO UPDATE SET value = value + 1', [
        data.bowler,
      ]);
    }
  },
});

/** Emmett makes its tables, and the rows go straight in as it writes them, in one commit. */
export async function fillEmmett(folder, histories) {
  (await emmettOnSqlite(folder)).close();
  const file = join(folder, 'emmett.db');
  const database = new DatabaseSync(file, { timeout: 10_000 });
  const insert = database.prepare(`
    INSERT INTO emt_messages (stream_id, stream_position, partition, message_data, message_metadata, message_schema_version, message_type, message_id)
    VALUES (?, ?, 'emt:default', ?, ?, '0', ?, ?)`);
  database.exec('BEGIN');
  for (const { game, lines } of histories) {
    for (const [index, line] of lines.entries()) {
      const { type, data } = JSON.parse(line);
      const messageId = crypto.randomUUID();
      const metadata = { streamName: game, messageId, streamPosition: String(index + 1) };
      insert.run(game, index + 1, JSON.stringify(data), JSON.stringify(metadata), type, messageId);
    }
  }
  database.exec('COMMIT');
  database.close();
  return file;
}

/** Emmett's own processor saves a checkpoint after every event. This one saves none, and so shows what they cost. */
const inBatches = isLast => ({
  id: 'strikes',
  isActive: true,
  start: async () => 'BEGINNING',
  async handle({ messages }, context) {
    await context.connection.withTransaction(() => strikes.handle(messages, context));
    return messages.some(isLast) ? { type: 'STOP' } : undefined;
  },
});

async function build(fileName, way) {
  const connection = sqliteConnection({ fileName });
  await connection.command('CREATE TABLE IF NOT EXISTS strikes (key TEXT PRIMARY KEY, value INTEGER)');
  await connection.command('DELETE FROM strikes');
  const { last } = await connection.querySingle('SELECT max(global_position) AS last FROM emt_messages');
  // By default it takes 100 events and then rests for 50 ms.
  const pulling = { batchSize: 10_000, pullingFrequencyInMs: 0 };
  const store = getSQLiteEventStore({ fileName, connectionOptions: { singleton: true, connection } });
  const consumer = store.consumer({ pulling });
  const isLast = ({ metadata }) => metadata.globalPosition >= last;
  if (way === 'projection') consumer.processor({ projection: strikes, stopAfter: isLast });
  else consumer.processors.push(inBatches(isLast));
  await consumer.start();
  return connection.query('SELECT key, value FROM strikes ORDER BY key');
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  console.log(JSON.stringify(await build(...process.argv.slice(2))));
