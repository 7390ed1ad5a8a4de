import { execFile, execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import pg from 'pg';

/** The password of every server that the tests start. */
export const password = 'sesame-42';

/** The folder of PostgreSQL's programs, if it is installed. */
export function findPostgres() {
  const debian = '/usr/lib/postgresql';
  const versions = existsSync(debian) ? readdirSync(debian).sort((a, b) => Number(b) - Number(a)) : [];
  return [...versions.map(version => join(debian, version, 'bin')), ...(process.env.PATH ?? '').split(delimiter)].find(
    folder => existsSync(join(folder, 'initdb')) && existsSync(join(folder, 'postgres')),
  );
}

const urlOf = (port, database) => `postgres://tester:${password}@127.0.0.1:${port}/${database}`;

/** A cluster that `startCluster` has started, perhaps in another process. */
export const clusterAt = port => ({
  port,
  /** The URL of a new, empty database. */
  newDatabase: async () => {
    const name = `test_${randomUUID().replaceAll('-', '')}`;
    const create = (how = '') => sql(urlOf(port, 'postgres'), `CREATE DATABASE ${name} ${how}`);
    // Copying the template's files takes half the time. Before version 15 it was the only way, and had no name.
    await create('STRATEGY file_copy').catch(() => create());
    return urlOf(port, name);
  },
});

/** With these a cluster still survives its own crash, which is the worst that tests do to it, but not the machine's. */
const shortLived = [
  'fsync=off',
  'full_page_writes=off',
  'wal_level=minimal',
  'max_wal_senders=0',
  'autovacuum=off',
  'max_connections=300',
];

/** A cluster of its own, on a free loopback port. The benchmarks use it too, and need it `durable`. */
export async function startCluster(binaries, { durable = true } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'scorebook-postgres-'));
  const [data, passwordFile] = [join(folder, 'data'), join(folder, 'password')];
  const owner = unprivilegedUser();
  const options = { ...owner, cwd: folder, env: { ...process.env, LC_ALL: 'C' } };
  writeFileSync(passwordFile, password);
  if (owner) for (const path of [folder, passwordFile]) chownSync(path, owner.uid, owner.gid);
  const setUp = ['-D', data, '-U', 'tester', '--pwfile', passwordFile, '-A', 'password', '-E', 'UTF8', '--no-sync'];
  await promisify(execFile)(join(binaries, 'initdb'), setUp, options);

  const port = await freePort();
  const start = async () => {
    const settings = [`port=${port}`, 'listen_addresses=127.0.0.1', 'unix_socket_directories='];
    if (!durable) settings.push(...shortLived);
    const words = ['-D', data, ...settings.flatMap(setting => ['-c', setting])];
    const child = spawn(join(binaries, 'postgres'), words, { ...options, stdio: 'ignore' });
    const exited = once(child, 'exit');
    const stop = () => (child.kill('SIGQUIT'), exited);
    for (let tries = 1200; ; tries--) {
      try {
        await sql(urlOf(port, 'postgres'), 'SELECT');
        return stop;
      } catch (error) {
        if (tries === 0) throw (await stop(), error);
        await sleep(50);
      }
    }
  };
  let stop = await start();

  return {
    ...clusterAt(port),
    /** Stops the server with no checkpoint or goodbye, as a crash would, and starts it again after `meanwhile`. */
    async restart(meanwhile = async () => {}) {
      await stop();
      await meanwhile();
      stop = await start();
    },
    remove: async () => {
      await stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** Runs SQL on a connection of its own. */
export async function sql(url, text) {
  const client = new pg.Client(url);
  await client.connect();
  return client
    .query(text)
    .then(result => result.rows)
    .finally(() => client.end());
}

// PostgreSQL refuses to run as root.
export function unprivilegedUser() {
  if (process.getuid?.() !== 0) return undefined;
  const id = flag => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}
