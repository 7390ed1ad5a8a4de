import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { beforeAll, describe, test, vi } from 'vitest';
import { password } from './sample-stores.js';

const debianRoot = '/usr/lib/postgresql';
const debianVersions = existsSync(debianRoot) ? readdirSync(debianRoot).sort((a, b) => Number(b) - Number(a)) : [];
const binaries = [
  ...debianVersions.map(version => join(debianRoot, version, 'bin')),
  ...(process.env.PATH ?? '').split(delimiter),
].find(folder => existsSync(join(folder, 'initdb')) && existsSync(join(folder, 'postgres')));

export type Cluster = Awaited<ReturnType<typeof startCluster>>;

/** Runs tests against a throwaway cluster. Without PostgreSQL it says what was left out, or fails if all must run. */
export function describeWithPostgres(name: string, define: (cluster: () => Cluster) => void) {
  describe(`${name}`, () => {
    if (binaries === undefined) return leaveOut(name);
    let cluster: Cluster;
    beforeAll(async () => {
      cluster = await startCluster(binaries);
      return cluster.remove;
    });
    define(() => cluster);
  });
}

function leaveOut(name: string) {
  const reason = `PostgreSQL is not installed, so these tests were left out: ${name}.`;
  test('needs PostgreSQL', ({ expect, skip }) => {
    expect(process.env.SCOREBOOK_TEST_REQUIRE_ALL, `${reason}`).not.toBe('1');
    process.stderr.write(`${reason}\n`);
    skip(reason);
  });
}

async function startCluster(binaries: string) {
  const folder = mkdtempSync(join(tmpdir(), 'scorebook-postgres-'));
  const [data, passwordFile] = [join(folder, 'data'), join(folder, 'password')];
  const owner = unprivilegedUser();
  const options = { ...owner, cwd: folder, env: { ...process.env, LC_ALL: 'C' } };
  writeFileSync(passwordFile, password);
  if (owner) for (const path of [folder, passwordFile]) chownSync(path, owner.uid, owner.gid);
  const setUp = ['-D', data, '-U', 'tester', '--pwfile', passwordFile, '-A', 'password', '-E', 'UTF8', '--no-sync'];
  await promisify(execFile)(join(binaries, 'initdb'), setUp, options);

  const port = await freePort();
  const urlOf = (database: string) => `postgres://tester:${password}@127.0.0.1:${port}/${database}`;
  const start = async () => {
    // Without fsync a cluster still survives its own crash, which is the worst that these tests do to it.
    const settings = [`port=${port}`, 'listen_addresses=127.0.0.1', 'unix_socket_directories=', 'fsync=off'];
    const words = ['-D', data, ...settings.flatMap(setting => ['-c', setting])];
    const child = spawn(join(binaries, 'postgres'), words, { ...options, stdio: 'ignore' });
    const exited = once(child, 'exit');
    const stop = () => (child.kill('SIGQUIT'), exited);
    await vi
      .waitFor(() => sql(urlOf('postgres'), 'SELECT'), { timeout: 60_000 })
      .catch(error => {
        void stop();
        throw error;
      });
    return stop;
  };
  let stop = await start();
  let databases = 0;

  return {
    port,
    /** The URL of a new, empty database. */
    newDatabase: async () => {
      const name = `test_${++databases}`;
      await sql(urlOf('postgres'), `CREATE DATABASE ${name}`);
      return urlOf(name);
    },
    /** Stops the server with no checkpoint or goodbye, as a crash would, and starts it again. */
    async restart() {
      await stop();
      stop = await start();
    },
    remove: async () => {
      await stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** Runs SQL on a connection of its own. */
export async function sql(url: string, text: string) {
  const client = new pg.Client(url);
  await client.connect();
  return client
    .query(text)
    .then(result => result.rows)
    .finally(() => client.end());
}

// PostgreSQL refuses to run as root.
function unprivilegedUser() {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
