import type { Client } from '../client/index.js';
import { hasCode, ScorebookError } from '../errors/scorebook-error.js';

/** Does some work with a client of a server, on the game there that has this id or prefix. */
export async function withRemoteGame(
  server: string,
  name: string,
  work: (client: Client, game: string) => Promise<void>,
): Promise<void> {
  const client = (await import('../client/index.js')).connect(server);
  try {
    await work(client, await findRemoteGame(client, name));
  } finally {
    client.close();
  }
}

async function findRemoteGame(client: Client, name: string): Promise<string> {
  const prefix = name.trim().toLowerCase();
  try {
    return (await client.view(prefix, { at: 0 })).game;
  } catch (error) {
    if (!hasCode(error, 'game.unknown') || prefix === '') throw error;
    const [match, another] = (await client.list({ search: prefix })).filter(({ game }) => game.startsWith(prefix));
    if (another) throw new ScorebookError('game.ambiguous', `Several games begin with ${prefix}. Give more of the id.`);
    if (!match) throw error;
    return match.game;
  }
}
