import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { findPostgres, startCluster } from '../test/store/throwaway-postgres.js';
import { crowds, gather, players, spectatorsEach, watchers } from './crowd.js';
import { figure, newFolder, percentile, report, spread, target } from './measure.js';
import { serveScorebook, startServer } from './scorebook-process.js';

const [warmUpMs, rounds, roundMs] = [12_000, Number(process.env.SCOREBOOK_BENCH_ROUNDS ?? 5), 5000];
const kinds = { live: 'whole views on /live', page: "the match page's messages" };

export async function load() {
  for (const matches of [50, 100]) {
    for (const [kind, words] of Object.entries(kinds)) {
      const title = `${matches} matches of ${players}, and ${matches * spectatorsEach} spectators of ${words}`;
      const servers = [await serveScorebook(newFolder())];
      const ours = await underLoad(title, servers, crowds.generator, matches, watchers(kind));
      target(`p99 at ${matches} matches, ms`, ours.p99, { atMost: 67 });
      target('updates a second, at the least', ours.updates, { atLeast: 5 });
      target('peak memory of all its processes, MB', ours.megabytes, { atMost: 350 });
    }
  }
}

/** What the generator's figures are held against: a bare server, and real bots as players. */
export async function floor() {
  for (const matches of [50, 100]) {
    const bare = await startServer([fileURLToPath(new URL('floor.js', import.meta.url)), newFolder()]);
    await underLoad(`${matches} matches on a bare server, and no spectators`, [bare], crowds.floor, matches);
  }
  const title = `50 matches of ${players} bots, and ${50 * spectatorsEach} spectators of ${kinds.live}`;
  await underLoad(title, [await serveScorebook(newFolder())], crowds.bots, 50);
}

/** All players are on the first server. The spectators are there too, or half of them, or none. */
export async function secondServer() {
  const binaries = findPostgres();
  if (!binaries) return console.log('\nPostgreSQL is not installed, so this was left out.');
  process.env.SCOREBOOK_SECRET = 'the secret that both servers share';
  const matches = 25;
  const cluster = await startCluster(binaries);
  try {
    for (const [where, chosen] of Object.entries({ 'the first': [0], both: [0, 1], 'the second': [1] })) {
      const flags = ['--store', await cluster.newDatabase()];
      const servers = [await serveScorebook(newFolder(), [], flags), await serveScorebook(newFolder(), [], flags)];
      const urls = chosen.map(index => servers[index].url);
      const title = `${matches} matches on PostgreSQL, and ${matches * spectatorsEach} spectators of /live on ${where}`;
      const { updates } = await underLoad(title, servers, crowds.generator, matches, watchers('live', urls));
      target('updates a second, at the least', updates, { atLeast: 5 });
    }
  } finally {
    await cluster.remove();
  }
}

async function underLoad(title, servers, crowd, matches, audience) {
  const people = await gather(crowd, servers[0].url, matches, audience);
  await sleep(warmUpMs);
  const measured = [];
  while (measured.length < rounds) {
    const before = servers.map(server => server.usage());
    const round = await people.measure(() => sleep(roundMs));
    measured.push({ ...round, before, after: servers.map(server => server.usage()) });
  }
  await people.leave();
  for (const server of servers) await server.stop();

  const spectators = crowd === crowds.floor ? 0 : matches * spectatorsEach;
  const leastUpdates = ({ views, seconds }) => (views.size < spectators ? 0 : Math.min(...views.values()) / seconds);
  const each = measure => spread(measured.map(measure));
  const share = (index, name) =>
    each(({ before, after, seconds }) => (after[index][name] - before[index][name]) / seconds / 10);
  const processor = servers.flatMap((_, index) => {
    const name = servers.length > 1 ? `Server ${index + 1}` : 'The server';
    return [
      [`${name}, all processes, % of a core`, share(index, 'cpuMs')],
      [`${name}, its playing thread, %`, share(index, 'playMs')],
    ];
  });
  report(title, 'by round', {
    'Inputs a second': each(({ delays, seconds }) => delays.length / seconds),
    ...(spectators > 0 && {
      'Updates a second, worst-served spectator': each(leastUpdates),
      'Bytes a second to a spectator': each(({ bytes, seconds }) => bytes / seconds / spectators),
    }),
    'Input to acknowledgement, ms at p50': each(({ delays }) => percentile(delays, 0.5)),
    'Input to acknowledgement, ms at p99': each(({ delays }) => percentile(delays, 0.99)),
    ...Object.fromEntries(processor),
  });
  const p99 = percentile(
    measured.flatMap(({ delays }) => delays),
    0.99,
  );
  const peaks = measured.at(-1).after.map(({ megabytes }) => megabytes);
  console.log(`  Of all inputs, p99 is ${figure(p99)} ms. The peak memory is ${peaks.map(figure).join(' and ')} MB.`);
  return { p99, megabytes: peaks[0], updates: each(leastUpdates).least };
}
