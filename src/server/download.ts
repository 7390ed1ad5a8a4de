import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import { giveWay } from '../concurrency/busyness.js';
import type { Limits } from './limits.js';
import { tellable } from './problems.js';

/** A full page of events is longer. */
const longPiece = 100_000;

/**
 * A file as a reply's body. Its first piece is read at once, while a failure can still be answered with its status.
 * A long file holds a page in memory for as long as its reader takes, and so needs one of a few places.
 */
export async function download(
  limits: Limits,
  reply: FastifyReply,
  pieces: AsyncIterable<string | Uint8Array>,
): Promise<Readable> {
  async function* admitted(): AsyncGenerator<string | Uint8Array> {
    let isLong = false;
    for await (const piece of pieces) {
      // Whoever has left would never give the place back.
      if (reply.raw.destroyed) return;
      if (!isLong && (isLong = piece.length >= longPiece)) limits.downloads.enter(reply.request.ip, reply.raw);
      yield piece;
      if (isLong) await giveWay();
    }
  }
  const rest = admitted();
  const first = await rest.next();
  const body = Readable.from(rest, { objectMode: false });
  if (!first.done) body.push(first.value);
  // A later failure can only cut the download off, so the log has to say why.
  return body.on('error', error => tellable(error, reply.log));
}
