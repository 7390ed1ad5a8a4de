import pg from 'pg';
import { hasCode } from '../../errors/scorebook-error.js';
import { Lazy } from '../../concurrency/lazy.js';
import { newerFormat } from '../failures.js';
import { patienceMs, retrying } from '../reconnecting.js';
import { orMalformed, parseServerUrl } from '../server-url.js';
import { postgresFailure } from './postgres-failures.js';
import { addEditTrigger, createSchema, format, hasEditTrigger } from './schema.js';

// A database's defaults must not weaken an append: it reads what the last writer committed, and waits for the disk.
const settings = (scope: 'SESSION' | 'LOCAL'): string => `
  SET ${scope} statement_timeout = ${patienceMs};
  SET ${scope} idle_in_transaction_session_timeout = ${patienceMs};
  SELECT set_config('synchronous_commit', 'on', ${scope === 'LOCAL'}) WHERE current_setting('synchronous_commit') = 'off'`;
const setUpSession = `SET default_transaction_isolation = 'read committed'; ${settings('SESSION')}`;
const begin = `BEGIN ISOLATION LEVEL READ COMMITTED; ${settings('LOCAL')}`;

/**
 * A pooler may hand the server's session to another program after each transaction, so nothing must be left in it. It
 * shows itself by greeting with a process id of its own.
 */
export async function ownsSession(client: pg.ClientBase): Promise<boolean> {
  const { rows } = await client.query<{ pid: number }>('SELECT pg_backend_pid() AS pid');
  return 'processID' in client && client.processID === rows[0]?.pid;
}

/** The connections to one database. They keep the process alive only while in use. */
export class Connections {
  readonly #config: pg.ClientConfig;
  readonly #place: string;
  readonly #pool: pg.Pool;
  readonly #setUp = new WeakSet<pg.ClientBase>();
  readonly #prepared = new Lazy(() => retrying(() => this.#prepare()));

  constructor(url: string) {
    this.#config = {
      connectionString: url,
      fallback_application_name: 'scorebook',
      connectionTimeoutMillis: patienceMs,
      query_timeout: patienceMs + 500,
    };
    this.#place = placeOf(url);
    this.#pool = new pg.Pool({
      ...this.#config,
      allowExitOnIdle: true,
      pipeline: true,
      onConnect: async client => {
        if (await ownsSession(client)) await client.query(setUpSession).then(() => this.#setUp.add(client));
      },
    });
    // A connection that breaks fails its queries and leaves the pool, and the next query opens another.
    this.#pool.on('error', () => {}).on('connect', client => client.on('error', () => {}));
  }

  /** Runs one statement, which must be safe to repeat. */
  async query<Row extends pg.QueryResultRow>(text: string, values: unknown[]): Promise<Row[]> {
    await this.#prepared.get();
    return retrying(() => this.#send<Row>(text, values));
  }

  /** A connection outside the pool, not yet connected. */
  newClient(): pg.Client {
    return new pg.Client(this.#config);
  }

  close(): Promise<void> {
    return this.#pool.end();
  }

  async #prepare(): Promise<void> {
    const readFormat = (): Promise<{ version: number; has_trigger: boolean }[]> =>
      this.#send(`SELECT version, ${hasEditTrigger} AS has_trigger FROM scorebook.format`);
    const [found] = await readFormat().catch((error: unknown) => {
      if (!hasCode(error, 'store.damaged')) throw error;
      return this.#send(createSchema).then(readFormat);
    });
    if (found && found.version > format) throw newerFormat(this.#place, found.version, format);
    if (found && !found.has_trigger) await this.#send(addEditTrigger);
  }

  async #send<Row extends pg.QueryResultRow>(text: string, values?: unknown[]): Promise<Row[]> {
    let client: pg.PoolClient | undefined;
    try {
      client = await this.#pool.connect();
      const { rows } = await (this.#setUp.has(client)
        ? client.query<Row>(text, values)
        : transact<Row>(client, text, values));
      client.release();
      return rows;
    } catch (error) {
      client?.release(true);
      throw postgresFailure(error, this.#place);
    }
  }
}

async function transact<Row extends pg.QueryResultRow>(
  client: pg.PoolClient,
  text: string,
  values?: unknown[],
): Promise<pg.QueryResult<Row>> {
  // The three leave together, so the server never holds a lock while it waits for this process.
  client.connection.stream.cork();
  const replies = Promise.all([client.query(begin), client.query<Row>(text, values), client.query('COMMIT')]);
  client.connection.stream.uncork();
  return (await replies)[1];
}

function placeOf(url: string): string {
  const { scheme } = parseServerUrl(url);
  const { host, port, database = '' } = orMalformed(() => new pg.Client(url));
  return `${scheme}://${host}:${port}/${database}`;
}
