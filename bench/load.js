import assert from 'node:assert';
import { once } from 'node:events';
import { createConnection } from 'node:net';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { playBot } from '../dist/bot/play.js';
import { connect } from '../dist/client/index.js';
import { figure, newFolder, percentile, report, spread, target, times } from './measure.js';
import { runScorebook } from './scorebook-process.js';

const [players, speed, spectatorsEach] = [4, 8, 10];
const [warmUpMs, rounds, roundMs] = [10_000, 5, 6000];

/** A client whose seats tell how long each input took to be acknowledged. */
function timedClient(url, onAnswer) {
  const client = connect(url);
  const play = client.play.bind(client);
  client.play = async (game, token) => {
    const seat = await play(game, token);
    const send = seat.send.bind(seat);
    seat.send = input => {
      const start = performance.now();
      return send(input).finally(() => onAnswer(performance.now() - start));
    };
    return seat;
  };
  return client;
}

const buffer = Buffer.alloc(65_536);

/** A reader of server-sent views that only counts them, to leave the machine to the server. */
function spectate(url, game, onView) {
  const { hostname, port, host } = new URL(url);
  const callback = length => {
    if (buffer[length - 1] === 10) onView();
  };
  const socket = createConnection({ host: hostname, port, onread: { buffer, callback } });
  socket.write(`GET /api/games/${game}/live HTTP/1.1\r\nHost: ${host}\r\n\r\n`);
  return socket;
}

export async function load() {
  for (const matches of [25, 50]) await underLoad(matches);
}

async function underLoad(matches) {
  const spectators = matches * spectatorsEach;
  const server = runScorebook(['serve', '--port', '0', '--data', newFolder(), '--rate-limit', 'off'], 'pipe');
  const [line] = await once(createInterface(server.child.stdout), 'line');
  const [url] = /http:\S+/.exec(line);
  const stops = [];
  let round = { delays: [], views: 0 };
  const client = timedClient(url, delay => round.delays.push(delay));

  try {
    const bots = [];
    const watching = [];
    for (let match = 0; match < matches; match++) {
      const { game } = await client.create({ type: 'HostMatch', players, rules: 'guideline' });
      const stop = new AbortController();
      stops.push(stop);
      bots.push(...times(players, seat => playBot(client, game, { name: `Bot ${seat}`, speed, signal: stop.signal })));
      watching.push(...times(spectatorsEach, () => spectate(url, game, () => round.views++)));
      // People do not start in step.
      await sleep(1000 / speed / 3);
    }

    await sleep(warmUpMs);
    const measured = [];
    while (measured.length < rounds) {
      measured.push((round = { delays: [], views: 0 }));
      await sleep(roundMs);
    }
    round = { delays: [], views: 0 };
    assert(watching.every(socket => socket.bytesRead > 100_000 && !socket.destroyed));
    for (const socket of watching) socket.destroy();
    for (const stop of stops) stop.abort();
    await Promise.all(bots);

    const each = measure => spread(measured.map(measure));
    report(`${matches} matches of ${players} bots, and ${spectators} spectators`, 'by round', {
      'Inputs a second': each(({ delays }) => (delays.length * 1000) / roundMs),
      'Views a second for each spectator': each(({ views }) => (views * 1000) / roundMs / spectators),
      'Input to acknowledgement, ms at p50': each(({ delays }) => percentile(delays, 0.5)),
      'Input to acknowledgement, ms at p99': each(({ delays }) => percentile(delays, 0.99)),
    });
    const delays = measured.flatMap(({ delays }) => delays);
    target('p99 of all inputs, ms', percentile(delays, 0.99), { atMost: 50 });
  } finally {
    client.close();
    server.child.kill();
  }
  const { megabytes, cpuMs, ms } = await server.ended;
  target("the server's peak memory, MB", megabytes, { atMost: 200 });
  console.log(`  The server used ${figure((100 * cpuMs) / ms)}% of one core.`);
}
