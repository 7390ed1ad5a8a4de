import type { FastifyBaseLogger, FastifyReply, FastifyRequest } from 'fastify';
import { gameIdPattern } from '../history/line.js';
import type { RebuildProgress } from '../projections/engine/follower.js';

/** Takes one line of JSON at a time. */
export interface LogStream {
  write(line: string): void;
}

const progressEveryMs = 5000;
const mostUnwrittenBytes = 1024 * 1024;

/** Drops lines while nobody reads them, so that a forgotten pipe cannot fill the server's memory. */
export const standardError: LogStream = {
  write(line) {
    if (process.stderr.writableLength < mostUnwrittenBytes) process.stderr.write(line);
  },
};

/** Logs the route and not the URL, and no header, because a caller may have put a secret in any of them. */
export function logRequest(request: FastifyRequest, reply: Pick<FastifyReply, 'statusCode' | 'elapsedTime'>): void {
  const { method, ip: address, routeOptions } = request;
  const status = reply.statusCode;
  if (method === 'GET' && status < 400 && !routeOptions.url?.startsWith('/api/')) return;
  const { game = '' } = (request.params ?? {}) as { game?: string };
  const known = status < 400 && gameIdPattern.test(game) ? game : undefined;
  const ms = Math.round(reply.elapsedTime);
  request.log.info({ method, route: routeOptions.url, game: known, status, ms, address }, 'request');
}

/** A line when the building of a projection begins, one now and then, and one when it ends. */
export function logRebuilds(log: FastifyBaseLogger): (progress: RebuildProgress) => void {
  const due = new Map<string, number>();
  return ({ name, games, done }) => {
    if (!done && Date.now() < (due.get(name) ?? 0)) return;
    due.set(name, done ? 0 : Date.now() + progressEveryMs);
    log.info({ projection: name, games }, done ? 'projection built' : 'building a projection');
  };
}
