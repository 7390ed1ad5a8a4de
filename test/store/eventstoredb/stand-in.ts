import { randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import features from '@eventstore/db-client/generated/serverfeatures_pb.js';
import featureService from '@eventstore/db-client/generated/serverfeatures_grpc_pb.js';
import gossipService from '@eventstore/db-client/generated/gossip_grpc_pb.js';
import gossip from '@eventstore/db-client/generated/gossip_pb.js';
import shared from '@eventstore/db-client/generated/shared_pb.js';
import streamService from '@eventstore/db-client/generated/streams_grpc_pb.js';
import streams from '@eventstore/db-client/generated/streams_pb.js';
import grpc from '@grpc/grpc-js';
import { onTestFinished } from 'vitest';
import { faultyNetwork } from '../faulty-network.js';
import { password } from '../sample-stores.js';
import { type Logged, type Proposed, StandInLog } from './stand-in-log.js';

const { AppendResp, ReadResp } = streams;
const appendLimit = 1024 * 1024;

/**
 * Speaks enough of EventStoreDB's gRPC protocol for the real client, until the current test ends. It is a model of the
 * server, and proves nothing about the server itself. Nodes that share a log make a cluster.
 */
export async function standIn(log = new StandInLog()) {
  const faults = {
    /** Makes this node a follower of the one at that port. */
    leaderPort: undefined as number | undefined,
    /** Runs once in place of the next append's reply, after the append is stored. */
    insteadOfReply: undefined as (() => void) | undefined,
    /** Runs once in place of the second half of the next read of several events. */
    insteadOfRest: undefined as (() => void) | undefined,
    refusal: undefined as ReturnType<typeof exception> | undefined,
  };
  const subscriptions = new Set<{ end(): void }>();

  function refusalOf(call: { metadata: grpc.Metadata }) {
    if (faults.leaderPort === undefined || call.metadata.get('requires-leader')[0] !== 'true') return faults.refusal;
    const leader = { 'leader-endpoint-host': '127.0.0.1', 'leader-endpoint-port': String(faults.leaderPort) };
    return exception(grpc.status.NOT_FOUND, 'not-leader', leader);
  }

  function append(call, reply) {
    const requests = [];
    call.on('data', request => requests.push(request));
    call.on('end', () => {
      if (call.cancelled || requests.length === 0) return;
      const options = requests[0].getOptions();
      const events = requests.slice(1).map(request => proposedOf(request.getProposedMessage()));
      const refusal = refusalOf(call) ?? faultIn(events);
      if (refusal) return reply(refusal);
      const stream = nameOf(options);
      const expected = options.hasAny() ? 'any' : options.hasNoStream() ? -1 : Number(options.getRevision());
      const last = log.append(stream, expected, events);
      const instead = faults.insteadOfReply;
      faults.insteadOfReply = undefined;
      if (instead) instead();
      else if (last) void log.indexed().then(() => reply(null, success(last)));
      else reply(null, conflict(log.stream(stream).length - 1));
    });
  }

  function read(call) {
    const options = call.request.getOptions();
    const refusal = refusalOf(call);
    if (refusal) return call.emit('error', refusal);
    if (options.hasSubscription()) return subscribe(call, options.getFilter().getStreamIdentifier().getPrefixList());
    const stream = options.getStream();
    if (stream && (log.isDeleted(nameOf(stream)) || !log.stream(nameOf(stream)).some(log.isIndexed))) {
      const notFound = new ReadResp.StreamNotFound().setStreamIdentifier(stream.getStreamIdentifier());
      call.write(new ReadResp().setStreamNotFound(notFound));
      return call.end();
    }
    const position = options.getAll()?.getPosition()?.getCommitPosition();
    if (position && !log.all.some(event => event.position === Number(position))) {
      return call.emit('error', { code: grpc.status.UNKNOWN, details: 'Unexpected ReadAllResult: InvalidPosition' });
    }
    const events = eventsFor(options, log).slice(0, Number(options.getCount()));
    const instead = events.length > 1 ? faults.insteadOfRest : undefined;
    if (!instead) {
      for (const event of events) call.write(responseOf(event));
      return call.end();
    }
    faults.insteadOfRest = undefined;
    call.write(responseOf(events[0]), instead);
  }

  function subscribe(call, prefixes: string[]) {
    const subscriber = (event: Logged) => {
      const position = String(event.position);
      const checkpoint = new ReadResp.Checkpoint().setCommitPosition(position).setPreparePosition(position);
      const matches = prefixes.some(prefix => event.stream.startsWith(prefix));
      call.write(matches ? responseOf(event) : new ReadResp().setCheckpoint(checkpoint));
    };
    const subscription = { end: () => (forget(), call.end()) };
    const forget = () => [log.subscribers.delete(subscriber), subscriptions.delete(subscription)];
    // As on older servers, no caughtUp follows.
    call.write(new ReadResp().setConfirmation(new ReadResp.SubscriptionConfirmation().setSubscriptionId(randomUUID())));
    log.subscribers.add(subscriber);
    subscriptions.add(subscription);
    call.on('cancelled', forget);
  }

  const server = new grpc.Server({ 'grpc.max_concurrent_streams': 100 });
  // The batched append is advertised and never answered, so a client that takes that path hangs.
  server.addService(streamService.StreamsService, { append, read, batchAppend: () => {} });
  server.addService(featureService.ServerFeaturesService, {
    getSupportedMethods: (_, reply) => {
      const method = new features.SupportedMethod().setServiceName('event_store.client.streams.streams');
      reply(null, new features.SupportedMethods().setMethodsList([method.setMethodName('batchappend')]));
    },
  });
  server.addService(gossipService.GossipService, {
    read: (_, reply) => {
      const endPoint = new gossip.EndPoint().setAddress('127.0.0.1').setPort(faults.leaderPort ?? port);
      const leader = new gossip.MemberInfo().setState(gossip.MemberInfo.VNodeState.LEADER).setIsAlive(true);
      reply(null, new gossip.ClusterInfo().setMembersList([leader.setHttpEndPoint(endPoint)]));
    },
  });
  const port = await promisify(server.bindAsync.bind(server))('127.0.0.1:0', grpc.ServerCredentials.createInsecure());
  const network = await faultyNetwork(port);
  onTestFinished(() => {
    network.close();
    server.forceShutdown();
  });

  const urlAt = (port: number) => `esdb://admin:${password}@127.0.0.1:${port}?tls=false`;
  return { log, faults, subscriptions, network, port, direct: urlAt(port), faulty: urlAt(network.port) };
}

export function exception(code: grpc.status, name: string, trailers: Record<string, string> = {}) {
  const metadata = new grpc.Metadata();
  for (const [key, value] of Object.entries({ exception: name, ...trailers })) metadata.set(key, value);
  return { code, details: name, metadata };
}

const nameOf = options => Buffer.from(options.getStreamIdentifier().getStreamName_asU8()).toString();

/** A read includes the event that it starts from, except backwards through the whole log. */
function eventsFor(options, log: StandInLog) {
  const isBackwards = options.getReadDirection() === 1;
  if (options.hasAll()) {
    const from = Number(options.getAll().getPosition()?.getCommitPosition() ?? (isBackwards ? Infinity : 0));
    const all = log.readable();
    return isBackwards
      ? all.filter(event => event.position < from).reverse()
      : all.filter(event => event.position >= from);
  }
  const stream = options.getStream();
  const events = log.kept(nameOf(stream));
  return isBackwards ? events.reverse() : events.filter(event => event.revision >= Number(stream.getRevision()));
}

const proposedOf = (message): Proposed => ({
  id: message.getId().getString(),
  type: message.getMetadataMap().get('type'),
  contentType: message.getMetadataMap().get('content-type'),
  data: message.getData_asU8(),
  metadata: message.getCustomMetadata_asU8(),
});

function faultIn(events: readonly Proposed[]) {
  if (events.some(({ id, type }) => !type || !/^(?!0{8}-0{4})[0-9a-f-]{36}$/.test(id))) {
    return { code: grpc.status.INVALID_ARGUMENT, details: 'An event needs a type and an id.' };
  }
  const size = events.reduce(
    (sum, { data, metadata, type }) => sum + data.length + metadata.length + 2 * type.length,
    0,
  );
  const limit = { 'maximum-append-size': String(appendLimit) };
  return size > appendLimit
    ? exception(grpc.status.INVALID_ARGUMENT, 'maximum-append-size-exceeded', limit)
    : undefined;
}

function success(last: Logged) {
  const at = String(last.position);
  const position = new AppendResp.Position().setCommitPosition(at).setPreparePosition(at);
  return new AppendResp().setSuccess(
    new AppendResp.Success().setCurrentRevision(String(last.revision)).setPosition(position),
  );
}

function conflict(head: number) {
  const wrong = new AppendResp.WrongExpectedVersion();
  if (head < 0) wrong.setCurrentNoStream(new shared.Empty());
  else wrong.setCurrentRevision(String(head));
  return new AppendResp().setWrongExpectedVersion(wrong);
}

function responseOf(event: Logged) {
  const position = String(event.position);
  const recorded = new ReadResp.ReadEvent.RecordedEvent()
    .setId(new shared.UUID().setString(event.id))
    .setStreamIdentifier(new shared.StreamIdentifier().setStreamName(Buffer.from(event.stream)))
    .setStreamRevision(String(event.revision))
    .setCommitPosition(position)
    .setPreparePosition(position)
    .setData(event.data)
    .setCustomMetadata(event.metadata);
  recorded
    .getMetadataMap()
    .set('type', event.type)
    .set('content-type', event.contentType)
    .set('created', `${Date.now()}0000`);
  return new ReadResp().setEvent(new ReadResp.ReadEvent().setEvent(recorded).setCommitPosition(position));
}
