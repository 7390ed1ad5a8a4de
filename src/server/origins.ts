import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { hostname } from 'node:os';
import { ScorebookError } from '../errors/scorebook-error.js';
import { isEveryInterface, parseOrigin } from './addresses.js';

interface Reach {
  readonly host: string;
  readonly publicUrl?: string;
  readonly cors?: readonly string[];
}

/** Keeps other sites' pages from driving this server through a visitor's browser. */
export class Origins {
  /** The sites that may read. `*` stands for all. */
  readonly readers: string[];
  readonly published: URL | undefined;
  readonly #names: ReadonlySet<string | undefined>;

  constructor({ host, publicUrl, cors = [] }: Reach) {
    this.readers = cors.map(site => (site === '*' ? site : parseOrigin('--cors', site).origin));
    this.published = publicUrl === undefined ? undefined : parseOrigin('--public-url', publicUrl);
    const machine = isEveryInterface(host) ? [hostname(), `${hostname().split('.')[0]}.local`] : [host];
    this.#names = new Set(['localhost', ...machine.map(name => name.toLowerCase()), this.published?.hostname]);
  }

  check(request: IncomingMessage): void {
    const { host = '', origin = '' } = request.headers;
    // A site can point a name of its own at this machine, but it cannot make a bare address its own.
    const name = URL.parse(`http://${host}`)?.hostname.replace(/^\[|[\].]$/g, '') ?? '';
    if (!isIP(name) && !this.#names.has(name)) {
      const message = `This server does not answer to the name ${JSON.stringify(name)}. Its --public-url can give it one.`;
      throw new ScorebookError('access.unknown-host', message);
    }
    if (!this.isForeign(request)) return;
    if (!this.readers.includes(origin) && !this.readers.includes('*')) {
      throw foreignOrigin(`Pages of ${origin} may not use this server. Its --cors can let them read.`);
    }
    if (!['GET', 'HEAD', 'OPTIONS'].includes(request.method ?? '')) throw readOnlyOrigin();
  }

  /** Only browsers send an Origin, and they send it with every write and every socket. */
  isForeign({ headers: { origin, host } }: IncomingMessage): boolean {
    return origin !== undefined && ![`http://${host}`, `https://${host}`, this.published?.origin].includes(origin);
  }
}

export function readOnlyOrigin(): ScorebookError {
  return foreignOrigin('Pages of other sites may only read from this server.');
}

function foreignOrigin(message: string): ScorebookError {
  return new ScorebookError('access.foreign-origin', message);
}
