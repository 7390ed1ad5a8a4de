import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { describeContract } from '../contract.js';
import { faultyNetwork } from '../faulty-network.js';
import { describeOutages } from '../outages.js';
import { describeWithOwnPostgres } from '../postgres-cluster.js';
import { sql } from '../throwaway-postgres.js';
import { eventually, expectFailure, fed, follow, history, line, lines, open, password } from '../sample-stores.js';

/** Makes PostgreSQL run a statement whenever it has inserted an event of one game. */
const onInsert = (game: string, statement: string) => `
  CREATE FUNCTION trap() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN ${statement}; RETURN NEW; END $$;
  CREATE TRIGGER trap AFTER INSERT ON scorebook.events FOR EACH ROW WHEN (NEW.game = '${game}') EXECUTE FUNCTION trap()`;

describeWithOwnPostgres('the PostgreSQL store', cluster => {
  async function newRoutes() {
    const direct = await cluster().newDatabase();
    const network = await faultyNetwork(cluster().port);
    onTestFinished(() => network.close());
    return { direct, network, faulty: direct.replace(`:${cluster().port}/`, `:${network.port}/`) };
  }

  async function created() {
    const url = await cluster().newDatabase();
    const store = await open({ store: url });
    await store.getMetadata('id');
    return { url, store };
  }

  const setDefault = (url: string, setting: string) =>
    sql(url, `ALTER DATABASE ${url.split('/').at(-1)} SET ${setting}`);

  describeContract(async () => ({ store: await cluster().newDatabase() }));
  describeOutages(newRoutes);

  test('eight servers that start together create one schema, whatever isolation the database prefers', async () => {
    const url = await cluster().newDatabase();
    await setDefault(url, 'default_transaction_isolation = serializable');
    const stores = await Promise.all(Array.from({ length: 8 }, () => open({ store: url })));
    const outcomes = await Promise.all(stores.map(store => store.append('a', 0, [line('a', 0)])));
    expect(outcomes.sort()).toEqual(['appended', ...Array(7).fill('conflict')]);
  });

  test('a follower gets both events when the writer of the earlier position is slow to commit', async () => {
    const { url, store } = await created();
    const [slow, quick] = [await open({ store: url }), await open({ store: url })];
    const gate = new pg.Client(url);
    await gate.connect();
    await gate.query(`SELECT pg_advisory_lock(1); ${onInsert('slow', 'PERFORM pg_advisory_xact_lock(1)')}`);
    const expectWaiting = async (count: number) =>
      expect(await sql(url, 'SELECT FROM pg_locks WHERE NOT granted')).toHaveLength(count);
    const seen = follow(store);

    const appends = [slow.append('slow', 0, [line('slow', 0)])];
    await eventually(() => expectWaiting(1));
    appends.push(quick.append('quick', 0, [line('quick', 0)]));
    await eventually(() => expectWaiting(2));
    await gate.end();

    expect(await Promise.all(appends)).toEqual(['appended', 'appended']);
    await eventually(() => expect(seen).toEqual([line('slow', 0), line('quick', 0)]));
  });

  test('an append that fails stores nothing and fails no other, and its gap stops no feed, even after a restart', async () => {
    const { url, store } = await created();
    await sql(url, onInsert('bad', `RAISE 'could not extend file' USING ERRCODE = 'disk_full'`));
    const seen = follow(store);
    const [before, bad, after] = ['a', 'bad', 'b'].map(game => store.append(game, 0, lines(game, 0, 2)));
    await expectFailure(bad, 'store.full');
    expect([await before, await after]).toEqual(['appended', 'appended']);
    const [{ gaps }] = await sql(url, 'SELECT max(position) > count(*) AS gaps FROM scorebook.events');
    expect(gaps).toBe(true);

    await cluster().restart();
    await store.append('a', 2, [line('a', 2)]);
    const all = [...lines('a', 0, 2), ...lines('b', 0, 2), line('a', 2)];
    await eventually(() => expect(seen).toEqual(all));
    expect(await fed(await open({ store: url }))).toEqual(all);
  });

  test('appends whose reply is lost get their true outcomes, and are stored once', async () => {
    const { faulty, network } = await newRoutes();
    const store = await open({ store: faulty });
    await store.append('a', 0, [line('a', 0)]);
    network.loseReplyTo('unheard');
    const outcomes = await Promise.all(['a', 'b'].map(game => store.append(game, 0, lines(game, 0, 2, 'unheard'))));
    expect(network.repliesLost()).toBe(1);
    expect(outcomes).toEqual(['conflict', 'appended']);
    expect(await fed(store)).toEqual([line('a', 0), ...lines('b', 0, 2, 'unheard')]);
  });

  test('an append waits for the disk even where the database would not', async () => {
    const { url } = await created();
    await setDefault(url, 'synchronous_commit = off');
    await sql(url, onInsert('a', `ASSERT current_setting('synchronous_commit') = 'on'`));
    expect(await (await open({ store: url })).append('a', 0, [line('a', 0)])).toBe('appended');
  });

  test('a read-only database reads, and refuses to append', async () => {
    const { url, store } = await created();
    await store.append('a', 0, [line('a', 0)]);
    await setDefault(url, 'default_transaction_read_only = on');
    const reader = await open({ store: url });
    expect(await history(reader, 'a')).toEqual([line('a', 0)]);
    await expectFailure(reader.append('a', 1, [line('a', 1)]), 'store.read-only');
  });

  test('a database without the trigger opens for those who cannot add it', async () => {
    const { url, store } = await created();
    await store.append('a', 0, [line('a', 0)]);
    await sql(
      url,
      `DROP FUNCTION scorebook.note_edit CASCADE; CREATE USER guest PASSWORD '${password}';
       GRANT USAGE ON SCHEMA scorebook TO guest; GRANT SELECT ON ALL TABLES IN SCHEMA scorebook TO guest`,
    );
    expect(await history(await open({ store: url.replace('tester', 'guest') }), 'a')).toEqual([line('a', 0)]);
    await setDefault(url, 'default_transaction_read_only = on');
    expect(await history(await open({ store: url }), 'a')).toEqual([line('a', 0)]);
  });

  test('a user who owns only an empty scorebook schema can make the store', async () => {
    const url = await cluster().newDatabase();
    await sql(url, `CREATE USER club PASSWORD '${password}'`);
    const store = await open({ store: url.replace('tester', 'club') });
    await expectFailure(store.getMetadata('id'), 'store.denied', /permission denied/);
    await sql(url, 'CREATE SCHEMA scorebook AUTHORIZATION club');
    expect(await store.append('a', 0, [line('a', 0)])).toBe('appended');
  });

  test('a wrong password or database is named as the cause', async () => {
    const url = await cluster().newDatabase();
    const pinned = async (store: string) => (await open({ store })).getMetadata('id');
    await expectFailure(
      pinned(url.replace(password, 'guess')),
      'store.denied',
      /^(?!.*guess).*password authentication/,
    );
    await expectFailure(pinned(`${url}_missing`), 'store.denied', /does not exist/);
  });

  test('a database that is not UTF-8 says so', async () => {
    const url = await cluster().newDatabase();
    await sql(url, `CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0`);
    const store = await open({ store: url.replace(/\w+$/, 'latin') });
    await expectFailure(store.append('a', 0, [line('a', 0, '🎳')]), 'store.failed', /needs a UTF-8 database/);
  });

  test('a follower finds a commit whose notification never came', async () => {
    const { url, store } = await created();
    const heard: (string | undefined)[] = [];
    store.onCommit(game => heard.push(game));
    await eventually(() => expect(heard).toEqual([undefined]));
    await sql(url, `INSERT INTO scorebook.events VALUES (DEFAULT, 'a', 0, gen_random_uuid(), '{}')`);
    await eventually(() => expect(heard).toContain('a'));
  });

  test('a direct connection listens', async () => {
    const { url, store } = await created();
    const heard: (string | undefined)[] = [];
    store.onCommit(game => heard.push(game));
    await eventually(() => expect(heard).toEqual([undefined]));
    await sql(url, `NOTIFY scorebook, 'a'`);
    await eventually(() => expect(heard).toContain('a'));
  });

  test('a cursor is refused once an older backup is restored, even after the store has grown past it', async () => {
    const { url, store } = await created();
    const hashed = (count: number, digit: string) => Array(count).fill(JSON.stringify({ hash: digit.repeat(64) }));
    await store.append('a', 0, hashed(3, 'a'));
    const cursor = await store.endCursor();
    await sql(
      url,
      'DELETE FROM scorebook.events WHERE position > 1; ALTER TABLE scorebook.events ALTER position RESTART 2',
    );
    await expectFailure(fed(store, cursor), 'store.invalid-cursor');
    await store.append('a', 1, hashed(4, 'b'));
    await expectFailure(fed(store, cursor), 'store.invalid-cursor');
  });

  test('a newer format is refused by name', async () => {
    const { url } = await created();
    await sql(url, 'UPDATE scorebook.format SET version = 2');
    await expectFailure(history(await open({ store: url }), 'a'), 'store.newer-format', /format 2/);
  });

  test("another program's scorebook schema is left alone", async () => {
    const url = await cluster().newDatabase();
    await sql(url, 'CREATE SCHEMA scorebook; CREATE TABLE scorebook.events (party text)');
    await expectFailure((await open({ store: url })).swapMetadata('x', undefined, 'y'), 'store.damaged');
    expect(await sql(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'scorebook'")).toEqual([
      { tablename: 'events' },
    ]);
  });
});
