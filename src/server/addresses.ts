import { isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';
import { ScorebookError } from '../errors/scorebook-error.js';
import { parseBasePath } from './base-path.js';

const virtualInterface = /^(docker|br-|veth|virbr|vmnet|vbox|vEthernet|utun|tun|tap|wg|tailscale)/;
const privateAddress = /^(10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.)/;

export function isEveryInterface(host: string): boolean {
  return host === '0.0.0.0' || host === '::';
}

export function urlOf(host: string, port: number): string {
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

/** The address that other computers most likely reach: a private one, and not that of a container bridge or a VPN. */
export function lanAddress(interfaces = networkInterfaces()): string | undefined {
  const candidates = Object.entries(interfaces).flatMap(([name, addresses = []]) =>
    addresses
      .filter(({ family, internal, address }) => family === 'IPv4' && !internal && !address.startsWith('169.254.'))
      .map(({ address }) => ({
        address,
        doubt: (virtualInterface.test(name) ? 2 : 0) + (privateAddress.test(address) ? 0 : 1),
      })),
  );
  return candidates.toSorted((a, b) => a.doubt - b.doubt)[0]?.address;
}

export function parseOrigin(flag: string, text: string): URL {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url;
  const message = `${flag} takes an address with no path, such as https://scores.example, not ${JSON.stringify(text)}.`;
  throw new ScorebookError('serve.invalid-option', message);
}

export function parsePublicUrl(text: string | undefined): { published: URL | undefined; basePath: string } {
  if (text === undefined) return { published: undefined, basePath: '' };
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname) {
    return { published: url, basePath: parseBasePath('--public-url', url.pathname) };
  }
  const message = `--public-url takes an address such as https://club.example/scores, not ${JSON.stringify(text)}.`;
  throw new ScorebookError('serve.invalid-option', message);
}
