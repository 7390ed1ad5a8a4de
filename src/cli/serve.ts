import { existsSync, readdirSync } from 'node:fs';
import { getPriority, setPriority } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { loadPlugins } from '../runtime/plugins.js';
import { openContainer } from '../container.js';
import { Grants } from '../services/access/grants.js';
import { startServer, type Server, type ServerOptions } from '../server/server.js';
import { mirrorMark } from '../store/failures.js';
import { GuardedStore } from '../store/guarded-store.js';
import type { Settings } from './session.js';

type Flags = Omit<ServerOptions, 'log' | 'page'> & { readonly replaceSecret?: boolean };

const doors = {
  open: 'Anyone who can reach it can read, and start games.',
  members: 'Anyone can read. Starting a game takes a link from "scorebook access grant member".',
  private: 'Reading or starting a game takes a link from "scorebook access grant member".',
};

const readers = {
  open: 'Anyone who can reach it can read.',
  members: 'Anyone can read.',
  private: 'Reading takes a link from "scorebook access grant member".',
};

/** Serves until SIGINT or SIGTERM, and resolves once everything is closed. */
export async function serve(
  { data, store, json, plugin }: Settings,
  { replaceSecret, ...flags }: Flags,
): Promise<void> {
  // Left alone, V8 lets a busy server's heap grow to four times what is alive before it collects.
  setFlagsFromString('--heap-growing-percent=50');
  const helpers = otherThreads();
  let server: Server | undefined;
  const definitions = await loadPlugins(plugin);
  const container = await openContainer({
    data,
    store,
    ...definitions,
    plugins: plugin,
    replaceSecret,
    onError: error => server?.report(error),
  });
  try {
    if (replaceSecret) await container.get(Grants).revokeAll();
    const isMirror = (await container.get(GuardedStore).getMetadata(mirrorMark)) !== undefined;
    server = await startServer(container.get, flags);
    putBehindPlay(helpers);
    const stopped = stopSignal();
    // Losing the log's reader is no reason to stop a match.
    process.stderr.on('error', () => {});
    const { url, lanUrl, access, operatorToken } = server;
    const addresses = { url, lanUrl, publicUrl: flags.publicUrl, access, operatorToken };
    process.stdout.write(json ? `${JSON.stringify(addresses)}\n` : announcement(server, flags, isMirror));
    await stopped;
    await server.close();
  } finally {
    await container.close();
  }
}

/** The ids of this process's threads, but for the main one. Only Linux lists them, and gives each a priority. */
function otherThreads(): number[] {
  const folder = '/proc/self/task';
  return existsSync(folder)
    ? readdirSync(folder)
        .map(Number)
        .filter(id => id !== process.pid)
    : [];
}

/** Node's own helper threads compile, collect garbage and compress for long work too, and are eight to play's one. */
function putBehindPlay(helpers: readonly number[]): void {
  // Otherwise the playing thread would wait for them in each minor collection.
  setFlagsFromString('--no-parallel-scavenge');
  try {
    for (const id of helpers) setPriority(id, Math.min(19, getPriority() + 5));
  } catch {
    // A sandbox may forbid it.
  }
}

function announcement(
  { url, lanUrl, access, operatorToken }: Server,
  { lan, publicUrl }: Flags,
  isMirror: boolean,
): string {
  const lines = [
    `Scorebook is at ${url}`,
    lanUrl ? `From other computers: ${lanUrl}` : lan && 'No address was found for other computers to use.',
    publicUrl && `Shared links use ${publicUrl}`,
    isMirror ? `This is a read-only copy of another server. ${readers[access]}` : doors[access],
    `Operator's token: ${operatorToken}`,
  ];
  return `${lines.filter(Boolean).join('\n')}\n`;
}

/** The handlers stay, because `npm start` passes on a Ctrl-C that this process has already had from the terminal. */
function stopSignal(): Promise<unknown> {
  return new Promise(resolve => {
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, resolve);
  });
}
