import { once } from 'node:events';
import { createConnection, createServer, type AddressInfo, type Socket } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { applyDelta } from '../../src/io/delta.js';
import { containerOf } from '../../src/library/scorebook.js';
import { GameQueries } from '../../src/services/games/game-queries.js';
import { InputBatches } from '../../src/server/input-batches.js';
import { framesOf } from '../../src/server/socket-frames.js';
import { Audience } from '../../src/server/spectators/audience.js';
import { formatSnapshot } from '../../src/server/spectators/orders.js';
import { hostMatch, rawSocket, serveInProcess, until } from './serving.js';

function fakeTime(...more: 'setTimeout'[]) {
  vi.useFakeTimers({ toFake: ['performance', ...more] });
  onTestFinished(() => void vi.useRealTimers());
}

/** The texts in a server's frames, as `ws` reads them. */
function reader() {
  const { Receiver } = WebSocket as unknown as { Receiver: new () => NodeJS.WritableStream };
  const texts: string[] = [];
  return { texts, receiver: new Receiver().on('message', (text: Buffer) => texts.push(text.toString())) };
}

test('messages of every length are framed as a client reads them', async () => {
  const sent = [0, 1, 125, 126, 65_535, 65_536].map(length => 'x'.repeat(length));
  const { texts, receiver } = reader();
  receiver.write(framesOf(sent.map(text => Buffer.from(text))));
  await until(() => expect(texts).toEqual(sent));
});

test.each([
  { busy: 0.1, batch: 2 },
  { busy: 0.25, batch: 7 },
  { busy: 0.9, batch: 12 },
])(
  "on a thread that is $busy busy, a few players' inputs never wait, and a crowd's go on by $batch, in order",
  ({ busy, batch }) => {
    fakeTime('setTimeout');
    const batches = new InputBatches(() => busy);
    const submitted: number[] = [];
    let added = 0;
    const longestQueueAt = (perSecond: number) => {
      let longest = 0;
      for (let count = 0; count < perSecond; count++) {
        const input = added++;
        vi.advanceTimersByTime(1000 / perSecond);
        batches.add(() => submitted.push(input));
        if (count > perSecond / 2) longest = Math.max(longest, added - submitted.length);
      }
      return [longest, batches.newsWaitMs];
    };
    expect([100, 1000, 100].map(longestQueueAt)).toEqual([
      [0, 0],
      [batch, 100],
      [0, 0],
    ]);
    expect(submitted).toEqual(Array.from({ length: added }, (_, index) => index));
  },
);

test("in a crowd, a socket's inputs are answered in order, and the other players get each event once", async () => {
  const { url, client } = await serveInProcess({ rateLimit: 'off' });
  const { game, tokens } = await hostMatch(client, ['A', 'B']);
  const [a, b] = [await rawSocket(url, game), await rawSocket(url, game)];
  a.send({ type: 'hello', token: tokens[0] });
  b.send({ type: 'hello', token: tokens[1] });
  await until(() => expect([a, b].map(({ heard }) => heard('welcome').length)).toEqual([1, 1]));

  fakeTime();
  const inputs = Array.from({ length: 600 }, (_, index) => index + 1);
  const typeOf = (input: number) => (input % 7 === 0 ? 'Unheard' : input % 2 ? 'MoveLeft' : 'MoveRight');
  for (const part of [inputs.slice(0, 300), inputs.slice(300)]) {
    a.send(...part.map(input => ({ type: 'input', input, command: { type: typeOf(input), player: 'A' } })));
    while (a.heard('ack', 'refused').at(-1)?.input !== part.at(-1)) await once(a.socket, 'message');
    vi.advanceTimersByTime(300);
  }
  vi.useRealTimers();
  expect(a.heard('ack', 'refused').map(({ type, input }) => [input, type])).toEqual(
    inputs.map(input => [input, input % 7 === 0 ? 'refused' : 'ack']),
  );
  await until(async () =>
    expect(b.heard('events').flatMap(({ events }) => events)).toEqual(await client.history(game)),
  );
});

test('a stalled spectator of the relay skips to the newest view, and no message is written into another', async () => {
  const { book, client, store } = await serveInProcess();
  const { game } = await hostMatch(client, ['A']);
  const listener = createServer({ pauseOnConnect: true }).listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const spectator = createConnection((listener.address() as AddressInfo).port, '127.0.0.1').pause();
  const [accepted] = (await once(listener, 'connection')) as [Socket & { _handle: unknown }];
  listener.close();
  const giveUp = vi.fn<(socket: number) => void>();
  const audience = new Audience(giveUp);
  audience.borrow(1, accepted._handle);
  onTestFinished(() => (audience.carryOut([['close', 1]]), void spectator.destroy()));

  const first = await containerOf(book).get(GameQueries).snapshot(game);
  // This is more than the system's buffers take.
  const filler = JSON.stringify({ type: 'filler', text: 'x'.repeat(20_000_000) });
  fakeTime();
  audience.carryOut([
    ['follow', 2, formatSnapshot(first)],
    ['show', 1, 2, 'deltas', -1],
    ['write', 1, framesOf([Buffer.from(filler)]).toString('base64')],
  ]);
  for (let stone = 0; stone < 4; stone++) {
    const { events } = await book.send(game, { type: 'HardDrop', player: 'A' });
    vi.advanceTimersByTime(1000);
    for await (const lines of store.read(game, events[0]!.revision)) audience.carryOut([['fold', 2, lines]]);
  }
  vi.useRealTimers();

  const { texts, receiver } = reader();
  spectator.pipe(receiver);
  await until(() => expect(texts).toHaveLength(4));
  const [whole, , ...deltas] = texts.map(text => JSON.parse(text));
  expect(deltas.reduce((view, { delta }) => applyDelta(view, delta), whole.view)).toEqual(await book.view(game));
  expect(giveUp).not.toHaveBeenCalled();
});
