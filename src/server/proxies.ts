import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import type { FastifyInstance } from 'fastify';
import { ScorebookError } from '../errors/scorebook-error.js';

/**
 * Only addresses and ranges are taken. Fastify would also trust everyone, or a number of hops, and then whoever reached
 * the server directly could name any address as their own.
 */
export function parseProxies(given: string | readonly string[] = []): string[] {
  return [given].flat().map(text => {
    const [, address = '', bits] = /^([^/]+)(?:\/([1-9]\d*))?$/.exec(text) ?? [];
    const family = isIP(address);
    if (family !== 0 && Number(bits ?? 0) <= (family === 4 ? 32 : 128)) return text;
    const message = `--trust-proxy takes the proxy's IP address, such as 127.0.0.1, or a range such as 10.0.0.0/8, not ${JSON.stringify(text)}.`;
    throw new ScorebookError('serve.invalid-option', message);
  });
}

/** Some proxies add the caller's port, which would make each connection a new caller. All that is no address counts as one. */
export function tidyForwardedFor(app: FastifyInstance): void {
  app.addHook('onRequest', ({ headers }, _, done) => {
    const given = headers['x-forwarded-for'];
    if (typeof given === 'string') headers['x-forwarded-for'] = given.split(',').map(addressIn).join(', ');
    done();
  });
}

function addressIn(entry: string): string {
  const address = entry.trim().replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2');
  return isIP(address) === 0 ? '0.0.0.0' : address;
}

/** A proxy that is not trusted breaks nothing until the server is busy, so the log says so at the first request. */
export function warnOfProxy(app: FastifyInstance): void {
  let hasWarned = false;
  app.addHook('onRequest', ({ headers, ips = [], socket, log }, _, done) => {
    if (!hasWarned && headers['x-forwarded-for'] && ips.length < 2) {
      hasWarned = true;
      log.warn(
        { address: socket.remoteAddress },
        'A request came with X-Forwarded-For from an address that --trust-proxy does not name. If that is your proxy, ' +
          'name it, or all its callers share the limits of one address.',
      );
    }
    done();
  });
}

/** Whether a proxy seems to have passed a request on under its own name for the server, as nginx does by default. */
export function hasLostItsHost({ headers, httpVersion }: IncomingMessage): boolean {
  // A browser says whether the page and the request have one origin. Without that, nginx shows by its HTTP/1.0.
  const site = headers['sec-fetch-site'];
  return site ? site === 'same-origin' : httpVersion === '1.0' || 'x-forwarded-for' in headers;
}
