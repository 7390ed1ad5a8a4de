import assert from 'node:assert';
import { once, setMaxListeners } from 'node:events';
import { existsSync } from 'node:fs';
import { createConnection } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { plan } from '../dist/bot/planner.js';
import { playBot } from '../dist/bot/play.js';
import { connect } from '../dist/client/index.js';
import { openScorebook } from '../dist/index.js';
import { times } from './measure.js';

export const [players, speed, spectatorsEach] = [4, 8, 10];

const host = { type: 'HostMatch', rules: 'guideline', seed: 1, garbage: false, countdownMs: 0 };

/** What a bot does with the first stones of that seed. Sent again, it costs the sender no thought. */
async function recordInputs(count) {
  const book = await openScorebook({ store: ':memory:', clock: false });
  const { game } = await book.create({ ...host, players: 1, tickMs: 60_000, lockDelayMs: 60_000 });
  await book.send(game, { type: 'JoinMatch', player: 'A' });
  const inputs = [];
  while (inputs.length < count) {
    const planned = plan(await book.view(game), 'A');
    inputs.push(...planned);
    for (const input of planned) await book.send(game, input);
  }
  await book.close();
  return inputs;
}

let recorded;

const isOfType = (message, start) => message.toString('latin1', 9, 12) === start;

/** A player on a bare socket. It reads only its answers. */
async function sendInputs(url, game, player, token, { tally, signal }) {
  const inputs = await recorded;
  const socket = new WebSocket(`${url.replace('http', 'ws')}/api/games/${game}/socket`, { skipUTF8Validation: true });
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'hello', token }));
  await once(socket, 'message');
  const sentAt = [];
  socket.on('message', bytes => {
    if (isOfType(bytes, 'ack')) tally().delays.push(performance.now() - sentAt.shift());
    if (isOfType(bytes, 'ref')) tally().refused += Number(sentAt.shift() > 0);
  });
  // People do not play in step.
  await sleep((Math.random() * 1000) / speed);
  let input = 0;
  const timer = setInterval(() => {
    const command = { ...inputs[input++], player };
    sentAt.push(performance.now());
    socket.send(JSON.stringify({ type: 'input', input, command }));
  }, 1000 / speed);
  if (!signal.aborted) await once(signal, 'abort');
  clearInterval(timer);
  assert.equal(socket.readyState, WebSocket.OPEN);
  socket.terminate();
}

const buffer = Buffer.alloc(65_536);

function noteUpdates(tally, spectator, count, bytes) {
  tally.views.set(spectator, (tally.views.get(spectator) ?? 0) + count);
  tally.bytes += bytes;
}

/** A bare connection that sends a request and passes on what it reads. */
async function listen(url, request, onBytes, signal) {
  const { hostname, port } = new URL(url);
  const callback = length => void onBytes(buffer.subarray(0, length), socket);
  const socket = createConnection({ host: hostname, port, onread: { buffer, callback } });
  socket.write(request);
  if (!signal.aborted) await once(signal, 'abort');
  assert(socket.bytesRead > 10_000 && !socket.destroyed);
  socket.destroy();
}

function occurrences(bytes, text) {
  let count = 0;
  for (let at = -1; (at = bytes.indexOf(text, at + 1)) >= 0;) count++;
  return count;
}

/** A release without deltas has its match page follow every event. */
const pageFollows = existsSync(new URL('../dist/io/delta.js', import.meta.url)) ? 'deltas' : 'events';
/** A client's short frame, with a mask of zeros. */
const frameOf = (kind, text) =>
  Buffer.concat([Buffer.from([0x80 + kind, 0x80 + text.length, 0, 0, 0, 0]), Buffer.from(text)]);

/** The kinds of spectator. They only count what comes, which leaves the cores to the server. */
export const spectators = {
  /** Whole views, as server-sent events. */
  live(url, game, { tally, signal }) {
    const request = `GET /api/games/${game}/live HTTP/1.1\r\nHost: ${new URL(url).host}\r\n\r\n`;
    const count = (bytes, socket) => noteUpdates(tally(), socket, occurrences(bytes, '}\n\n'), bytes.length);
    return listen(url, request, count, signal);
  },
  /** What the match page asks for on its socket. */
  page(url, game, { tally, signal }) {
    const upgrade = `Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: ${'A'.repeat(22)}==`;
    const request = `GET /api/games/${game}/socket HTTP/1.1\r\nHost: ${new URL(url).host}\r\n${upgrade}\r\n\r\n`;
    let pulse;
    const count = (bytes, socket) => {
      if (pulse)
        return noteUpdates(tally(), socket, occurrences(bytes, '{"type":"' + pageFollows.slice(0, 5)), bytes.length);
      socket.write(frameOf(1, JSON.stringify({ type: 'hello', follow: pageFollows })));
      // It does not look for the server's pings, and sends pongs nearly as often as they come.
      pulse = setInterval(() => socket.write(frameOf(10, '')), 8000);
    };
    return listen(url, request, count, signal).finally(() => clearInterval(pulse));
  },
};

/** A client whose seats tell how long each input took to be acknowledged and shown. */
function timedClient(url, { tally }) {
  const client = connect(url);
  const play = client.play.bind(client);
  client.play = async (game, token) => {
    const seat = await play(game, token);
    const send = seat.send.bind(seat);
    seat.send = input => {
      const start = performance.now();
      return send(input).finally(() => tally().delays.push(performance.now() - start));
    };
    return seat;
  };
  return client;
}

const names = times(players, seat => `Player ${seat}`);

/** A match's spectators of one kind, who are spread evenly over some servers, or else watch where it is played. */
export const watchers = (kind, urls) => (url, game, run) =>
  times(spectatorsEach, index => spectators[kind](urls?.[index % urls.length] ?? url, game, run));

/** Each starts one match, and gives promises that settle when its people have left. */
export const crowds = {
  generator: async (url, run) => {
    const client = connect(url);
    const { game } = await client.create({ ...host, players });
    const tokens = [];
    for (const name of names) tokens.push((await client.join(game, name)).token);
    return [
      ...names.map((name, seat) => sendInputs(url, game, name, tokens[seat], run)),
      ...run.audience(url, game, run),
    ];
  },
  bots: async (url, run) => {
    const client = timedClient(url, run);
    const { game } = await client.create({ type: 'HostMatch', players, rules: 'guideline' });
    const bots = Promise.all(names.map(name => playBot(client, game, { name, speed, signal: run.signal })));
    return [bots.finally(() => client.close()), ...run.audience(url, game, run)];
  },
  floor: async (url, run) => {
    const game = crypto.randomUUID();
    return names.map(name => sendInputs(url, game, name, undefined, run));
  },
};

/** Starts the matches. `measure` tallies what happens while some work goes on, and `leave` ends it all. */
export async function gather(crowd, url, matches, audience = watchers('live')) {
  const fresh = () => ({ delays: [], refused: 0, views: new Map(), bytes: 0 });
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  await (recorded ??= recordInputs(speed * 240));
  let tally = fresh();
  const people = [];
  for (let match = 0; match < matches; match++) {
    people.push(...(await crowd(url, { tally: () => tally, signal: stop.signal, audience })));
    await sleep(20);
  }
  return {
    async measure(work) {
      const [measured, start] = [(tally = fresh()), performance.now()];
      await work();
      tally = fresh();
      assert(measured.refused <= measured.delays.length / 100, `${measured.refused} inputs were refused.`);
      return { ...measured, seconds: (performance.now() - start) / 1000 };
    },
    leave: () => (stop.abort(), Promise.all(people)),
  };
}
