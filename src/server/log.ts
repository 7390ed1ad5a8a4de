import type { FastifyReply, FastifyRequest } from 'fastify';
import { gameIdPattern } from '../history/line.js';

/** Takes one line of JSON at a time. */
export interface LogStream {
  write(line: string): void;
}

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
