import { writeSync } from 'node:fs';
import { Socket } from 'node:net';
import { filter, ReplaySubject } from 'rxjs';
import { foldEvents } from '../../history/fold.js';
import { parseSealed } from '../../history/loader.js';
import { snapshotFold, viewOf, type Snapshot } from '../../projections/project.js';
import { tetrisProjections } from '../../projections/tetris/projection.js';
import { mostUnsentBytes, sendNewest } from '../connection.js';
import { framesOf } from '../socket-frames.js';
import { Frame, serialiser, type Format } from './frames.js';
import { batchMs, parseSnapshot, type Order } from './orders.js';

const fold = snapshotFold(tetrisProjections);

/**
 * The least time between two views of a match, given how many spectators all matches have. The quickest is set by a
 * spectator's bytes, and not by the processor.
 */
function intervalFor(spectators: number): number {
  const [quickestMs, crowdedMs, crowd, mostWritesPerMs] = [110, 160, 500, 20];
  return Math.max(
    quickestMs + (crowdedMs - quickestMs) * Math.min(1, spectators / crowd),
    spectators / mostWritesPerMs,
  );
}

interface Followed {
  snapshot: Snapshot;
  readonly frames: ReplaySubject<Frame>;
  /** The lines that came since the last view. */
  waiting: string[];
  publishedAt: number;
}

interface Spectator {
  readonly socket: Socket;
  readonly descriptor: number;
  readonly stopped: AbortController;
}

/** The relay's work: it folds the matches that it is told of, and writes their views to the sockets that it is lent. */
export class Audience {
  readonly #matches = new Map<number, Followed>();
  readonly #spectators = new Map<number, Spectator>();
  /** Views go out as batches come, which saves waking for them. This is for when no batch comes. */
  readonly #quiet = setTimeout(() => this.#publishDue(), 1.25 * batchMs);

  /** `giveUp` has the server close a socket. */
  constructor(private readonly giveUp: (socket: number) => void) {}

  /** The server goes on reading from the socket, so this end must not. */
  borrow(number: number, handle: unknown): void {
    const socket = new Socket({ handle, readable: false, writable: true } as object);
    socket.on('error', () => this.giveUp(number));
    this.#spectators.set(number, { socket, descriptor: (handle as { fd: number }).fd, stopped: new AbortController() });
  }

  carryOut(orders: readonly Order[]): void {
    for (const order of orders) this.#carryOut(order);
    this.#publishDue();
  }

  #carryOut(order: Order): void {
    if (order[0] === 'follow') return this.#follow(order[1], order[2]);
    if (order[0] === 'fold') return void this.#matches.get(order[1])?.waiting.push(...order[2]);
    if (order[0] === 'forget') return void this.#matches.delete(order[1]);

    const [what, number] = order;
    const spectator = this.#spectators.get(number);
    if (!spectator) return what === 'show' ? this.giveUp(number) : undefined;
    const { socket, stopped } = spectator;
    if (order[0] === 'show') return this.#show(number, spectator, order[2], order[3], order[4]);
    if (order[0] === 'write') {
      return socket.writableLength > mostUnsentBytes ? this.giveUp(number) : void socket.write(order[2], 'base64');
    }
    stopped.abort();
    if (what === 'end') socket.end();
    if (what === 'close') {
      socket.destroy();
      this.#spectators.delete(number);
    }
  }

  #follow(number: number, snapshot: string): void {
    const { rulesVersion, ...rest } = parseSnapshot(snapshot);
    const projection = tetrisProjections.find(each => each.rulesVersion === rulesVersion);
    if (!projection) return;
    const match = {
      snapshot: { projection, ...rest },
      frames: new ReplaySubject<Frame>(1),
      waiting: [],
      publishedAt: 0,
    };
    this.#matches.set(number, match);
    this.#publish(match);
  }

  #publishDue(): void {
    const dueSince = performance.now() - intervalFor(this.#spectators.size) + batchMs / 2;
    let isWaiting = false;
    for (const match of this.#matches.values()) {
      if (match.waiting.length === 0) continue;
      if (match.publishedAt <= dueSince) this.#publish(match);
      else isWaiting = true;
    }
    if (isWaiting) this.#quiet.refresh();
  }

  #publish(match: Followed): void {
    match.publishedAt = performance.now();
    try {
      const { game, revision, hash } = match.snapshot;
      const events = parseSealed(match.waiting.splice(0), game, revision + 1, hash);
      match.snapshot = foldEvents(fold, events, match.snapshot) ?? match.snapshot;
      match.frames.next(new Frame(match.snapshot.revision, viewOf(match.snapshot)));
    } catch (error) {
      // Its spectators come back, and the server then tells them of the damage.
      match.frames.error(error);
    }
  }

  #show(number: number, spectator: Spectator, match: number, format: Format, after: number): void {
    const frames = this.#matches.get(match)?.frames.pipe(filter(({ revision }) => revision > after));
    if (!frames) return this.giveUp(number);
    const serialise = serialiser(format);
    const toBytes = format === 'stream' ? serialise : (frame: Frame): Buffer => asSocketMessage(serialise(frame));
    const write = (bytes: Buffer, taken: () => void): void => writeTo(spectator, bytes, taken);
    sendNewest(frames, toBytes, { write, closed: spectator.stopped.signal }).catch(() => this.giveUp(number));
  }
}

/** Nearly every write is taken at once, and then a stream's bookkeeping would cost as much as the write. */
function writeTo({ socket, descriptor }: Spectator, bytes: Buffer, taken: () => void): void {
  let written = 0;
  try {
    if (socket.writable && socket.writableLength === 0) written = writeSync(descriptor, bytes);
  } catch {
    // The stream waits for room, or reports the failure.
  }
  if (written === bytes.length) taken();
  else socket.write(bytes.subarray(written), taken);
}

let lastMessage: { readonly text: Buffer; readonly bytes: Buffer } | undefined;

/** It is made once for all who are sent it in turn. */
function asSocketMessage(text: Buffer): Buffer {
  if (lastMessage?.text !== text) lastMessage = { text, bytes: framesOf([text]) };
  return lastMessage.bytes;
}
