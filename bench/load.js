import assert from 'node:assert';
import { once, setMaxListeners } from 'node:events';
import { get } from 'node:http';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { playBot } from '../dist/bot/play.js';
import { connect } from '../dist/client/index.js';
import { figure, newFolder, percentile, report, spread, target, times } from './measure.js';
import { runScorebook } from './scorebook-process.js';

const [matches, players, spectators, speed] = [50, 4, 500, 8];
const [warmUpMs, rounds, roundMs] = [10_000, 5, 6000];

/** A client whose seats tell how long each input took to be acknowledged. */
function timedClient(url, acknowledged) {
  const client = connect(url);
  const play = client.play.bind(client);
  client.play = async (game, token) => {
    const seat = await play(game, token);
    const send = seat.send.bind(seat);
    seat.send = input => {
      const start = performance.now();
      return send(input).finally(() => acknowledged(performance.now() - start));
    };
    return seat;
  };
  return client;
}

export async function load() {
  const server = runScorebook(['serve', '--port', '0', '--data', newFolder(), '--rate-limit', 'off'], 'pipe');
  const [line] = await once(createInterface(server.child.stdout), 'line');
  const [url] = /http:\S+/.exec(line);
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  let delays = [];
  let received = 0;
  const client = timedClient(url, delay => delays.push(delay));

  try {
    const bots = [];
    const games = [];
    while (games.length < matches) {
      const { game } = await client.create({ type: 'HostMatch', players, rules: 'guideline' });
      games.push(game);
      bots.push(...times(players, seat => playBot(client, game, { name: `Bot ${seat}`, speed, signal: stop.signal })));
      // People do not start in step.
      await sleep(1000 / speed / 3);
    }
    const watching = times(spectators, index =>
      get(new URL(`api/games/${games[index % matches]}/live`, url), response => {
        assert.equal(response.statusCode, 200);
        response.on('data', ({ length }) => (received += length));
      }),
    );

    await sleep(warmUpMs);
    const measured = [];
    received = 0;
    while (measured.length < rounds) {
      measured.push((delays = []));
      await sleep(roundMs);
    }
    delays = [];
    const seconds = (rounds * roundMs) / 1000;
    const traffic = `${figure(measured.flat().length / seconds)} inputs and ${figure(received / seconds / 1e6)} MB of views`;
    for (const request of watching) request.destroy();
    stop.abort();
    await Promise.all(bots);

    report(`${matches} matches of ${players} bots, and ${spectators} spectators: ${traffic} a second`, 'ms', {
      'Input to acknowledgement, p50': spread(measured.map(round => percentile(round, 0.5))),
      'Input to acknowledgement, p99': spread(measured.map(round => percentile(round, 0.99))),
    });
    target('p99 of all inputs', percentile(measured.flat(), 0.99), { atMost: 50 });
  } finally {
    client.close();
    server.child.kill();
  }
  const { megabytes, cpuMs, ms } = await server.ended;
  target("the server's peak memory, MB", megabytes, { atMost: 200 });
  console.log(`  The server used ${figure((100 * cpuMs) / ms)}% of one core.`);
}
