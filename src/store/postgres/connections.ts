import pg from 'pg';
import { hasCode } from '../../errors.js';
import { Lazy } from '../../lazy.js';
import { newerFormat } from '../failures.js';
import { patienceMs, retrying, type Watch } from '../reconnecting.js';
import { orMalformed, parseServerUrl } from '../server-url.js';
import { postgresFailure } from './postgres-failures.js';
import { channel, createSchema, format } from './schema.js';

// A database's defaults must not weaken an append: it reads what the last writer committed, and waits for the disk.
const sessionSettings = `
  SET search_path = scorebook;
  SET default_transaction_isolation = 'read committed';
  SET statement_timeout = ${patienceMs};
  SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`;

/** The connections to one database. They keep the process alive only while in use. */
export class Connections {
  readonly #config: pg.ClientConfig;
  readonly #place: string;
  readonly #pool: pg.Pool;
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
      onConnect: client => client.query(sessionSettings),
    });
    // The pool drops an idle connection that breaks, and the next query opens another.
    this.#pool.on('error', () => {});
  }

  /** Runs one statement, which must be safe to repeat. */
  async query<Row extends pg.QueryResultRow>(text: string, values: unknown[]): Promise<Row[]> {
    await this.#prepared.get();
    return retrying(() => this.#send<Row>(text, values));
  }

  watch(grown: (game?: string) => void, lost: () => void): Watch {
    const client = new pg.Client(this.#config);
    client.on('notification', ({ payload }) => grown(payload || undefined));
    client.on('error', lost);
    return {
      start: () => client.connect().then(() => client.query(`LISTEN ${channel}`)),
      heartbeat: () => client.query('SELECT'),
      // A polite goodbye would wait for a server that may never answer.
      end: () => client.connection.stream.destroy(),
    };
  }

  close(): Promise<void> {
    return this.#pool.end();
  }

  async #prepare(): Promise<void> {
    const readFormat = (): Promise<{ version: number }[]> => this.#send('SELECT version FROM scorebook.format');
    const [found] = await readFormat().catch((error: unknown) => {
      if (!hasCode(error, 'store.damaged')) throw error;
      return this.#send(createSchema).then(readFormat);
    });
    if (found && found.version > format) throw newerFormat(this.#place, found.version, format);
  }

  async #send<Row extends pg.QueryResultRow>(text: string, values?: unknown[]): Promise<Row[]> {
    try {
      return (await this.#pool.query<Row>(text, values)).rows;
    } catch (error) {
      throw postgresFailure(error, this.#place);
    }
  }
}

function placeOf(url: string): string {
  const { scheme } = parseServerUrl(url);
  const { host, port, database = '' } = orMalformed(() => new pg.Client(url));
  return `${scheme}://${host}:${port}/${database}`;
}
