import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { hostname } from 'node:os';
import { ScorebookError } from '../errors/scorebook-error.js';
import { isEveryInterface, parseOrigin } from './addresses.js';
import { hasLostItsHost } from './proxies.js';

interface Reach {
  /** What the server listens on. It is not known of another program's. */
  readonly host?: string;
  readonly published: URL | undefined;
  readonly cors: readonly string[] | undefined;
}

const passHost = 'pass the Host header on as it came (in nginx, proxy_set_header Host $http_host)';

/** Keeps other sites' pages from driving this server through a visitor's browser. */
export class Origins {
  /** The sites that may read. `*` stands for all. */
  readonly readers: string[];
  readonly #published: URL | undefined;
  /** Undefined leaves it to another program which names its server answers to. */
  readonly #names: ReadonlySet<string | undefined> | undefined;

  constructor({ host, published, cors = [] }: Reach) {
    this.readers = [cors].flat().map(site => (site === '*' ? site : parseOrigin('--cors', site).origin));
    this.#published = published;
    if (host === undefined) return;
    const machine = isEveryInterface(host) ? [hostname(), `${hostname().split('.')[0]}.local`] : [host];
    this.#names = new Set(['localhost', ...machine.map(name => name.toLowerCase()), published?.hostname]);
  }

  check(request: IncomingMessage): void {
    const { host = '', origin = '' } = request.headers;
    // A site can point a name of its own at this machine, but it cannot make a bare address its own.
    const name = URL.parse(`http://${host}`)?.hostname.replace(/^\[|[\].]$/g, '') ?? '';
    if (this.#names && !isIP(name) && !this.#names.has(name)) {
      const advice = this.#published
        ? `Its --public-url is ${this.#published.href}, and a proxy must ${passHost}.`
        : 'Its --public-url can give it one.';
      const message = `This server does not answer to the name ${JSON.stringify(name)}. ${advice}`;
      throw new ScorebookError('access.unknown-host', message);
    }
    if (!this.isForeign(request)) return;
    if (!this.readers.includes(origin) && !this.readers.includes('*')) {
      throw (
        this.#proxysFault(request) ??
        foreignOrigin(`Pages of ${origin} may not use this server. Its --cors can let them read.`)
      );
    }
    if (!['GET', 'HEAD', 'OPTIONS'].includes(request.method ?? ''))
      throw this.#proxysFault(request) ?? readOnlyOrigin();
  }

  /** Only browsers send an Origin, and they send it with every write and every socket. */
  isForeign({ headers: { origin, host } }: IncomingMessage): boolean {
    return origin !== undefined && ![`http://${host}`, `https://${host}`, this.#published?.origin].includes(origin);
  }

  /** Where the page is the server's own, and only seems another site's. */
  #proxysFault(request: IncomingMessage): ScorebookError | undefined {
    const { host = '', origin = '' } = request.headers;
    if (host === this.#published?.host || !hasLostItsHost(request)) return undefined;
    return foreignOrigin(
      `The page is at ${origin}, but its request arrived with the Host ${host}. If a proxy serves Scorebook there, ` +
        `give that address as --public-url, and have the proxy ${passHost}.`,
    );
  }
}

export function readOnlyOrigin(): ScorebookError {
  return foreignOrigin('Pages of other sites may only read from this server.');
}

function foreignOrigin(message: string): ScorebookError {
  return new ScorebookError('access.foreign-origin', message);
}
