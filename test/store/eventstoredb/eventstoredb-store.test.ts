import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import grpc from '@grpc/grpc-js';
import { describe, expect, test, vi } from 'vitest';
import { eventStoreDbFailure } from '../../../src/store/eventstoredb/eventstoredb-failures.js';
import { Subscriptions } from '../../../src/store/subscriptions.js';
import { describeContract } from '../contract.js';
import { otherProcess } from '../other-process.js';
import { describeOutages } from '../outages.js';
import {
  collect,
  eventually,
  expectFailure,
  fed,
  follow,
  history,
  line,
  lines,
  open,
  password,
} from '../sample-stores.js';
import { exception, standIn } from './stand-in.js';

const foreign = (type: string, data: string) => ({
  id: randomUUID(),
  type,
  contentType: 'application/json',
  data: Buffer.from(data),
  metadata: Buffer.alloc(0),
});

async function started() {
  const server = await standIn();
  const store = await open({ store: server.faulty });
  await store.append('a', 0, [line('a', 0)]);
  return { ...server, store };
}

describe('with reads that trail commits by 20 ms', () => {
  describeContract(async () => {
    const { log, direct } = await standIn();
    log.lagMs = 20;
    return { store: direct };
  });
});
describeOutages(standIn);

test('a game is an ordinary stream of typed JSON events', async () => {
  const [event] = (await started()).log.stream('scorebook-a');
  expect(event).toMatchObject({ type: 'Noted', contentType: 'application/json' });
  expect(Buffer.from(event.data).toString()).toBe(line('a', 0));
});

test('reading writes nothing', async () => {
  const { direct, log } = await standIn();
  const store = await open({ store: direct });
  await Promise.all([history(store, 'a'), fed(store), store.getMetadata('id')]);
  expect(log.all).toEqual([]);
});

test("other applications' events are ignored, however many lie between", async () => {
  const { store, log, direct } = await started();
  for (let index = 0; index < 1100; index++) log.append('orders-1', 'any', [foreign('Ordered', '{not json')]);
  log.append('$$scorebook-a', 'any', [foreign('$metadata', '{}')]);
  log.append('scorebook-lookalike', 'any', [foreign('Noted', line('lookalike', 0))]);
  await (await open({ store: `${direct}&streamPrefix=scorebook2` })).append('a', 0, [line('a', 0, 'another store')]);
  await store.append('a', 1, [line('a', 1)]);
  expect(await fed(store)).toEqual(lines('a', 0, 2));
  expect(await collect(store.games())).toEqual([['a']]);

  const end = await store.endCursor();
  for (let index = 0; index < 600; index++) log.append('orders-1', 'any', [foreign('Ordered', '{}')]);
  expect(await store.endCursor()).toBe(end);
});

test("a cursor of the first release resumes, even when it names another application's event", async () => {
  const { store, log } = await started();
  log.append('orders-1', 'any', [foreign('Ordered', '{}')]);
  const positions = log.all.slice(-2).map(event => event.position);
  await store.append('a', 1, lines('a', 1, 2));
  for (const at of positions) expect(await fed(store, `${at}/${at}`)).toEqual(lines('a', 1, 2));
});

test('a first-release cursor from another database ends its follower at once', async () => {
  const { store } = await started();
  const following = new Subscriptions(store).all('12345/12345', new AbortController().signal);
  await expectFailure(collect(following), 'store.invalid-cursor');
});

test('a checkpoint adds one event to a stream that keeps only its last', async () => {
  const { store, log } = await started();
  await store.swapMetadata('checkpoint', undefined, '1');
  const before = log.all.length;
  await store.swapMetadata('checkpoint', '1', '2');
  expect(log.all.slice(before).map(event => event.stream)).toEqual(['scorebook.pin-checkpoint']);
  const limits = log.stream('$$scorebook.pin-checkpoint');
  expect(limits.map(({ type, data }) => [type, Buffer.from(data).toString()])).toEqual([
    ['$metadata', '{"$maxCount":1}'],
  ]);
});

test("a foreign event inside a game's stream is reported", async () => {
  const { store, log } = await started();
  log.append('scorebook-a', 'any', [foreign('Ordered', '{}')]);
  await expectFailure(history(store, 'a'), 'store.damaged', /event 1 of the stream scorebook-a/);
});

test.each(['a cut connection', 'silence'])('an append whose reply is lost to %s is stored once', async fault => {
  const { store, faults, network, log } = await started();
  faults.insteadOfReply = () => {
    log.append('scorebook-a', 2, [foreign('Noted', line('a', 3))]);
    if (fault === 'a cut connection') network.drop();
  };
  expect(await store.append('a', 1, lines('a', 1, 2))).toBe('appended');
  expect(log.stream('scorebook-a').map(event => Buffer.from(event.data).toString())).toEqual(lines('a', 0, 4));
});

test('a read that is cut halfway is not taken for the whole game', async () => {
  const { store, faults, network } = await started();
  await store.append('a', 1, lines('a', 1, 9));
  faults.insteadOfRest = network.drop;
  expect(await history(store, 'a')).toEqual(lines('a', 0, 10));
  expect(faults.insteadOfRest).toBeUndefined();
});

test('hundreds of appends wait their turn, so that none uses up its time in the queue', async () => {
  const { store, log } = await started();
  let answer = () => {};
  vi.spyOn(log, 'indexed').mockReturnValue(new Promise(resolve => (answer = resolve)));
  const before = log.all.length;
  const appending = Promise.all(Array.from({ length: 200 }, (_, n) => store.append(`g${n}`, 0, [line(`g${n}`, 0)])));
  await eventually(() => expect(log.all.length - before).toBeGreaterThanOrEqual(32));
  await sleep(100);
  expect(log.all.length - before).toBe(32);
  answer();
  expect(await appending).toEqual(Array(200).fill('appended'));
});

test('appends, reads and followers go to the leader that a follower names', async () => {
  const leader = await standIn();
  const follower = await standIn(leader.log);
  follower.faults.leaderPort = leader.port;
  const store = await open({ store: follower.direct });
  const seen = follow(store);
  expect(await store.append('a', 0, [line('a', 0)])).toBe('appended');
  await eventually(() => expect(seen).toEqual([line('a', 0)]));
  await eventually(() => expect(leader.subscriptions.size + follower.subscriptions.size).toBe(1));
});

test('kurrentdb:// names the same store as esdb://', async () => {
  const { direct } = await started();
  expect(await history(await open({ store: direct.replace('esdb:', 'kurrentdb:') }), 'a')).toEqual([line('a', 0)]);
});

test.each(['esdb+discover:', 'kurrentdb+discover:'])('with %s a cluster is found by gossip', async scheme => {
  const leader = await standIn();
  const seed = await standIn();
  seed.faults.leaderPort = leader.port;
  const store = await open({ store: seed.direct.replace('esdb:', scheme) });
  await store.append('a', 0, [line('a', 0)]);
  expect(leader.log.stream('scorebook-a')).toHaveLength(1);
});

test('a subscription that the server ends is renewed, and the last listener takes it along', async () => {
  const { store, subscriptions } = await started();
  const leave = store.onCommit(() => {});
  await eventually(() => expect(subscriptions.size).toBe(1));
  for (const subscription of subscriptions) subscription.end();
  await eventually(() => expect(subscriptions.size).toBe(1));
  leave();
  await eventually(() => expect(subscriptions.size).toBe(0));
});

test('refusals are named', async () => {
  const { store, faults } = await started();
  await expectFailure(store.append('a', 1, lines('a', 1, 11, 'x'.repeat(100_000))), 'store.failed', /larger than/);
  faults.refusal = exception(grpc.status.PERMISSION_DENIED, 'access-denied');
  await expectFailure(fed(store), 'store.denied');
  faults.refusal = exception(grpc.status.FAILED_PRECONDITION, 'stream-deleted', { 'stream-name': 'scorebook-a' });
  await expectFailure(history(store, 'a'), 'store.damaged', /deleted/);
});

test.each([
  // What the client reports on Node 26, of one node and of a cluster.
  "14 UNAVAILABLE: No connection established. Last error: TypeError [ERR_INVALID_ARG_VALUE]: The property 'options.servername' Setting the TLS ServerName to an IP address is not permitted.. Received '127.0.0.1'.",
  'Failed to discover after 2 attempts.',
])('TLS to an IP address is told to use a host name (%#)', reason => {
  expect(eventStoreDbFailure(new Error(reason), 'esdb://127.0.0.1').message).toContain('use a host name');
});

test('a newer format is refused by name', async () => {
  const { log, direct } = await started();
  log.append('scorebook.format', 'any', [foreign('ValuePinned', '{"value":"2"}')]);
  const store = await open({ store: direct });
  await expectFailure(history(store, 'a'), 'store.newer-format', /format 2/);
  await expectFailure(store.append('a', 1, [line('a', 1)]), 'store.newer-format');
});

test("the client's warning about an unknown option shows no password", async () => {
  const { errors } = await otherProcess({ store: `${(await standIn()).direct}&colour=red` }, '').ended;
  expect(errors).toContain('colour');
  expect(errors).not.toContain(password);
});
